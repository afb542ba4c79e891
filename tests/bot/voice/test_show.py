"""Whole matches by voice alone. `pytest -s` shows what the players heard."""

from itertools import pairwise

import pytest

from games.taboo.actions import Result
from simulators.voice_show import TURNS
from simulators.voice_transcript import HOST


@pytest.mark.parametrize("mode", ["party", "teams"])
async def test_four_people_play_a_match_and_a_rematch_with_no_click_after_start(aloud, show, mode):
    pressed = []

    async def on_interaction(interaction):
        pressed.append(interaction.data.get("custom_id", ""))

    aloud.bot.add_listener(on_interaction)
    first, second = await show.match_and_rematch(mode)
    print(aloud.transcript)

    plays = first.view().plays
    assert first.outcome.counts and second.outcome.counts and first is not second
    assert len(plays) == sum(map(len, TURNS)) + len(TURNS) and plays[1].result is Result.VOID
    assert pressed[-1].endswith(":start:") and not show.repeats
    assert aloud.gateway.sessions == 1 and aloud.peer(aloud.bob).heard

    said = aloud.transcript.by(HOST)
    assert all(line.is_whole for line in aloud.transcript if line.speaker == HOST)
    assert "Goodbye" in said[-1] and max(len(sentence.split()) for sentence in said) <= 20
    assert all(one != another for one, another in pairwise(said))
    for play in plays:
        told = play.by.name if play.result is Result.GUESSED else play.card.target
        assert any(told in sentence for sentence in said)

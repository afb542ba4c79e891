"""Codenames in a voice channel, read aloud."""

from unittest.mock import patch

import pytest

from bot.voice import install
from simulators.loopback_voice import until
from simulators.scripted_players import SECRET_REASONING, Telepaths
from simulators.voice_transcript import HOST
from tests.bot.voice.test_consent import decrypted


@pytest.fixture
def roster():
    return Telepaths()


async def joined(aloud):
    await until(lambda: aloud.channel.id in aloud.bot.voice.calls and aloud.transcript)
    await aloud.quiet()


async def test_it_tells_turns_clues_cards_and_the_bots_thoughts_but_no_secret(aloud, tones):
    await aloud.enter(aloud.alice)
    await aloud.open("codenames")
    await aloud.start()
    await joined(aloud)
    assert await decrypted(aloud, tones, aloud.alice) == set() and "not listening" in aloud.chat
    mine = next(seat.team for seat, who in aloud.match.seating.items() if who.name == "Alice")

    async def my_turn():
        await until(lambda: aloud.view.team == mine and aloud.view.stage == "guess")
        await aloud.quiet()

    await my_turn()
    await aloud.night.guess(aloud.hidden(mine)[0], aloud.alice)
    await aloud.night.guess(aloud.hidden("bystander")[0], aloud.alice)
    await my_turn()
    heard = " ".join(line.text for line in aloud.transcript).lower().replace("!", " ").split()
    # The host's own "agent" may happen to be on the board.
    assert {*heard} & {*aloud.view.words} - {"agent"} == {*aloud.view.covered} - {"agent"}
    await aloud.night.guess(aloud.hidden("assassin")[0], aloud.alice)
    await until(lambda: aloud.whereabouts is None)

    print(aloud.transcript)
    *_, assassin, result, goodbye = aloud.transcript.by()
    assert "assassin" in assassin and "wins" in result and "Goodbye" in goodbye
    bots = [line for line in aloud.transcript if line.speaker != HOST]
    assert {"My clue is zeppelin, for 2.", "I have an idea."} <= {line.text for line in bots}
    assert len({line.speaker for line in bots}) >= 3
    assert SECRET_REASONING not in str(aloud.transcript) and not tones.recognised


@pytest.mark.parametrize("mode", ["duet", "solo"])
@pytest.mark.parametrize("roster", [None])
async def test_the_other_modes_are_told_too(aloud, mode):
    await aloud.enter(aloud.alice)
    await aloud.open("codenames", mode=mode)
    await aloud.start()
    await joined(aloud)
    assert aloud.transcript.by()[0] == f"Welcome to {aloud.match.game.title}!"


async def test_people_who_agreed_for_taboo_are_not_listened_to(turn, tones):
    await turn.alice.slash(turn.channel, "taboo stop")
    await turn.open("codenames")
    await turn.start()
    await turn.shows("reading this match aloud")
    assert await decrypted(turn, tones, turn.alice) == set() and turn.gateway.sessions == 1


@pytest.mark.parametrize("obstacle", ["nobody is there", "another language", "no voice extra"])
async def test_where_it_cannot_narrate_it_stays_out_and_says_nothing(aloud, obstacle):
    if obstacle != "nobody is there":
        await aloud.enter(aloud.alice)
    with (
        patch.object(install, "fault", lambda: obstacle == "no voice extra"),
        patch("bot.voice.engines.LOCAL_LANGUAGE", "de" if obstacle == "another language" else "en"),
    ):
        await aloud.start_with_four_people()
    await aloud.wait()
    assert aloud.match.started and not aloud.bot.voice.calls and "🎙️" not in aloud.chat

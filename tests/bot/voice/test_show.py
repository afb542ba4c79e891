"""Whole matches by voice alone."""

import pytest

from games.taboo.actions import Result
from games.wordforms import fold, words
from simulators.voice_transcript import HOST

TURNS = [("won", "fouled", "won"), ("won", "skipped"), (), ("won", "won", "won")]


@pytest.mark.parametrize("mode", ["party", "teams"])
async def test_four_people_play_a_match_and_a_rematch_with_no_click_after_start(aloud, show, mode):
    everyone = alice, bob, _, dan = list(show.people.values())
    await aloud.gather(*everyone, mode=mode)
    await aloud.configure(rounds="1")
    await aloud.start()
    await aloud.quiet()
    requests = len(aloud.env.http_requests)

    for number, results in enumerate(TURNS):
        await show.turn(*results)
        if number == 0:
            others = set(everyone) - {show.cluer, *(show.guessers if mode == "teams" else ())}
            juror = next(who for who in everyone if who in others)
            await show.say(show.cluer, "Appeal!", lambda: aloud.view.hearing)
            await show.say(juror, "Allow it.")
            assert aloud.view.plays[1].result is Result.VOID
        await show.move_on(*everyone[number:][:2])
    first = aloud.match
    assert first.outcome.counts and len(first.view().plays) == sum(map(len, TURNS)) + len(TURNS)

    await show.rematch(dan)
    await show.say(bob, "Okay, ready.", lambda: aloud.match.started)
    for results in ((), ("won",), (), ()):
        await show.turn(*results)
        await show.move_on(alice)
    assert aloud.match.outcome.counts and aloud.match is not first
    await aloud.hung_up()

    print(aloud.transcript)  # `pytest -s` shows it.
    said = aloud.transcript.by(HOST)
    assert "Goodbye" in said[-1] and aloud.gateway.sessions == 1 and aloud.peer(bob).heard
    assert not any("/interactions/" in it.path for it in aloud.env.http_requests[requests:])
    assert max(len(words(fold(sentence))) for sentence in said) <= 20
    assert (
        all(line.is_whole for line in aloud.transcript if line.speaker == HOST) and not show.repeats
    )
    for play in first.view().plays:
        assert play.result is Result.GUESSED or any(play.card.target in it for it in said)

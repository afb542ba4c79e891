"""Nobody loses a turn, an appeal or a buzz to someone else's command."""

import asyncio

import pytest

from bot.voice.spoken_host import LATE_ANSWER_SECONDS
from bot.voice.voice_match import WAITS_EACH
from cogs.taboo.voice_review import LAST_CALL_SECONDS
from games.seats import bots_in, people_in
from games.taboo.actions import Result
from games.taboo.view import Stage
from simulators.loopback_voice import until
from simulators.night import text


@pytest.fixture
async def four(aloud, show):
    await aloud.gather(*show.people.values())
    await aloud.start()
    await aloud.quiet()
    return aloud


@pytest.fixture
def say(aloud, tones):
    async def say(who, words):
        """Wait until it has been dealt with, though the host may still be answering."""
        before, call = len(tones.recognised), aloud.call
        await aloud.peer(who).say(tones.sound(words))
        await until(lambda: len(tones.recognised) > before and not call.listener._tasks)
        await until(lambda: not call.host._tasks)

    return say


async def test_an_appeal_begun_during_the_last_call_is_heard(four, show, say, tones):
    await show.turn("fouled")
    await show.say(four.bob, "Continue.")
    tones.delay = asyncio.Event()
    await four.peer(four.alice).say(tones.sound("I want to appeal."))
    await until(lambda: "I want to appeal." in tones.recognised)
    await four.wait(LAST_CALL_SECONDS + 0.5)
    await four.quiet()
    assert four.view.stage is Stage.REVIEW
    tones.delay.set()
    await until(lambda: four.view.hearing)


async def test_chatter_does_not_draw_out_the_last_call_for_long(four, show, tones):
    await show.turn("fouled")
    await show.say(four.bob, "Continue.")
    tones.delay = asyncio.Event()
    await four.peer(four.alice).say(tones.sound("zeppelin"))
    await until(lambda: "zeppelin" in tones.recognised)
    await four.wait(LAST_CALL_SECONDS + LATE_ANSWER_SECONDS + 0.5)
    await until(lambda: four.view.stage is Stage.READY)


async def test_one_appellant_does_not_shut_out_another(four, show, say):
    await show.turn("fouled", "fouled")
    await say(four.bob, "Appeal!")
    await say(four.alice, "Appeal!")
    await say(four.alice, four.view.plays[1].card.target)
    assert four.view.hearing.by.id == four.alice.id


async def test_wait_and_continue_do_not_sweep_away_someone_who_is_choosing_a_card(four, show, say):
    await show.turn("fouled", "fouled")
    await say(four.alice, "Appeal!")
    await say(four.bob, "Wait.")
    await say(four.bob, "Continue.")
    await four.quiet()
    await four.wait(LAST_CALL_SECONDS + 0.5)
    await four.quiet()
    assert four.view.stage is Stage.REVIEW


async def test_a_rival_cannot_call_off_the_countdown_until_the_turn_is_missed(
    four, say, tones, monkeypatch
):
    never = asyncio.Event()
    monkeypatch.setattr(tones, "say", lambda *_: never.wait())
    for waits in range(WAITS_EACH + 1):
        await say(four.alice, "Ready.")
        await say(four.bob, "Wait.")
        assert four.call.host.has_plan == (waits == WAITS_EACH)


async def test_a_pause_does_not_save_the_cluer_from_a_slip(turn, tones, monkeypatch):
    slip, recognise, slow = turn.card.taboo[0], tones.recognise, asyncio.Event()

    async def slow_on_the_slip(samples):
        recognition = await recognise(samples)
        if tones.text(samples) == slip:
            await slow.wait()
        return recognition

    monkeypatch.setattr(tones, "recognise", slow_on_the_slip)
    await turn.peer(turn.alice).say(tones.sound(slip))
    await until(lambda: tones.recognised)
    await turn.peer(turn.bob).say(tones.sound("Pause the game."))
    await until(lambda: turn.call.host._tasks or turn.match.current_pause)
    await turn.wait()
    slow.set()
    await until(lambda: turn.match.current_pause)
    assert [play.result for play in turn.view.plays] == [Result.BUZZED]


async def test_a_wait_for_a_bot_that_cannot_move_is_not_told_as_a_break(aloud):
    await aloud.gather(aloud.alice)
    await aloud.start()
    await aloud.quiet()
    since = len(aloud.transcript)
    await aloud.match.pause_for(next(iter(bots_in(aloud.match.seating).values())))
    await aloud.quiet()
    said = " ".join(aloud.transcript.by(since=since))
    assert "can't move" in said and "has paused" not in said


async def test_whoever_starts_a_rematch_is_in_it(four, show):
    await four.alice.slash(four.channel, "taboo stop")
    await four.walk_out(four.dan)
    await four.quiet()
    await show.rematch(four.bob)
    await four.enter(four.dan)
    await until(lambda: four.dan.id in four.call.listener._people)
    await show.say(four.dan, "Ready.", lambda: four.match.started)
    assert four.dan.id in {who.id for who in people_in(four.match.seating).values()}


async def test_consent_given_in_one_channel_cannot_be_used_from_another(turn):
    turn.place_bot(None)
    await turn.shows("I was disconnected")
    await turn.dan.join_voice(turn.guild.create_voice_channel("Attic"))
    assert "Join this voice channel" in text(await turn.agree(turn.dan))
    assert not turn.call.is_attending

"""The spoken host among people who chatter, interrupt and say the wrong thing."""

import asyncio
from unittest.mock import patch

import pytest

from games.core import Refused
from games.seats import people_in
from games.taboo.actions import Clue, Result, Skip
from games.taboo.cards import Card
from games.taboo.setup import Setup
from games.taboo.view import Stage
from matches.pauses import SHORT_PAUSE, SHORT_PAUSES_EACH
from simulators.loopback_voice import until
from simulators.night import text
from simulators.voice_transcript import EFFECT, HOST


@pytest.fixture
async def table(aloud, show):
    """Four people are heard, and the host has called Alice's turn."""
    await aloud.gather(*show.people.values())
    await aloud.start()
    await aloud.quiet()
    return aloud


@pytest.fixture
def mutter(aloud, tones):
    async def mutter(who, words):
        """Say something that need not change the match, and return what the host says to it."""
        since, before = len(aloud.transcript), len(tones.recognised)
        await aloud.peer(who).say(tones.sound(words))
        await until(lambda: len(tones.recognised) > before and not aloud.call.listener._tasks)
        await aloud.quiet()
        return " ".join(aloud.transcript.by(since=since))

    return mutter


@pytest.fixture
def slow_voice(tones, monkeypatch):
    """The host says nothing more until this event is set."""
    gate, say = asyncio.Event(), tones.say
    gate.set()

    async def slow(text, voice):
        await gate.wait()
        return await say(text, voice)

    monkeypatch.setattr(tones, "say", slow)
    return gate


def dm(who):
    return text(who.user.dm_channel.history()[-1])


async def test_chatter_and_other_peoples_commands_change_nothing(table, mutter):
    before, call = table.match.sequence, " ".join(table.transcript.by()[1:])
    for who, words in [
        (table.bob, "Ready."),
        (table.alice, "Is the pizza ready?"),
        (table.alice, "Continue."),
        (table.cara, "Rematch!"),
    ]:
        assert await mutter(who, words) == ""
    assert await mutter(table.dan, "Say that again?") == call
    assert table.match.sequence == before


async def test_the_clock_waits_for_the_countdown_and_the_cluer_can_call_it_off(
    table, tones, slow_voice
):
    slow_voice.clear()
    alice = table.peer(table.alice)
    await alice.say(tones.sound("Ready."))
    await until(lambda: table.call.host.has_plan)
    await table.wait(5)
    assert table.view.stage is Stage.READY
    await alice.say(tones.sound("Hang on!"))
    await until(lambda: not table.call.host.has_plan)
    slow_voice.set()
    await table.quiet()
    assert table.view.stage is Stage.READY and table.transcript.by()[-1] == "Standing by."


async def test_a_bots_turn_starts_only_when_the_host_has_called_it(aloud, slow_voice):
    await aloud.gather(aloud.alice)
    await aloud.start()
    await aloud.quiet()
    slow_voice.clear()
    await aloud.run_out()
    await aloud.run_out()
    assert aloud.view.stage is Stage.READY and aloud.view.turn == 1
    slow_voice.set()
    await until(lambda: aloud.view.stage is Stage.CLUING)
    assert "hree, two, one" in aloud.transcript.by()[-1]


async def test_the_card_comes_by_dm_and_is_never_said_while_it_is_in_play(table, show):
    await show.say(table.alice, "Ready.")
    card, since = table.card, len(table.transcript)
    await show.say(table.alice, "quixotic")
    await show.say(table.bob, "zeppelin")
    assert card.target.upper() in dm(table.alice)
    assert table.transcript.by(since=since) == []
    await show.end_card(table.alice, card.taboo[0])
    assert card.taboo[0] in table.transcript.by()[-2].lower()
    assert card.target in table.transcript.by()[-1]


async def test_a_cluer_whom_the_card_cannot_reach_is_told_and_loses_no_time(aloud, mutter):
    aloud.env.inject_error("POST", "/users/@me/channels", status=403, code=50007, times=None)
    await aloud.gather(aloud.alice)
    await aloud.start()
    await aloud.quiet()
    assert "can't message you the card" in await mutter(aloud.alice, "Ready.")
    assert aloud.view.stage is Stage.READY
    assert aloud.card is None and text(await aloud.begin()).startswith("# ")


async def test_the_host_gives_way_to_the_cluer(table, show, tones):
    await show.say(table.alice, "Ready.")
    since, alice = len(table.transcript), table.peer(table.alice)
    await alice.say(tones.sound("quixotic"), finish=False)
    await table.alice.slash(table.channel, "taboo skip")
    await table.wait(0.2)
    assert table.transcript[since:] == []
    await alice.say(tones.sound("quixotic"))
    await table.quiet()
    assert table.transcript.by(since=since)[0].startswith("Skipped")


async def test_a_command_word_can_be_a_clue_a_guess_or_the_card(aloud, show):
    taboo = ("ready", "stop", "break", "rest", "halt")
    cards = [Card(target=word, taboo=taboo) for word in ("pause", "appeal", "continue", "zebra")]
    await aloud.gather(*show.people.values())
    with patch("cogs.taboo.discord_game.deal", return_value=Setup(language="en", cards=cards)):
        await aloud.start()
    await show.say(aloud.alice, "Ready.")
    await show.say(aloud.alice, "It freezes a film.")
    await show.end_card(aloud.bob, "Pause!")
    await show.end_card(aloud.alice, "Ready.")
    await show.say(aloud.alice, "After you pause the game, you do this.")
    await show.say(aloud.cara, "Pause.")
    assert len(aloud.view.remarks) == 2 and not aloud.match.current_pause
    assert "say pause the game" in " ".join(aloud.transcript.by())
    await show.end_card(aloud.cara, "Continue?")
    results = [play.result for play in aloud.view.plays]
    assert results == [Result.GUESSED, Result.BUZZED, Result.GUESSED]


async def test_a_pause_hides_the_card_and_keeps_the_time_that_was_left(table, show, mutter):
    await show.say(table.alice, "Ready.")
    await table.env.advance_time(20)
    target = table.card.target
    await show.say(table.bob, "Pause the game.")
    assert "Paused by Bob" in text(table.board) and "**40 s** left" in text(table.board)
    assert target.upper() not in dm(table.alice)
    await table.env.advance_time(SHORT_PAUSE - 5)
    assert await mutter(table.bob, target) == "" and not table.view.remarks
    await show.say(table.cara, "Continue.", chorus=[table.dan])
    assert table.match.deadline - table.bot.clock.now() == pytest.approx(40)
    assert target.upper() in dm(table.alice) and "is giving clues" in text(table.board)

    for _ in range(SHORT_PAUSES_EACH - 1):
        await show.say(table.bob, "Pause the game.")
        assert "Take a seat" in text(await table.eve.click(table.board, label="Resume"))
        await table.dan.click(table.board, label="Resume")
    await table.quiet()
    assert table.transcript.by()[-1] == "The clock is running!"
    assert "used up your pauses" in await mutter(table.bob, "Pause the game.")


async def test_a_pause_between_turns_is_long_and_outlives_a_restart(table, show):
    await show.say(table.dan, "Pause.")
    await table.env.advance_time(600)
    await table.bot.voice.aclose()
    await table.restart()
    await table.connected()
    assert "Paused by Dan" in text(table.board) and "paused" in table.transcript.by()[-1]
    await table.agree(table.alice)
    await show.say(table.alice, "Continue.")
    assert table.view.turn == 0 and "Alice" in " ".join(table.transcript.by()[-3:])


async def test_an_appeal_stops_play_moving_on_and_the_host_asks_which_card(table, show, mutter):
    await show.turn("fouled", "won", "fouled")
    first, _, second, _ = (play.card.target for play in table.view.plays)
    await show.say(table.bob, "Continue.")
    assert f"{first} or {second}" in await mutter(table.alice, "Appeal!")
    assert await mutter(table.bob, first) == ""
    await table.wait(4)
    await show.say(table.alice, f"The {second} one.")
    assert table.view.hearing.appeal.card == 2
    assert await mutter(table.alice, "Allow it.") == ""
    await show.say(table.cara, "Reject it.")
    await show.say(table.alice, f"Appeal {first}.")
    await show.say(table.dan, "Uphold.")
    assert [play.result for play in table.view.plays[:3:2]] == [Result.VOID, Result.BUZZED]


async def test_someone_who_has_not_agreed_is_named_and_keeps_their_say(aloud, show):
    await aloud.gather(aloud.alice, aloud.bob, aloud.cara)
    await aloud.enter(aloud.dan)
    await aloud.dan.click(aloud.lobby, label="Join")
    await aloud.start()
    await show.turn()
    await show.say(aloud.alice, "Continue.", lambda: len(aloud.view.accepted) == 3)
    said = aloud.transcript.by()
    assert "I can't hear Dan" in " ".join(said) and "waiting for Dan" in said[-1]
    assert aloud.view.stage is Stage.REVIEW


async def test_start_warns_when_nobody_would_be_heard(aloud):
    await aloud.enter(aloud.alice)
    await aloud.open("taboo", voice=True)
    await aloud.connected()
    assert "nobody would be heard" in text(aloud.panel)
    await aloud.start()
    await aloud.quiet()
    said = " ".join(aloud.transcript.by())
    assert "Nobody would be heard" in aloud.chat and "I can't hear anyone" in said
    assert said.endswith("Press Start my turn.")


async def test_a_rematch_seats_those_who_are_still_heard_and_want_to_play(table, show):
    await table.alice.slash(table.channel, "taboo stop")
    await table.walk_out(table.dan)
    await table.quiet()
    await show.rematch(table.bob, table.alice)
    assert len(table.bot.registry.sessions) == 1
    await show.say(table.cara, "Count me out.")
    await show.say(table.alice, "Ready.")
    assert {who.name for who in people_in(table.match.seating).values()} == {"Alice", "Bob"}
    assert table.match.started and table.chat.count("Agreed until") == 1


async def test_a_guesser_can_hear_a_bots_clue_again_and_ask_for_the_next(aloud, mutter):
    await aloud.gather(aloud.alice)
    await aloud.start()
    await aloud.run_out()
    await aloud.quiet()
    await aloud.run_out()
    await until(lambda: aloud.view.stage is Stage.CLUING)
    await aloud.match.submit(aloud.view.cluer_was, Clue(text="quixotic"))
    await aloud.quiet()
    await mutter(aloud.alice, "Say that again?")
    first, again = aloud.transcript[-2:]
    assert first == again and first.text == "quixotic" and first.speaker != HOST
    await mutter(aloud.alice, "Next clue, please.")
    await mutter(aloud.alice, "Skip this one.")
    assert aloud.view.is_clue_wanted and len(aloud.view.remarks) == 1


async def test_in_a_language_that_it_cannot_speak_it_says_so_and_holds_nothing_up(aloud, tones):
    refusal = Refused("my own speech models only know English")
    with (
        patch.object(tones, "recogniser", side_effect=refusal),
        patch.object(tones, "synthesizer", side_effect=refusal),
    ):
        await aloud.enter(aloud.alice)
        await aloud.open("taboo", voice=True)
        await aloud.connected()
    await aloud.start()
    await aloud.run_out()
    await aloud.run_out()
    assert aloud.view.stage is Stage.CLUING and aloud.chat.count("I can't speak") == 1
    await aloud.alice.slash(aloud.channel, "taboo stop")
    await until(lambda: aloud.whereabouts is None)
    assert aloud.transcript.by() == []


async def test_of_a_turn_of_bots_alone_only_the_start_and_the_end_are_told(aloud):
    await aloud.gather(aloud.alice, mode="teams")
    await aloud.start()
    for _ in range(2):
        await aloud.run_out()
        await aloud.quiet()
    await until(lambda: aloud.view.is_quick)
    since = len(aloud.transcript)
    for move in (Clue(text="quixotic"), Skip()):
        await aloud.match.submit(aloud.view.cluer_was, move)
    await aloud.run_out()
    await aloud.quiet()
    told = [line.text for line in aloud.transcript[since:] if line.speaker != EFFECT]
    assert told[0] == "Time's up!" and aloud.view.plays[1].card.target in told[1]

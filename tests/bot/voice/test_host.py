"""The spoken host among people who chatter, interrupt and say the wrong thing."""

import asyncio
from unittest.mock import patch

import pytest

from games.core import Refused
from games.seats import people_in
from games.taboo.actions import Clue, Result, Skip
from games.taboo.cards import Card
from games.taboo.setup import TabooSetup
from games.taboo.view import Stage
from matches.pauses import SHORT_PAUSE, SHORT_PAUSES_EACH
from simulators.loopback_voice import until
from simulators.night import text
from simulators.voice_transcript import EFFECT, HOST


@pytest.fixture
async def first_turn(aloud, show):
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


async def test_chatter_and_other_peoples_commands_change_nothing(first_turn, mutter):
    before, call = first_turn.match.sequence, " ".join(first_turn.transcript.by()[1:])
    for who, words in [
        (first_turn.bob, "Ready."),
        (first_turn.alice, "Is the pizza ready?"),
        (first_turn.alice, "Continue."),
        (first_turn.cara, "Rematch!"),
    ]:
        assert await mutter(who, words) == ""
    assert await mutter(first_turn.dan, "Say that again?") == call
    assert first_turn.match.sequence == before


async def test_the_clock_waits_for_the_countdown_and_the_cluer_can_call_it_off(
    first_turn, tones, slow_voice
):
    slow_voice.clear()
    alice = first_turn.peer(first_turn.alice)
    await alice.say(tones.sound("Ready."))
    await until(lambda: first_turn.call.host.has_plan)
    await first_turn.wait(5)
    assert first_turn.view.stage is Stage.READY
    await alice.say(tones.sound("Hang on!"))
    await until(lambda: not first_turn.call.host.has_plan)
    slow_voice.set()
    await first_turn.quiet()
    assert first_turn.view.stage is Stage.READY and first_turn.transcript.by()[-1] == "Standing by."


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


async def test_the_card_comes_by_dm_and_is_never_said_while_it_is_in_play(first_turn, show):
    await show.say(first_turn.alice, "Ready.")
    card, since = first_turn.card, len(first_turn.transcript)
    await show.say(first_turn.alice, "quixotic")
    await show.say(first_turn.bob, "zeppelin")
    assert card.target.upper() in dm(first_turn.alice)
    assert first_turn.transcript.by(since=since) == []
    await show.end_card(first_turn.alice, card.taboo[0])
    assert card.taboo[0] in first_turn.transcript.by()[-2].lower()
    assert card.target in first_turn.transcript.by()[-1]


async def test_a_cluer_whom_the_card_cannot_reach_is_told_and_loses_no_time(aloud, mutter):
    aloud.env.inject_error("POST", "/users/@me/channels", status=403, code=50007, times=None)
    await aloud.gather(aloud.alice)
    await aloud.start()
    await aloud.quiet()
    assert "can't message you the card" in await mutter(aloud.alice, "Ready.")
    assert aloud.view.stage is Stage.READY
    assert aloud.card is None and text(await aloud.begin()).startswith("# ")


async def test_the_host_gives_way_to_the_cluer(first_turn, show, tones):
    await show.say(first_turn.alice, "Ready.")
    since, alice = len(first_turn.transcript), first_turn.peer(first_turn.alice)
    await alice.say(tones.sound("quixotic"), finish=False)
    await first_turn.alice.slash(first_turn.channel, "taboo skip")
    await first_turn.wait(0.2)
    assert first_turn.transcript[since:] == []
    await alice.say(tones.sound("quixotic"))
    await first_turn.quiet()
    assert first_turn.transcript.by(since=since)[0].startswith("Skipped")


async def test_a_command_word_can_be_a_clue_a_guess_or_the_card(aloud, show):
    taboo = ("ready", "stop", "break", "rest", "halt")
    cards = [Card(target=word, taboo=taboo) for word in ("pause", "appeal", "continue", "zebra")]
    await aloud.gather(*show.people.values())
    with patch("cogs.taboo.discord_game.deal", return_value=TabooSetup(language="en", cards=cards)):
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


async def test_a_pause_hides_the_card_and_keeps_the_time_that_was_left(first_turn, show, mutter):
    await show.say(first_turn.alice, "Ready.")
    await first_turn.env.advance_time(20)
    target = first_turn.card.target
    await show.say(first_turn.bob, "Pause the game.")
    assert "Paused by Bob" in text(first_turn.board) and "**40 s** left" in text(first_turn.board)
    assert target.upper() not in dm(first_turn.alice)
    await first_turn.env.advance_time(SHORT_PAUSE - 5)
    assert await mutter(first_turn.bob, target) == "" and not first_turn.view.remarks
    await show.say(first_turn.cara, "Continue.", chorus=[first_turn.dan])
    assert first_turn.match.deadline - first_turn.bot.clock.now() == pytest.approx(40)
    assert target.upper() in dm(first_turn.alice) and "is giving clues" in text(first_turn.board)

    for _ in range(SHORT_PAUSES_EACH - 1):
        await show.say(first_turn.bob, "Pause the game.")
        assert "Take a seat" in text(await first_turn.eve.click(first_turn.board, label="Resume"))
        await first_turn.dan.click(first_turn.board, label="Resume")
    await first_turn.quiet()
    assert first_turn.transcript.by()[-1] == "The clock is running!"
    assert "used up your pauses" in await mutter(first_turn.bob, "Pause the game.")


async def test_a_pause_between_turns_is_long_and_outlives_a_restart(first_turn, show):
    await show.say(first_turn.dan, "Pause.")
    await first_turn.env.advance_time(600)
    await first_turn.bot.voice.aclose()
    await first_turn.restart()
    await first_turn.connected()
    assert "Paused by Dan" in text(first_turn.board) and "paused" in first_turn.transcript.by()[-1]
    await first_turn.agree(first_turn.alice)
    await show.say(first_turn.alice, "Continue.")
    assert first_turn.view.turn == 0 and "Alice" in " ".join(first_turn.transcript.by()[-3:])


async def test_an_appeal_stops_play_moving_on_and_the_host_asks_which_card(
    first_turn, show, mutter
):
    await show.turn("fouled", "won", "fouled")
    first, _, second, _ = (play.card.target for play in first_turn.view.plays)
    await show.say(first_turn.bob, "Continue.")
    assert f"{first} or {second}" in await mutter(first_turn.alice, "Appeal!")
    assert await mutter(first_turn.bob, first) == ""
    await first_turn.wait(4)
    await show.say(first_turn.alice, f"The {second} one.")
    assert first_turn.view.hearing.appeal.card == 2
    assert await mutter(first_turn.alice, "Allow it.") == ""
    await show.say(first_turn.cara, "Reject it.")
    await show.say(first_turn.alice, f"Appeal {first}.")
    await show.say(first_turn.dan, "Uphold.")
    assert [play.result for play in first_turn.view.plays[:3:2]] == [Result.VOID, Result.BUZZED]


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


async def test_a_rematch_seats_those_who_are_still_heard_and_want_to_play(first_turn, show):
    await first_turn.alice.slash(first_turn.channel, "taboo stop")
    await first_turn.walk_out(first_turn.dan)
    await first_turn.quiet()
    await show.rematch(first_turn.bob, first_turn.alice)
    assert len(first_turn.bot.registry.sessions) == 1
    await show.say(first_turn.cara, "Count me out.")
    await show.say(first_turn.alice, "Ready.")
    assert {who.name for who in people_in(first_turn.match.seating).values()} == {"Alice", "Bob"}
    assert first_turn.match.started and first_turn.chat.count("Agreed until") == 1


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


async def test_a_break_from_the_menu_is_announced_when_the_turn_ends(first_turn, show):
    await show.say(first_turn.alice, "Ready.")
    await first_turn.use_menu(first_turn.bob, "Pause after this turn")
    since = len(first_turn.transcript)
    await first_turn.env.advance_time(61)
    await until(lambda: first_turn.match.current_pause)
    await first_turn.quiet()
    assert "Bob" in " ".join(first_turn.transcript.by(since=since))
    await show.say(first_turn.cara, "Continue.")
    assert first_turn.match.current_pause is None and first_turn.view.stage is Stage.REVIEW

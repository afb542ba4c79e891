"""Taboo by voice, through the real `VoiceClient` and real encryption."""

import asyncio
import logging
from random import Random
from unittest.mock import Mock

import pytest

from bot.voice import listener
from bot.voice.playback import opus_frames
from bot.voice.rtp import SILENCE
from cogs.taboo import voice_hearing
from games.seats import bots_in, seat_of
from games.taboo import rules
from games.taboo.actions import SPOKEN, Clue, Guess, Result, Skip
from games.taboo.buzzer import buzz
from games.taboo.judge import judge
from games.taboo.view import Stage
from simulators.loopback_voice import until
from simulators.night import text
from simulators.speech_engines import pitch_of

pytestmark = pytest.mark.usefixtures("silent_host")


async def speak(night, tones, who, words):
    """Say something, and wait until it has been a move."""
    before = night.match.sequence
    await night.peer(who).say(tones.sound(words))
    await until(lambda: night.match.sequence > before)
    await night.env.settle()


def results(night):
    return [play.result for play in night.view.plays]


async def test_one_card_is_won_and_another_buzzed_by_voice_alone(turn, tones, caplog):
    caplog.set_level(logging.DEBUG)
    bob = turn.peer(turn.bob)
    await speak(turn, tones, turn.alice, "quixotic")
    await speak(turn, tones, turn.cara, "zeppelin")
    assert SPOKEN in text(turn.board)
    await speak(turn, tones, turn.bob, f"Hmm, is it a {turn.card.target}?")
    await until(lambda: len(bob.heard) >= 25)
    ding = bob.recording
    await speak(turn, tones, turn.alice, f"quixotic {turn.card.taboo[0]}")
    await until(lambda: len(bob.heard) >= 50)

    assert results(turn) == [Result.GUESSED, Result.BUZZED]
    assert turn.view.plays[0].by.id == turn.bob.id
    assert pitch_of(ding) > 1000 > 200 > pitch_of(bob.recording[len(ding) :])
    assert turn.gateway.unreadable == 0
    stored = str(await turn.bot.match_log.lines(turn.session.id))
    posted = str([request.json for request in turn.env.http_requests])
    for record in (stored, posted, caplog.text, str(turn.view)):
        assert "quixotic" not in record and "zeppelin" not in record and "Hmm" not in record
    replayed = await turn.bot.registry.replay(
        await turn.bot.match_log.find(turn.session.id, turn.guild.id)
    )
    assert replayed.game_state.plays == turn.view.plays


async def test_the_buzzer_and_the_judge_rule_once_on_each_utterance(turn, tones, monkeypatch):
    asked = Mock(buzz=Mock(wraps=buzz), judge=Mock(wraps=judge))
    for module in (rules, voice_hearing):
        monkeypatch.setattr(module, "buzz", asked.buzz)
        monkeypatch.setattr(module, "judge", asked.judge)
    await speak(turn, tones, turn.alice, "quixotic")
    await speak(turn, tones, turn.cara, "zeppelin")
    await speak(turn, tones, turn.bob, turn.card.target)
    assert (asked.buzz.call_count, asked.judge.call_count) == (1, 2)
    assert results(turn) == [Result.GUESSED]


async def test_a_doubtful_taboo_word_neither_buzzes_nor_reaches_the_bots(aloud, tones):
    await aloud.gather(aloud.alice)
    await aloud.start()
    await aloud.begin()
    await speak(aloud, tones, aloud.alice, f"quixotic ~{aloud.card.taboo[0]} zeppelin")
    seat = min(bots_in(aloud.match.seating))
    assert aloud.match.view(seat).clues == ["quixotic zeppelin"]
    assert not aloud.view.plays


async def test_speech_begun_on_one_card_never_lands_on_the_next(turn, tones):
    bob, upcoming = turn.peer(turn.bob), turn.match._current.game_state.setup.cards[1].target
    await bob.say(tones.sound(upcoming), finish=False)
    await turn.wait()
    await turn.alice.slash(turn.channel, "taboo skip")
    await bob.say(tones.sound(upcoming))
    await speak(turn, tones, turn.bob, "zeppelin")
    assert (tones.recognised, results(turn)) == (["zeppelin"], [Result.SKIPPED])


async def test_a_slow_ruling_never_lands_on_the_next_card(turn, tones):
    tones.delay = asyncio.Event()
    await turn.peer(turn.alice).say(
        tones.sound(turn.match._current.game_state.setup.cards[1].target)
    )
    await until(lambda: tones.recognised)
    await turn.alice.slash(turn.channel, "taboo skip")
    tones.delay.set()
    await speak(turn, tones, turn.bob, "zeppelin")
    assert results(turn) == [Result.SKIPPED] and turn.view.clues == []


@pytest.mark.parametrize(
    ("clue", "result"),
    [("{} zeppelin", Result.BUZZED), ("zeppelin {}", Result.GUESSED)],
    ids=["a slip", "what may be the stump of a longer word"],
)
async def test_a_guess_wins_only_once_the_cluer_has_been_heard_out(turn, tones, clue, result):
    clue, alice = tones.sound(clue.format(turn.card.taboo[0]), 0.6), turn.peer(turn.alice)
    await alice.say(clue, finish=False)
    await turn.wait()
    await turn.peer(turn.bob).say(tones.sound(turn.card.target))
    await until(lambda: turn.view.plays)
    assert results(turn) == [result]


async def type_guess(night, way):
    word = night.card.target
    if way == "command":
        return await night.guess(night.bob, word)
    if way == "mention":
        return await night.bob.send(night.channel, f"<@{night.bot.user.id}> {word}")
    form = await night.bob.click(night.board, label="Guess")
    return await night.bob.submit_modal(form, {"text": word})


@pytest.mark.parametrize("way", ["command", "mention", "modal"])
@pytest.mark.parametrize(("clue", "result"), [("{}", Result.BUZZED), ("hmm", Result.GUESSED)])
async def test_a_typed_guess_waits_for_the_clue_that_is_being_recognised(
    turn, tones, way, clue, result
):
    tones.delay = asyncio.Event()
    await turn.peer(turn.alice).say(tones.sound(clue.format(turn.card.taboo[0])))
    await until(lambda: tones.recognised)
    await type_guess(turn, way)
    assert not turn.view.plays
    tones.delay.set()
    await until(lambda: turn.view.plays)
    assert results(turn) == [result]


async def test_a_recogniser_that_hangs_holds_a_typed_guess_only_briefly(turn, tones, monkeypatch):
    assert listener.HEAR_OUT_SECONDS <= 2, "Discord allows three seconds for a reply."
    monkeypatch.setattr(listener, "HEAR_OUT_SECONDS", 0.02)
    tones.delay = asyncio.Event()
    await turn.peer(turn.alice).say(tones.sound("quixotic"))
    await until(lambda: tones.recognised)
    reply = await turn.guess(turn.bob)
    await until(lambda: reply.acknowledged)
    assert results(turn) == [Result.GUESSED]


async def test_a_cluer_may_repeat_a_right_guess(turn, tones):
    tones.delay, target = asyncio.Event(), turn.card.target
    await turn.peer(turn.bob).say(tones.sound(target))
    await until(lambda: tones.recognised)
    await turn.peer(turn.alice).say(tones.sound(f"{target} it is"), finish=False)
    await turn.wait()
    tones.delay.set()
    await until(lambda: turn.view.plays)
    assert (results(turn), tones.recognised) == ([Result.GUESSED], [target])


async def test_two_people_at_once_through_loss_reordering_and_padding(turn, tones):
    def over_a_bad_network(who, words):
        frames = [*opus_frames(tones.sound(words, 0.9)), *[SILENCE] * 5]
        packets = list(turn.peer(who).packets(frames, padding=9))
        del packets[20:22], packets[8]
        for at in Random(who.id).sample(range(2, 35), 5):
            packets[at : at + 2] = packets[at + 1], packets[at]
        return turn.peer(who).send([*packets[:30], packets[5], b"", b"\x80", *packets[30:]])

    await asyncio.gather(
        over_a_bad_network(turn.bob, "zeppelin"), over_a_bad_network(turn.cara, "obelisk")
    )
    await turn.wait(1)
    await until(lambda: len(turn.view.remarks) == 2)
    heard = {remark.by.id: remark.text for remark in turn.match._current.game_state.remarks}
    assert heard == {turn.bob.id: "zeppelin", turn.cara.id: "obelisk"}


@pytest.mark.parametrize("bots_commit_wins", [False, True])
async def test_people_join_and_leave_in_the_middle_of_a_turn(turn, tones, bots_commit_wins):
    turn.gateway.bots_commit_wins = bots_commit_wins
    alice = turn.peer(turn.alice)
    await alice.say(tones.sound("quixotic"), finish=False)
    dan = await turn.enter(turn.dan, opcode=None)
    await speak(turn, tones, turn.alice, "quixotic")
    await turn.agree(turn.dan)
    await turn.walk_out(turn.cara)
    await turn.shows("**Listening to** Alice, Bob, Dan")
    # The gateway has not said whose his packets are.
    await dan.say(tones.sound(turn.card.target))
    await until(lambda: turn.view.plays and dan.heard)
    assert turn.view.plays[0].by.id == turn.dan.id and turn.gateway.unreadable == 0


async def test_bots_speak_in_their_own_voices_but_never_over_the_cluer(aloud, tones):
    await aloud.gather(aloud.alice)
    await aloud.start()
    await aloud.begin()
    alice, (first, second) = aloud.peer(aloud.alice), bots_in(aloud.match.seating).values()
    await alice.say(tones.sound("quixotic"), finish=False)
    await aloud.wait()
    await aloud.match.submit(first, Guess(text="zeppelin", manner="Maybe {}?"))
    await aloud.match.submit(second, Guess(text="obelisk"))
    await aloud.wait(0.2)
    assert not alice.heard
    await alice.send(alice.packets([SILENCE] * 15))
    await until(lambda: len(alice.heard) == 30)
    halves = alice.recording.reshape(2, -1)
    assert [tones.text(half) for half in halves] == ["Maybe zeppelin?", "obelisk"]
    assert len({voice for _, voice in tones.said}) == 2


async def test_a_bot_gives_its_clues_aloud_and_the_clock_warns_once(aloud, tones):
    await aloud.gather(aloud.alice)
    await aloud.start()
    await aloud.wait_until(lambda: aloud.view.stage is Stage.CLUING, step=30)
    alice = aloud.peer(aloud.alice)
    await aloud.match.submit(aloud.view.cluer_was, Clue(text="quixotic"))
    await until(lambda: len(alice.heard) == 15 and not aloud.call.connection.is_playing())
    assert tones.text(alice.recording) == "quixotic"
    alice.heard.clear()
    await aloud.env.advance_time(aloud.match.deadline - aloud.bot.clock.now() - 9)
    await until(lambda: len(alice.heard) >= 27 and not aloud.call.connection.is_playing())
    await aloud.wait(1)
    assert round(pitch_of(alice.recording), -1) == 880 and len(alice.heard) == 27


async def test_typing_and_the_buzz_button_work_for_a_cluer_who_is_not_heard(aloud):
    await aloud.enter(aloud.alice)
    await aloud.teams(voice=True)
    await aloud.connected()
    await aloud.begin(aloud.seated(*aloud.view.cluer[:2]))
    await aloud.guess(aloud.bob)
    await aloud.cara.click(aloud.board, label="Buzz")
    assert results(aloud) == [Result.GUESSED, Result.BUZZED]


async def test_a_misheard_guess_and_a_spoken_buzz_can_be_appealed(turn, tones):
    await speak(turn, tones, turn.bob, "zeppelin")
    await speak(turn, tones, turn.alice, turn.card.taboo[0])
    await turn.run_out()
    assert "the buzz was wrong" in str(turn.board.components[0].to_dict())
    await turn.appeal(turn.bob, "a spoken guess by Bob")
    await turn.cara.click(turn.board, label="Allow")
    assert results(turn)[0] is Result.GUESSED and "zeppelin" not in turn.chat


@pytest.mark.parametrize("roster", [None])
async def test_a_bot_takes_a_persons_word_on_what_they_said(aloud, tones):
    await aloud.gather(aloud.alice)
    await aloud.start()
    await aloud.begin()
    await speak(aloud, tones, aloud.alice, aloud.card.taboo[0])
    await aloud.run_out()
    await aloud.appeal(aloud.alice, "the buzz was wrong")
    assert results(aloud)[0] is Result.VOID and "I may well have misheard" in aloud.chat


@pytest.mark.parametrize("roster", [None])
@pytest.mark.parametrize("is_near", [True, False])
async def test_a_bot_counts_a_misheard_guess_only_if_it_was_near(aloud, is_near):
    await aloud.gather(aloud.alice)
    await aloud.start()
    await aloud.wait_until(lambda: aloud.view.clues, step=5)
    me = aloud.match.seating[seat := seat_of(aloud.match.seating, aloud.alice.id)]
    card, events = len(aloud.view.plays), []
    aloud.match.watch(events.extend)
    with aloud.env._bot_scope():
        for near in (False, is_near, False):
            await aloud.match.submit(me, Guess(text="zeppelin", spoken=True, near=near))
        assert "near=True" not in str(events) and "near=frozenset({" not in str(aloud.view)
        await aloud.match.submit(aloud.view.cluer_was, Skip())
    await aloud.run_out()
    assert seat in aloud.view.guessers
    await aloud.appeal(aloud.alice, "a spoken guess by Alice")
    assert results(aloud)[card] is (Result.GUESSED if is_near else Result.SKIPPED)

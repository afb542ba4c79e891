"""When bots speak, with a strategy whose answers are known."""

import asyncio
from itertools import pairwise

import pytest

from games.core import Level
from games.seats import Bot
from games.taboo.actions import Appeal, Begin, Clue, Guess, Result
from games.taboo.cards import Card
from games.taboo.events import ClueGiven, GuessMissed
from games.taboo.positions import position
from games.taboo.view import Stage
from matches.simulated_clock import SimulatedClock
from players.config import PlayerConfig
from players.personas import PERSONAS
from players.taboo.builtin import BuiltInTabooStrategy
from players.taboo.personalities import plea
from players.taboo.player import TabooPlayer
from tests.taboo_match import ADA, BEN, CARDS, clued, guess, run_out, start

BOTS = [Bot(name=name) for name in PERSONAS]


class KnownStrategy(BuiltInTabooStrategy):
    def __init__(self, words=("cake", "cakes", "tart", "flan", "bun")):
        super().__init__(None)
        self.words = words
        self.heard = []

    async def guesses(self, view, count):
        return [Guess(text=word, why="a guess_reason") for word in self.words]

    async def clue(self, view):
        self.heard.append(view.wrong_guesses)
        return await super().clue(view)

    async def _sense(self, language):
        return None

    async def warm_up(self, language):
        pass

    def make_player(self, game, bot):
        player = TabooPlayer(PlayerConfig(None, None, None, fallback=False))
        player.strategy = self
        return player


async def pass_time(match, seconds):
    for _ in range(round(seconds * 2)):
        await match.clock.advance(0.5)


async def test_bots_never_repeat_anyones_wrong_guess():
    match = await clued(ADA, BEN, *BOTS[:3], make_player=KnownStrategy().make_player)
    await guess(match, BEN, "is it a tart?")
    await pass_time(match, 50)
    assert match.view().wrong_guesses == ["is it a tart?", "cake", "flan", "bun"]


@pytest.mark.parametrize(
    ("level", "least", "most"), [(Level.EASY, 8, 16), (Level.NORMAL, 5, 10), (Level.HARD, 2.5, 6)]
)
async def test_people_get_a_head_start_by_level(level, least, most):
    match = await clued(
        ADA, BEN, BOTS[0], make_player=KnownStrategy(["pizza"]).make_player, level=level
    )
    await pass_time(match, least)
    assert not match.view().plays
    await pass_time(match, most - least)
    assert match.view().plays[0].by == BOTS[0]


async def test_bots_do_not_dawdle_over_a_lone_persons_clue():
    match = await clued(
        ADA, *BOTS[:2], make_player=KnownStrategy(["pizza"]).make_player, level=Level.EASY
    )
    await pass_time(match, 4)
    assert match.view().plays


@pytest.mark.parametrize(("reasons", "why"), [(False, ""), (True, "a guess_reason")])
async def test_guesses_are_in_character_and_reasons_are_optional(reasons, why):
    match = await clued(ADA, *BOTS[:2], make_player=KnownStrategy().make_player, reasons=reasons)
    await pass_time(match, 6)
    said = {e.by: e.guess for e in match.events if isinstance(e, GuessMissed)}
    assert len({guess.manner for guess in said.values()}) == 2
    assert {guess.why for guess in said.values()} == {why}


async def test_bots_wait_for_a_real_clue_and_guess_on_after_a_reaction():
    match = await start(ADA, BEN, BOTS[0], make_player=KnownStrategy().make_player)
    await match.submit(ADA, Begin())
    counts = []
    for text in ("ok um hang on", "round food", "no no"):
        await match.submit(ADA, Clue(text=text))
        await pass_time(match, 18)
        counts.append(len(match.view().wrong_guesses))
    assert counts == [0, 2, 4]


@pytest.mark.parametrize(("clue", "asks"), [("qzxv", True), ("huge grey animal, tusks", False)])
async def test_a_bot_with_no_idea_says_so_and_asks_for_more(clue, asks):
    player = TabooPlayer(PlayerConfig(None, None, None, fallback=False))
    view = position(None, [clue], [], "en", BOTS[0])
    await player.act(view)
    said = await player.act(view)
    assert (said.manner == plea(said.text, "en")) == asks


async def test_a_cluer_listens_first_checks_its_hints_and_skips_when_out_of_ideas():
    strategy = KnownStrategy()
    match = await start(BOTS[0], ADA, BEN, make_player=strategy.make_player)
    await pass_time(match, 10)
    await guess(match, ADA, "pie")
    await pass_time(match, 14)
    (play,) = match.view().plays
    assert strategy.heard[:2] == [[], ["pie"]]
    assert (play.clues, play.result) == (["first hint", "third hint"], Result.SKIPPED)


async def test_thinking_is_cancelled_when_the_card_ends():
    strategy, cancelled = KnownStrategy(), []

    async def ponder(view, count):
        try:
            await asyncio.Event().wait()
        finally:
            cancelled.append(view.clues)

    strategy.guesses = ponder
    match = await clued(ADA, BEN, BOTS[0], make_player=strategy.make_player)
    await pass_time(match, 12)
    await guess(match, BEN, "pizza")
    await pass_time(match, 1)
    assert cancelled == [["round food"]]


@pytest.mark.parametrize("bots", [2, 5, 11])
async def test_a_crowd_of_bots_makes_at_most_thirty_guesses_a_minute(bots):
    strategy = KnownStrategy([f"word{chr(97 + n % 26)}{n}" for n in range(200)])
    match = await clued(ADA, *BOTS[:bots], make_player=strategy.make_player, level=Level.HARD)
    for number in range(14):
        await pass_time(match, 4)
        await match.submit(ADA, Clue(text=f"clue {number}"))
    assert 15 < len(match.view().wrong_guesses) <= 30


@pytest.mark.parametrize(
    ("target", "said", "upheld"),
    [
        ("pizza", "piza", True),
        ("painting", "painter", True),
        ("pizza", "pasta", False),
        ("pizza", "cake, pizza, tart", False),
        ("pizza", "cake pizza tart", False),
        ("desert", "dessert", False),
        ("hot dog", "dog", False),
    ],
)
async def test_the_built_in_ai_upholds_only_a_near_miss(target, said, upheld):
    cards, make_player = [Card(target=target, taboo=()), *CARDS], KnownStrategy([]).make_player
    match = await clued(BEN, ADA, *BOTS[:2], make_player=make_player, mode="teams", cards=cards)
    await guess(match, ADA, said)
    await run_out(match)
    await match.submit(ADA, Appeal(card=0, result=Result.GUESSED, remark=1))
    await pass_time(match, 1)
    assert match.events[-1].upheld == upheld and match.events[-1].reason


async def test_a_bots_point_cannot_be_appealed_away_on_a_persons_word():
    match = await start(
        BOTS[0], ADA, BOTS[1], make_player=KnownStrategy(["pizza"]).make_player, cards=CARDS[:1]
    )
    await pass_time(match, 18)
    assert match.view().stage is Stage.REVIEW
    await match.submit(ADA, Appeal(card=0, result=Result.VOID))
    await pass_time(match, 1)
    assert not match.events[-1].upheld


async def test_a_guesser_cannot_turn_their_own_point_into_a_bots_buzz():
    match = await start(
        BOTS[0], ADA, BOTS[1], make_player=KnownStrategy([]).make_player, cards=CARDS[:1]
    )
    await pass_time(match, 8)
    await guess(match, ADA, "pizza")
    await match.submit(ADA, Appeal(card=0, result=Result.BUZZED))
    await pass_time(match, 1)
    assert not match.events[-1].upheld


async def test_simulated_time_keeps_the_pace_and_ignores_how_long_thinking_takes():
    strategy, clock, times = KnownStrategy([]), SimulatedClock(), []

    async def slowly(view):
        await asyncio.sleep(0.005)
        return Clue(text=f"clue {len(view.clues)}")

    def note(events):
        times.extend(clock.now() for event in events if isinstance(event, ClueGiven))

    strategy.clue = slowly
    match = await start(*BOTS[:3], make_player=strategy.make_player, clock=clock)
    match.watch(note)
    await match.finished()
    assert [after - before for before, after in pairwise(times[:5])] == [8] * 4
    assert clock.now() == 3 * (4 + 60 + 4)

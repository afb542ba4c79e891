"""Language models in Red/Blue, through the runner, litellm and the loopback provider."""

import asyncio
from random import Random

import pytest

from games.redblue.patterns import PATTERNS
from games.redblue.rules import REDBLUE
from games.redblue.setup import SEATS, RedBlueOptions, deal
from games.seats import Bot
from matches.events import FellBack
from matches.match import Match
from matches.state import MatchState
from players.llm.failures import Fault, ModelFailure
from players.roster import Roster
from players.settings import PlayerSettings
from simulators.loopback_provider import ANTHROPIC, OPENAI, PRICED, Status
from storage.usage import Usage

OPTIONS = RedBlueOptions(pattern="classic", rounds=4)
SETUP = deal(OPTIONS, Random(0))
BOTS = (Bot(name="Hoot", model=OPENAI), Bot(name="Pip", model=ANTHROPIC))
SEATING = dict(zip(SEATS, BOTS, strict=True))


@pytest.fixture
def make_player(ledger_database, provider):
    settings = PlayerSettings(_env_file=None, models=PRICED)
    return lambda **terms: Roster(settings, Usage(ledger_database), None, **terms).make_player


async def play(make_player):
    match, events = Match(MatchState(REDBLUE, OPTIONS), make_player), []
    match.watch(events.extend)
    await match.start(SETUP, lambda _: SEATING)
    async with asyncio.timeout(60):
        await match.finished()
    return match.view(), events


async def first_move(make_player):
    view = REDBLUE.view(REDBLUE.begin(SETUP, OPTIONS, SEATING), SEATS[0])
    return await make_player(fallback=False)(REDBLUE, BOTS[0]).act(view)


async def test_two_models_hear_neither_the_pattern_nor_each_others_reasons(make_player, provider):
    provider.answer = lambda request: {
        "reason": "pip's idea" if request.anthropic else "hoot's idea",
        "colour": ["red", "blue"][request.user.count("Round ") % 2],
    }
    view, _ = await play(make_player())
    assert (view.score, len(provider.requests)) == (3, 8)
    for request in provider.requests:
        told = request.system + request.user
        own, other = ("pip's", "hoot's")[:: 1 if request.anthropic else -1]
        assert other not in told and (own in told) == ("Round 1" in told)
        assert not any(name in told.lower() for name in PATTERNS)
    assert "Round 3: you red, partner red: correct" in provider.requests[-1].user


async def test_a_loose_reply_is_read_and_a_long_reason_is_cut(make_player, provider):
    provider.script.append('Sure! {"Color": " BLUE", "reason": "' + "and on\\n" * 40 + '"}')
    choice = await first_move(make_player)
    assert choice.colour == "blue"
    assert len(choice.reason.split()) == 15 and choice.reason.endswith("…")


async def test_a_reason_has_no_obscenity(make_player, provider):
    provider.script.append({"reason": "Red, for fuck's sake", "colour": "red"})
    assert (await first_move(make_player)).reason == "Red, for […]'s sake"


async def test_without_a_fallback_a_colour_that_is_neither_is_a_failure(make_player, provider):
    provider.answer = lambda request: {"reason": "a compromise", "colour": "purple"}
    with pytest.raises(ModelFailure) as failure:
        await first_move(make_player)
    assert failure.value.fault is Fault.UNREADABLE


async def test_the_built_in_ai_finishes_for_a_failing_model(make_player, provider):
    provider.answer = lambda request: Status(403)
    view, events = await play(make_player())
    assert len(view.rounds) == 4
    assert {event.bot for event in events if isinstance(event, FellBack)} == set(BOTS)

"""Whole matches through the runner, the roster, litellm and the loopback provider."""

import asyncio
from functools import partial
from itertools import cycle

import pytest

from games.codenames.actions import Point, Say
from games.codenames.events import Guessed, Said
from games.codenames.rules import CODENAMES
from games.codenames.setup import OPERATIVE
from games.seats import LOCAL, Bot, Seat
from matches.events import FellBack
from players.codenames.player import CodenamesPlayer
from players.llm.failures import Fault, ModelFailure
from players.playbook import SHOWDOWN
from players.roster import Roster
from players.settings import PlayerSettings
from simulators.loopback_provider import OPENAI, PRICED, Status, Trouble
from simulators.scripted_models import ScriptedCodenames, bot_seating, start_match
from storage.usage import Usage
from tests.players.codenames.position import ADA, Position


@pytest.fixture
def open_roster(ledger_database, provider, monkeypatch):
    monkeypatch.setattr("players.llm.gateway.FIRST_BACK_OFF", 0.001)
    provider.answer = ScriptedCodenames(dissent=0.3)

    def open_roster(fallback=True, **settings):
        settings = PlayerSettings(_env_file=None, **{"models": PRICED, **settings})
        return Roster(settings, Usage(ledger_database), None, fallback=fallback)

    return open_roster


async def play(roster, seating):
    events = []
    make_player = partial(roster.make_player, guild_id=1, match_id=1)
    match = await start_match(make_player, seating, watcher=events.extend)
    async with asyncio.timeout(60):
        assert (await match.finished()).counts
    return match, events


def reasons(events):
    return {event.bot.name: event.reason for event in events if isinstance(event, FellBack)}


@pytest.mark.parametrize("operatives", [1, 3, 5])
async def test_mixed_models_play_a_match_and_each_seat_is_billed(
    open_roster, ledger_database, operatives
):
    seating = bot_seating(PRICED, operatives)
    _, events = await play(open_roster(), seating)
    assert not reasons(events)
    assert {event.by.name for event in events if isinstance(event, Said)} == {
        bot.name for seat, bot in seating.items() if seat.role == OPERATIVE
    }
    calls = await ledger_database.run(
        "SELECT team, role, number, model FROM model_calls WHERE dollars > 0 AND seconds > 0"
    )
    assert {*map(tuple, calls)} == {(*seat, bot.model) for seat, bot in seating.items()}


async def test_the_showdowns_protocol_plays_a_match_one_call_at_a_time(open_roster, provider):
    _, events = await play(open_roster(protocol=SHOWDOWN), bot_seating(PRICED, 2))
    assert provider.most_in_flight == 1
    assert len(provider.requests) >= 4 * sum(isinstance(event, Guessed) for event in events)


async def test_models_and_the_built_in_ai_share_a_team(open_roster):
    _, events = await play(open_roster(), bot_seating([OPENAI, LOCAL, OPENAI]))
    assert not reasons(events)
    assert {event.by.model for event in events if isinstance(event, Said)} == {OPENAI, LOCAL}


@pytest.mark.parametrize(
    ("trouble", "fault"),
    [
        (Trouble.HANG, Fault.SLOW),
        (Status(429, retry_after=900), Fault.BUSY),
        (Trouble.TRUNCATE, Fault.CUT_OFF),
        ("I would rather play chess.", Fault.UNREADABLE),
        (Trouble.HTML, Fault.DOWN),
        (Status(500), Fault.DOWN),
        (Status(401), Fault.BAD_KEY),
    ],
)
async def test_a_match_finishes_whatever_the_provider_does(open_roster, provider, trouble, fault):
    provider.script += [trouble] * 1000
    seating = bot_seating(PRICED, 1)
    seconds = 0.02 if trouble is Trouble.HANG else 30
    _, events = await play(open_roster(call_seconds=seconds, attempts=2), seating)
    assert reasons(events) == {bot.name: fault.value for bot in seating.values()}
    assert sum(isinstance(event, FellBack) for event in events) == len(seating)


async def test_a_match_finishes_when_nothing_is_listening(open_roster, provider):
    await provider.site.stop()
    _, events = await play(open_roster(), bot_seating(PRICED, 1))
    assert set(reasons(events).values()) == {Fault.DOWN.value}


async def test_retries_hide_a_flaky_provider(open_roster, provider):
    scripted, troubles = provider.answer, cycle([Status(429, 0), Trouble.DROP, "Hm.", None])
    provider.answer = lambda request: next(troubles) or scripted(request)
    _, events = await play(open_roster(attempts=4), bot_seating(PRICED, 1))
    assert not reasons(events)


async def test_at_the_cap_the_bots_go_on_as_local(open_roster, provider):
    _, events = await play(open_roster(server_daily_calls=5), bot_seating(PRICED))
    assert len(provider.requests) == 5
    assert set(reasons(events).values()) == {Fault.CAPPED.value}


async def test_a_model_that_is_no_longer_on_offer_is_not_called(open_roster, provider):
    _, events = await play(open_roster(models=()), bot_seating(PRICED, 1))
    assert not provider.requests
    assert set(reasons(events).values()) == {Fault.NOT_OFFERED.value}


async def test_the_stand_ins_clue_keeps_the_count_of_illegal_ones(open_roster, provider):
    provider.answer = lambda _: {"clues": [{"clue": "apples", "targets": ["apple"]}]}
    clue = await CodenamesPlayer(open_roster(models=()).config(OPENAI)).spymaster.act(
        Position().view()
    )
    assert (clue.fallback, clue.illegal_tries) == (Fault.NO_MOVE.value, 3)
    assert clue.targets


async def test_without_fallback_a_failure_is_raised(open_roster, provider):
    provider.answer = lambda _: Status(500)
    player = open_roster(fallback=False).make_player(CODENAMES, Bot(name="Moss", model=OPENAI))
    with pytest.raises(ModelFailure, match="not answering"):
        await player.act(Position().view())


async def test_nothing_stands_in_where_the_built_in_ai_lacks_the_language(open_roster, provider):
    provider.answer = lambda _: Status(500)
    with pytest.raises(ModelFailure, match="not answering"):
        await CodenamesPlayer(open_roster().config(OPENAI)).act(Position(language="nl").view())


async def test_a_dangerous_clue_gives_way_to_the_safe_one_beside_it(open_roster, provider):
    proposals = [{"clue": "money", "targets": ["chest"]}, {"clue": "citrus", "targets": ["lemon"]}]
    provider.script += [{"clues": proposals}]
    assert (
        await CodenamesPlayer(open_roster().config(OPENAI)).act(Position().view())
    ).word == "citrus"


async def test_stopping_a_match_hangs_up_on_the_provider(open_roster, provider):
    provider.script += [Trouble.HANG]
    match = await start_match(open_roster().make_player, bot_seating(PRICED))
    await provider.until(lambda: provider.in_flight)
    await match.stop()
    await provider.until(lambda: not provider.in_flight)
    assert len(provider.requests) == 1


async def test_a_person_who_speaks_while_a_bot_is_writing_is_answered(open_roster, provider):
    provider.latency = 0.05
    match = await start_match(open_roster().make_player, bot_seating([OPENAI], 1))
    await match.reseat(lambda seating: {**seating, Seat(match.view().team, OPERATIVE, 1): ADA})
    await provider.until(lambda: match.view().turns)
    await match.submit(ADA, Point(word=match.view().words[0]))
    await provider.until(lambda: len(provider.requests) == 2)
    await match.submit(ADA, Say(message="Could it be a pun?"))
    await provider.until(lambda: len(match.view().discussion) == 3)
    assert ["a pun" in request.user for request in provider.requests] == [False, False, True]
    await match.stop()

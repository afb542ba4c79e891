"""Properties that hold for every game, under random play by people, bots and the clock."""

from contextlib import suppress
from copy import deepcopy
from dataclasses import replace
from random import Random
from unittest.mock import MagicMock, Mock

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.server import Server
from bot.session import lobby
from bot.session.context import MatchContext
from games.core import Refused
from games.seats import Person, people_in
from matches import seating
from matches.entries import Configured, Dealt, Expired, Played, Seated
from matches.match import Match
from matches.state import MatchState
from players.base import new_bot
from simulators.scripted_players import ManualClock
from storage.match_log import LogRow
from tests.game_samples import SAMPLES

MAX_TRIES = 20_000
PEOPLE = [Person(id=number, name=f"P{number}") for number in range(1, 7)]
every_game = pytest.mark.parametrize("sample", SAMPLES, ids=lambda sample: sample.game.name)
seeds = st.integers(0, 2**32)


def reseated(seats, slots, rng):
    def make_bot(seats, team):
        return new_bot(seats, rng, team=team)

    people = people_in(seats)
    with suppress(Refused):
        if people and rng.random() < 0.3:
            seats = seating.hand_to_bot(seats, rng.choice(list(people)), make_bot)
        else:
            seats = seating.join(seats, rng.choice(PEOPLE), rng.choice(slots))
    return tuple(seating.fill(seats, slots, make_bot).items())


def propose(sample, table, rng):
    game, roll = sample.game, rng.random()
    if table.deadline is not None and (roll < 0.05 or not table.due):
        return Expired()
    if roll < 0.1:
        return Seated(seating=reseated(table.seating, game.slots(table.options), rng))
    seat = rng.choice(sorted(table.due if roll < 0.9 and table.due else table.seating))
    action = sample.action(game.view(table.game_state, seat), rng)
    return Played(seat=seat, action=game.referee(table.require_due(seat), seat, action))


def random_play(sample, seed):
    """Yields (table before, stored line or None if refused, table after, events)."""
    rng = Random(seed)
    options, setup = sample.deal(rng)
    seats = {}
    for _ in range(rng.randint(1, 6)):
        seats = dict(reseated(seats, sample.game.slots(options), rng))
    opening = [Dealt(seating=tuple(seats.items()), setup=setup), Configured(options=options)]
    table = MatchState.replay(sample.game)
    for _ in range(MAX_TRIES):
        try:
            entry = opening.pop() if opening else propose(sample, table, rng)
            after, events = table.after(entry, table.at + rng.random())
        except Refused:
            yield table, None, table, ()
            continue
        yield table, LogRow(after.sequence, after.at, entry.model_dump_json()), after, events
        table = after
        if table.outcome:
            return
    pytest.fail("Random play did not end.")


def channel_payloads(sample, table):
    """Everything that the channel is shown of a match in progress."""
    game, clock = sample.on_discord, ManualClock()
    match = Match(table, make_player=None, clock=clock)
    context = MatchContext(
        1, 1, 1, match, Server(store=None), MagicMock(), Mock(models=()), None, clock
    )
    context.destination.posted.ids = {}
    screens = game.board(context, match.view()), lobby.render(context, game)
    return [screen.to_components() for screen in screens], game.ping(match.view())


async def test_every_game_has_a_sample(night):
    assert {sample.game.name for sample in SAMPLES} == night.bot.games.keys()


@every_game
@settings(max_examples=40)
@given(seeds)
def test_random_play_ends_and_somebody_can_always_move(sample, seed):
    for _, _, table, _ in random_play(sample, seed):
        assert table.outcome or not table.game_state or table.due or table.deadline is not None
        assert table.due <= table.seating.keys()
    assert table.outcome and not table.due and table.deadline is None


@every_game
@settings(max_examples=5)
@given(seeds)
def test_every_prefix_of_the_log_replays_to_the_same_table(sample, seed):
    lines = []
    for _, line, table, _ in random_play(sample, seed):
        if line:
            lines.append(line)
            assert MatchState.replay(sample.game, lines) == table


@every_game
@settings(max_examples=8)
@given(seeds)
def test_no_entry_changes_the_table_it_was_tried_on(sample, seed):
    copy = None
    for before, line, after, _ in random_play(sample, seed):
        assert copy is None or (before.game_state, before.seating) == copy
        if line:
            copy = deepcopy((after.game_state, after.seating))


@every_game
@settings(max_examples=8)
@given(seeds)
async def test_hidden_state_reaches_no_view_prompt_or_channel(sample, seed):
    game, rng = sample.game, Random(seed)
    for _, line, table, _ in random_play(sample, seed):
        if not line or not table.game_state or table.outcome:
            continue
        for seat in (None, *table.seating):
            disguised = sample.disguise(table.game_state, seat, rng)
            real, fake = game.view(table.game_state, seat), game.view(disguised, seat)
            assert real == fake
            if seat in table.due:
                assert sample.prompts(real) == sample.prompts(fake)
        fake_table = replace(table, game_state=sample.disguise(table.game_state, None, rng))
        assert channel_payloads(sample, table) == channel_payloads(sample, fake_table)

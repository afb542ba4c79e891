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
from players.personas import new_bot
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


def propose(sample, state, rng):
    game, roll = sample.game, rng.random()
    if state.deadline is not None and (roll < 0.05 or not state.due):
        return Expired()
    if roll < 0.1:
        return Seated(seating=reseated(state.seating, game.slots(state.options), rng))
    seat = rng.choice(sorted(state.due if roll < 0.9 and state.due else state.seating))
    action = sample.action(game.view(state.game_state, seat), rng)
    return Played(seat=seat, action=game.referee(state.require_due(seat, action), seat, action))


def random_play(sample, seed):
    """Yields (table before, stored line or None if refused, table after, events)."""
    rng = Random(seed)
    options, setup = sample.deal(rng)
    seats = {}
    for _ in range(rng.randint(1, 6)):
        seats = dict(reseated(seats, sample.game.slots(options), rng))
    opening = [Dealt(seating=tuple(seats.items()), setup=setup), Configured(options=options)]
    state = MatchState.replay(sample.game)
    for _ in range(MAX_TRIES):
        try:
            entry = opening.pop() if opening else propose(sample, state, rng)
            after, events = state.after(entry, state.at + rng.random())
        except Refused:
            yield state, None, state, ()
            continue
        yield state, LogRow(after.sequence, after.at, entry.model_dump_json()), after, events
        state = after
        if state.outcome:
            return
    pytest.fail("Random play did not end.")


def channel_payloads(sample, state):
    """Everything that the channel is shown of a match in progress."""
    game, clock = sample.on_discord, ManualClock()
    match = Match(state, make_player=None, clock=clock)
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
    for _, _, state, _ in random_play(sample, seed):
        assert state.outcome or not state.game_state or state.due or state.deadline is not None
        assert state.due <= state.seating.keys()
    assert state.outcome and not state.due and state.deadline is None


@every_game
@settings(max_examples=5)
@given(seeds)
def test_every_prefix_of_the_log_replays_to_the_same_state(sample, seed):
    lines = []
    for _, line, state, _ in random_play(sample, seed):
        if line:
            lines.append(line)
            assert MatchState.replay(sample.game, lines) == state


@every_game
@settings(max_examples=8)
@given(seeds)
def test_no_entry_changes_the_state_it_was_tried_on(sample, seed):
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
    for _, line, state, _ in random_play(sample, seed):
        if not line or not state.game_state or state.outcome:
            continue
        for seat in (None, *state.seating):
            disguised = sample.disguise(state.game_state, seat, rng)
            real, fake = game.view(state.game_state, seat), game.view(disguised, seat)
            assert real == fake
            if seat in state.due:
                assert sample.prompts(real) == sample.prompts(fake)
        fake_table = replace(state, game_state=sample.disguise(state.game_state, None, rng))
        assert channel_payloads(sample, state) == channel_payloads(sample, fake_table)

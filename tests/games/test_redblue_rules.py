from dataclasses import replace
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pydantic import ValidationError

from games.core import Refused
from games.redblue.patterns import PATTERNS, Colour, Grade, read_pairs
from games.redblue.rules import FINISH, REDBLUE, Choose
from games.redblue.setup import SEATS, TEAM, EarlyEnd, RedBlueOptions, RedBlueSetup, deal
from games.seats import Bot, Person

FIRST, SECOND = SEATS
ADA, BEN, HOOT, PIP = (
    Person(id=1, name="Ada"),
    Person(id=2, name="Ben"),
    Bot(name="Hoot"),
    Bot(name="Pip"),
)
RED = Choose(colour=Colour.RED)


def begin(*players, rounds=30, early_end=EarlyEnd.NEVER):
    options = RedBlueOptions(pattern="classic", rounds=rounds)
    return REDBLUE.begin(
        deal(options, Random(1), early_end), options, dict(zip(SEATS, players, strict=True))
    )


def play(state, first, second):
    for pair in read_pairs(first, second):
        for seat, colour in zip(SEATS, pair, strict=True):
            reason = f"why {seat.number}" if isinstance(state.seating[seat], Bot) else ""
            state, events = REDBLUE.apply(state, seat, Choose(colour=colour, reason=reason))
    return state, events


def reseat(state, *players):
    return REDBLUE.reseated(replace(state, seating=dict(zip(SEATS, players, strict=True))))[0]


def test_a_choice_makes_no_event_until_both_are_in():
    state, events = REDBLUE.apply(begin(ADA, BEN), SECOND, RED)
    assert (events, REDBLUE.due(state), state.phase) == ((), {FIRST}, 0)
    state, (revealed,) = REDBLUE.apply(state, FIRST, Choose(colour=Colour.BLUE))
    assert revealed.round == ((Colour.BLUE, Colour.RED), "waiting")
    assert (REDBLUE.due(state), state.phase) == (set(SEATS), 1)


@pytest.mark.parametrize(
    ("row", "score", "headline"),
    [("RBRBR", 4, "A perfect game!"), ("RBRRR", 2, "cracked"), ("RBBBB", 1, "pattern won")],
)
def test_half_of_the_possible_points_is_a_win(row, score, headline):
    state, _ = play(begin(ADA, BEN, rounds=5), row, row)
    view = REDBLUE.view(state, None)
    assert view.outcome.scores == {TEAM: score} and (view.score, view.best) == (score, 4)
    assert bool(view.outcome.winners) == (score >= 2)
    assert headline in view.headline and view.pattern.name == "classic"


def test_a_choice_leaves_with_whoever_made_it():
    state, _ = REDBLUE.apply(begin(ADA, BEN), FIRST, RED)
    assert REDBLUE.due(reseat(state, ADA, HOOT)) == {SECOND}
    assert REDBLUE.due(reseat(state, HOOT, ADA)) == set(SEATS)


def test_reasons_are_their_authors_alone_until_the_end():
    state, (revealed,) = play(begin(ADA, HOOT, rounds=3), "RB", "RB")
    assert revealed.reasons == REDBLUE.view(state, FIRST).reasons == ()
    assert [reason.round for reason in REDBLUE.view(state, SECOND).reasons] == [1, 2]
    assert REDBLUE.view(reseat(state, ADA, BEN), SECOND).reasons == ()

    state, (revealed,) = play(reseat(state, PIP, HOOT), "R", "R")
    assert revealed.reasons == ()
    spells = [(rounds, reason.by) for rounds, reason in REDBLUE.view(state, None).spells()]
    assert spells == [("3", PIP), ("1–3", HOOT)]


def test_two_bots_think_aloud_to_the_public_and_nobody_may_join_them():
    state, (revealed,) = play(begin(HOOT, PIP), "R", "R")
    assert [reason.text for reason in revealed.reasons] == ["why 0", "why 1"]
    assert [reason.text for reason in REDBLUE.view(state, SECOND).reasons] == ["why 1"]
    with pytest.raises(Refused, match="think aloud"):
        reseat(state, ADA, PIP)


def test_a_reason_has_fifteen_words_at_most():
    assert Choose(colour=Colour.RED, reason="word " * 15).reason
    with pytest.raises(ValidationError, match="15 words"):
        Choose(colour=Colour.RED, reason="word " * 16)


def test_the_seeds_differ_and_do_not_depend_on_the_pattern():
    (seeds,) = {deal(RedBlueOptions(pattern=name), Random(5)).seeds for name in PATTERNS}
    assert seeds[0] != seeds[1]


@pytest.mark.parametrize("pool", ["secret", *Grade])
def test_a_secret_is_drawn_from_its_whole_pool(pool):
    drawn = {deal(RedBlueOptions(pattern=pool), Random(seed)).pattern for seed in range(200)}
    assert drawn == {name for name in PATTERNS if pool in ("secret", PATTERNS[name].grade)}


def test_only_like_games_share_a_leaderboard():
    def key(**options):
        board = REDBLUE.leaderboard_for(RedBlueOptions(**options))
        return board and board.key

    assert len({key(), key(rounds=15), key(pattern="classic"), None}) == 4
    assert key(pattern="waltz") is key(pattern="easy") is key(rounds=20) is None


def test_a_cracked_game_scores_what_playing_it_out_would():
    row = "RRR" + "BR" * 13 + "B"
    full, _ = play(begin(ADA, BEN), row, row)
    early, _ = play(begin(ADA, BEN, early_end=EarlyEnd.CRACKED), row[:10], row[:10])
    assert early.outcome is None
    early, _ = play(early, row[10], row[10])
    assert (early.outcome.scores, early.outcome.winners) == (full.outcome.scores, {TEAM})
    assert REDBLUE.view(early, None).best == 29


def test_a_setup_from_an_older_log_plays_every_round():
    setup = RedBlueSetup.model_validate_json('{"pattern": "classic", "seeds": [1, 2]}')
    state, _ = play(replace(begin(ADA, BEN), setup=setup), "RB" * 14, "RB" * 14)
    assert state.outcome is None and not REDBLUE.view(state, None).may_finish


def test_an_unranked_game_ends_at_the_first_miss_once_it_is_settled():
    state = begin(ADA, BEN, early_end=EarlyEnd.CRACKED_OR_SETTLED)
    state, _ = play(state, "R" * 15, "R" * 15)
    assert state.outcome is None
    state, _ = play(state, "R", "R")
    assert state.outcome.scores == {TEAM: 0} and state.outcome.counts


def test_a_settled_ranked_game_ends_when_all_its_people_ask():
    state, _ = play(begin(ADA, BEN, early_end=EarlyEnd.CRACKED), "R" * 15, "R" * 15)
    with pytest.raises(Refused, match="still open"):
        REDBLUE.apply(state, FIRST, FINISH)
    state, _ = REDBLUE.apply(play(state, "RB", "RB")[0], FIRST, FINISH)
    with pytest.raises(Refused, match="your partner"):
        REDBLUE.apply(state, FIRST, FINISH)
    assert REDBLUE.apply(state, SECOND, FINISH)[0].outcome.scores == {TEAM: 1}
    assert REDBLUE.apply(reseat(state, ADA, HOOT), FIRST, FINISH)[0].outcome


@given(st.sampled_from(list(PATTERNS)), st.randoms(use_true_random=True))
def test_ending_a_settled_game_never_changes_who_wins_or_adds_a_point(pattern, rng):
    first, second = ("".join(rng.choices("RB", k=12)) for _ in range(2))
    options = RedBlueOptions(pattern=pattern, rounds=12)
    state = begin(ADA, BEN, rounds=12)
    full, _ = play(replace(state, setup=deal(options, rng)), first, second)
    early = replace(state, setup=deal(options, rng, EarlyEnd.CRACKED_OR_SETTLED))
    while not early.outcome:
        early, _ = play(early, first[early.phase], second[early.phase])
    assert early.outcome.winners == full.outcome.winners
    assert (
        early.outcome.reason == "cracked" or early.outcome.scores[TEAM] <= full.outcome.scores[TEAM]
    )

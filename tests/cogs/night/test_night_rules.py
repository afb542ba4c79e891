"""A night's points, line-ups, champions and awards."""

from collections import Counter
from io import BytesIO
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from cogs.codenames.discord_game import DiscordCodenames
from cogs.night.awards import earned
from cogs.night.ending_picture import WIDTH, AwardTile, NightPicture, Row, draw_night
from cogs.night.line_up import line_up
from cogs.night.scoring import points
from cogs.taboo import awards as taboo_awards
from games.codenames.rules import CODENAMES
from games.codenames.setup import SPYMASTER
from games.duet.rules import DUET
from games.redblue.rules import REDBLUE
from games.scoring import Placing
from games.seats import Person
from games.taboo.rules import TABOO
from games.taboo.setup import TabooOptions
from storage.night_standings import NightResult, champions, counts_on_card
from storage.nights import NightFeat
from tests import taboo_match
from tests.taboo_match import ADA, BEN, CAT

SLOTS = {
    **{game.name: game.slots(game.options_type()) for game in (CODENAMES, DUET, REDBLUE, TABOO)},
    "taboo teams": TABOO.slots(TabooOptions(mode="teams")),
}


def people(size):
    return [Person(id=number, name=f"P{number}") for number in range(1, size + 1)]


def evening(size, game, matches, seed):
    """Each match's seating, with red winning them all."""
    past, rng = [], Random(seed)
    for match_id in range(1, matches + 1):
        seats = line_up(people(size), SLOTS[game], past, rng)
        yield seats
        for seat, who in seats.items():
            won, led = seat.team == "red", game == "codenames" and seat.role == SPYMASTER
            past.append(NightResult(match_id, who.id, seat.team, led, won, 3 * won))


def scored(*matches):
    return [
        NightResult(match_id, person_id, "", led=False, won=bool(own), points=own)
        for match_id, match in enumerate(matches)
        for person_id, own in enumerate(match)
    ]


@given(st.integers(1, 30), st.sampled_from(sorted(SLOTS)), st.integers(0, 99))
def test_all_who_fit_are_seated_on_even_teams_and_take_turns_to_sit_out(size, game, seed):
    played = Counter(dict.fromkeys(people(size), 0))
    for seats in evening(size, game, 3, seed):
        assert len({*seats.values()}) == min(size, sum(slot.capacity for slot in SLOTS[game]))
        sizes = [sum(seat.team == slot.team for seat in seats) for slot in SLOTS[game]]
        assert max(sizes) - min(sizes) <= 1
        played.update(seats.values())
        assert max(played.values()) - min(played.values()) <= 1


@pytest.mark.parametrize("size", [1, 2, 3, 4, 7, 20])
def test_everyone_gets_a_turn_as_spymaster(size):
    seatings = evening(size, "codenames", max(3, (size + 1) // 2), seed=1)
    led = {who for seats in seatings for seat, who in seats.items() if seat.role == SPYMASTER}
    assert led == {*people(size)}


def test_the_winners_of_one_match_are_split_up_in_the_next():
    first, second = (
        {who for seat, who in seats.items() if seat.team == "red"}
        for seats in evening(8, "taboo teams", 2, seed=1)
    )
    assert len(first & second) == 2


@pytest.mark.parametrize(
    ("placings", "is_contest", "expected"),
    [
        ([("red", True, 2), ("blue", False, 7)], True, [3, 0]),
        ([("red", False, 4), ("blue", False, 4)], True, [1, 1]),
        ([("red", True, 9), ("red", True, 9)], True, [1, 1]),
        ([("a", False, 5), ("b", False, 3), ("c", False, 1)], True, [3, 1, 0]),
        ([("a", True, 5), ("b", True, 5), ("c", False, 1)], True, [3, 3, 0]),
        ([("sun", True, 15), ("moon", True, 15)], False, [1, 1]),
        ([("sun", False, 9), ("moon", False, 9)], False, [0, 0]),
    ],
)
def test_points(placings, is_contest, expected):
    everyone = [Placing(*placing) for placing in placings]
    assert [points(own, everyone, is_contest=is_contest) for own in everyone] == expected


def test_champions_share_a_tie_and_must_be_ahead_of_somebody():
    assert champions(scored([3, 3, 0])) == [0, 1]
    assert champions(scored([3, 0], [0, 3])) == champions(scored([1], [1], [1])) == []


def test_two_people_need_three_matches_for_a_night_to_go_on_a_card():
    assert not counts_on_card(scored([3, 0], [3, 0], [None, None]))
    assert counts_on_card(scored([3, 0], [3, 0], [3, 0])) and counts_on_card(scored([3, 0, 0]))


def test_only_awards_that_were_earned_are_given():
    feats = [
        NightFeat(1, "best_clue", 1, ["SEA", "FISH"]),
        NightFeat(1, "fastest_guess", 9.0, ["FISH"]),
        NightFeat(2, "fastest_guess", 3.2, ["MOON"]),
        *(NightFeat(person_id, "assassins", 1, []) for person_id in (1, 2, 3)),
        *(NightFeat(person_id, "agents", 1, []) for person_id in (1, 2, 3, 2, 3, 2, 3)),
    ]
    assert [(it.holders, it.detail) for it in earned([DiscordCodenames], feats)] == [
        ([2], "MOON in 3 seconds"),
        ([2, 3], "3 agents found"),
    ]


async def test_a_taboo_guess_is_timed_from_the_first_clue():
    match = await taboo_match.clued(ADA, BEN, CAT)
    timeline = [(5, event) for event in match.events]
    await taboo_match.guess(match, CAT, "pizza")
    timeline += [(9, event) for event in match.events[len(timeline) :]]
    feats = taboo_awards.feats(match.view(), timeline)
    assert {(feat.by, feat.award.key, feat.amount) for feat in feats} == {
        (ADA, "best_turn", 1),
        (CAT, "cards_guessed", 1),
        (CAT, "fastest_guess", 4),
    }
    await match.suspend()


def test_the_picture_takes_a_crowd_and_any_name():
    names = ["W" * 20, "🎉 Zoë 🎉", "山田", "", *(f"P{number}" for number in range(16))]
    rows = [Row(1, name, 0) for name in names]
    awards = [AwardTile("Best clue", names[:2], "WORD " * 40)] * 5
    png = draw_night(NightPicture("Game night", "🎲", "", "All square", names, rows, awards))
    assert Image.open(BytesIO(png)).width == WIDTH

import asyncio
from random import Random

import pytest

from games.core import Refused
from games.scoring import Tally
from games.seats import Bot, Seat
from games.taboo.actions import Accept, Appeal, Begin, Buzz, Clue, Decide, Guess, Result, Skip
from games.taboo.appeals import grounds, jury
from games.taboo.cards import load_deck
from games.taboo.events import CardEnded, TurnMissed, TurnScored
from games.taboo.rules import TABOO
from games.taboo.setup import TabooOptions, deal
from games.taboo.turns import line_up
from games.taboo.view import PendingAppeal, Stage
from matches import seating
from matches.credit import scorecard
from tests.taboo_match import ADA, BEN, CARDS, CAT, DOV, clued, guess, run_out, start

EVERYONE = (ADA, BEN, CAT, DOV)


class Silent:
    async def act(self, view):
        return None


def points(match):
    return list(match.view().scores.values())


async def test_a_party_scores_the_guesser_and_the_cluer_and_charges_a_buzz():
    match = await clued(ADA, BEN, CAT)
    await guess(match, BEN, "pie")
    await guess(match, CAT, "Pizzas!")
    assert points(match) == [1, 0, 1]
    await match.submit(ADA, Skip())
    assert points(match) == [1, 0, 1]
    await match.submit(ADA, Clue(text="played with bows"))
    assert points(match) == [0, 0, 1]
    ended = [event.play for event in match.events if isinstance(event, CardEnded)]
    assert [(play.cluer, play.result, play.by) for play in ended] == [
        (ADA, Result.GUESSED, CAT),
        (ADA, Result.SKIPPED, None),
        (ADA, Result.BUZZED, None),
    ]
    tallies = [stat for stat in TABOO.stats(match.view(), ()) if isinstance(stat, Tally)]
    assert Tally(CAT, "cards_guessed") in tallies and Tally(ADA, "buzzes") in tallies


@pytest.mark.parametrize(("free_skips", "blue"), [(False, 2), (True, 1)])
async def test_teams_score_by_the_rulebook(free_skips, blue):
    match = await clued(*EVERYONE, mode="teams", free_skips=free_skips)
    with pytest.raises(Refused, match="other team's turn"):
        await guess(match, CAT, "pizza")
    await guess(match, BEN, "pizza")
    with pytest.raises(Refused, match="Nothing has been said"):
        await match.submit(CAT, Buzz())
    await match.submit(ADA, Clue(text="up there"))
    await match.submit(CAT, Buzz())
    await match.submit(ADA, Skip())
    await run_out(match)
    assert match.view().scores == {"red": 1, "blue": blue}
    assert match.view().plays[-1].result is Result.TIMED_OUT


async def test_two_right_guesses_in_the_same_instant_score_once():
    match = await clued(ADA, BEN, CAT)
    racing = [guess(match, who, "pizza", match.phase) for who in (BEN, CAT)]
    first, second = await asyncio.gather(*racing, return_exceptions=True)
    assert first is None and isinstance(second, Refused) and points(match) == [1, 1, 0]


async def test_a_late_guess_never_lands_on_the_next_card():
    match = await clued(ADA, BEN, CAT)
    phase = match.phase
    await guess(match, BEN, "pizza")
    with pytest.raises(Refused, match="first clue"):
        await guess(match, CAT, "moon")
    await match.submit(ADA, Clue(text="up there"))
    with pytest.raises(Refused, match="Too late"):
        await guess(match, CAT, "moon", phase)
    with pytest.raises(Refused, match="last card"):
        await guess(match, CAT, "pizza")
    assert len(match.view().plays) == 1 and not match.view().wrong_guesses


async def test_a_buzzed_clue_is_no_clue_for_the_next_card():
    match = await clued(ADA, BEN, CAT)
    await match.submit(ADA, Clue(text="cheese, and then look up at the moon"))
    assert match.view(Seat("party", "player", 1)).clues == []


async def test_the_referee_overrules_what_a_move_claims():
    match = await clued(ADA, BEN, CAT)
    await match.submit(BEN, Guess(text="pie", accepted="trust me"))
    assert match.view().wrong_guesses == ["pie"]


async def test_one_clock_runs_across_cards():
    match = await clued(ADA, BEN, CAT)
    deadline = match.deadline
    await match.clock.advance(10)
    await guess(match, BEN, "pizza")
    assert match.deadline == deadline


async def test_everyone_clues_in_turn_and_an_absent_cluer_is_passed_over():
    match, cluers = await start(ADA, BEN, CAT, rounds=2), []
    while not match.outcome:
        cluers.append(match.view().cluer_was)
        await run_out(match)
    assert cluers == [ADA, BEN, CAT] * 2 and not match.outcome.counts
    assert all(isinstance(event, TurnMissed) for event in match.events)


def test_uneven_teams_get_the_same_number_of_turns():
    seats = [Seat("red", "player", n) for n in range(2)]
    seats += [Seat("blue", "player", n) for n in range(3)]
    order = [f"{seat.team[0]}{seat.number}" for seat in line_up(dict.fromkeys(seats)).values()]
    assert order == ["r0", "b0", "r1", "b1", "r0", "b2"]


async def test_the_match_ends_when_the_cards_do_and_leaders_share_the_win():
    match = await clued(ADA, BEN, CAT, cards=CARDS[:1])
    await guess(match, CAT, "pizza")
    for who in (ADA, BEN, CAT):
        assert match.outcome is None
        await match.submit(who, Accept())
    placings = [TABOO.placing(match.view(), seat, who) for seat, who in match.seating.items()]
    assert [placing.won for placing in placings] == [True, False, True]


async def test_a_cluer_who_leaves_cannot_come_back_to_guess_the_card():
    match = await clued(*EVERYONE)
    await match.reseat(lambda seats: seating.remove(seats, Seat("party", "player", 0)))
    view = match.view()
    assert view.stage is Stage.REVIEW and view.plays[0].result is Result.VOID
    await run_out(match)
    assert match.view().cluer_was == BEN


async def test_points_are_not_inherited_with_a_seat():
    match = await clued(ADA, BEN, CAT)
    await guess(match, CAT, "pizza")
    await match.reseat(lambda seats: {**seats, Seat("party", "player", 2): DOV})
    assert points(match) == [1, 0, 0]


async def test_a_party_result_follows_its_player_and_not_their_seat():
    match = await clued(ADA, BEN, CAT)
    await guess(match, BEN, "pizza")
    await match.submit(ADA, Clue(text="at night"))
    await run_out(match)
    await run_out(match)
    await match.submit(BEN, Begin())
    await run_out(match)
    ada, ben, _ = sorted(match.seating)
    await match.reseat(lambda seats: {**seats, ada: BEN, ben: DOV})
    while not match.outcome:
        await run_out(match)
    results = {result.name: result for result in scorecard(match._current).results}
    assert (results["Ben"].won, results["Ben"].score) == (True, 1)
    assert (results["Ada"].won, results["Ada"].score) == (False, 0)
    assert len({result.side for result in results.values()}) == len(results)


async def test_an_appeal_overturns_a_ruling_before_it_scores():
    match = await clued(*EVERYONE, mode="teams")
    for word in ("cake", "pizzeria", "tart"):
        await guess(match, BEN, word)
    await run_out(match)
    closest = next(grounds(match.view()))
    assert closest == Appeal(card=0, result=Result.GUESSED, remark=2)
    await match.submit(ADA, closest)
    for who, move in ((BEN, Decide(uphold=True)), (CAT, Accept()), (CAT, closest)):
        with pytest.raises(Refused):
            await match.submit(who, move)
    await match.submit(DOV, Decide(uphold=True))
    with pytest.raises(Refused, match="had its appeal"):
        await match.submit(CAT, Appeal(card=0, result=Result.VOID))
    await run_out(match)
    (scored,) = (event for event in match.events if isinstance(event, TurnScored))
    assert scored.plays[0].by == BEN and points(match) == [1, 0]


async def test_an_appeal_lapses_when_nobody_decides_or_its_maker_leaves():
    match = await clued(*EVERYONE)
    await match.submit(ADA, Clue(text="cheese"))
    await run_out(match)
    await match.submit(DOV, Appeal(card=0, result=Result.VOID))
    await match.reseat(lambda seats: seating.remove(seats, Seat("party", "player", 3)))
    await match.submit(ADA, Appeal(card=0, result=Result.VOID))
    await run_out(match)
    await match.submit(BEN, Begin())
    assert points(match) == [-1, 0, 0]


def test_people_decide_an_appeal_and_failing_them_a_model():
    seats = [Seat("party", "player", number) for number in range(4)]
    players = [ADA, Bot(name="Pip"), Bot(name="Bao", model="some/model"), BEN]
    hearing = PendingAppeal(seats[0], ADA, Appeal(card=0, result=Result.VOID))
    assert jury(dict(zip(seats, players, strict=True)), hearing) == [seats[3]]
    assert jury(dict(zip(seats[:3], players, strict=False)), hearing) == [seats[2]]


def test_the_deal_puts_the_chosen_kind_first_and_seen_cards_last():
    food = [card.target for card in load_deck("en") if card.category == "food"]
    cards = deal(TabooOptions(category="food"), Random(1), seen={*food[:5]}).cards
    assert len({card.target for card in cards}) == len(cards) > len(food)
    assert {card.target for card in cards[len(food) - 5 : len(food)]} == {*food[:5]}
    assert deal(TabooOptions(difficulty="hard"), Random(1)).cards[0].difficulty == "hard"


async def test_nobody_takes_points_from_a_bot_by_buzzing_its_fair_clues():
    pip, bao = Bot(name="Pip"), Bot(name="Bao")
    match = await clued(pip, bao, ADA, BEN, mode="teams", make_player=lambda *_: Silent())
    with pytest.raises(Refused, match="appeal"):
        await match.submit(ADA, Buzz())
    assert points(match) == [0, 0]
    await match.suspend()


async def test_changing_seats_gives_no_second_turn_in_a_round():
    match, cluers = await start(ADA, BEN, CAT, rounds=2), []
    await run_out(match)
    moved = {Seat("party", "player", 0): DOV, Seat("party", "player", 3): ADA}
    await match.reseat(lambda seats: {**seats, **moved})
    while not match.outcome:
        cluers.append(match.view().cluer_was)
        await run_out(match)
    assert cluers == [BEN, CAT, DOV, BEN, CAT, ADA]


@pytest.mark.parametrize(("passed_over", "counts"), [(0, False), (1, False), (2, True)])
async def test_a_deck_that_runs_out_counts_only_if_everyone_had_a_turn(passed_over, counts):
    match = await start(ADA, BEN, CAT, cards=CARDS[:1], rounds=2)
    for _ in range(passed_over):
        await run_out(match)
    for move in (Begin(), Skip()):
        await match.submit(match.view().cluer_was, move)
    await run_out(match)
    assert match.outcome.counts == counts


async def test_the_likeliest_appeals_come_first_since_a_menu_holds_only_so_many():
    match = await clued(ADA, BEN, CAT)
    await guess(match, BEN, "pizza")
    await match.submit(ADA, Clue(text="at night"))
    await run_out(match)
    assert next(grounds(match.view())) == Appeal(card=1, result=Result.VOID)


async def test_only_those_whom_play_waits_for_keep_it_waiting():
    def slow():
        waited = match._current.waited_until(match.elapsed)
        return [person for person in (ADA, BEN, CAT, DOV) if waited[person.id] > 10]

    match = await start(ADA, BEN, CAT, DOV, mode="teams")
    await match.submit(ADA, Begin())
    await match.clock.advance(11)
    assert slow() == [ADA]
    await match.submit(ADA, Clue(text="round food"))
    await match.clock.advance(11)
    assert slow() == [ADA, BEN]
    await run_out(match)
    await match.clock.advance(11)
    assert match.view().stage is Stage.REVIEW
    assert slow() == [ADA, BEN]

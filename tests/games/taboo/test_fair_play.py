"""Ways to cheat at Taboo that do not work."""

import pytest

from games.core import Refused
from games.seats import Bot, Seat
from games.taboo.actions import Appeal, Begin, Buzz, Clue, Decide, Result, Skip
from games.taboo.view import Stage
from matches.credit import scorecard
from tests.taboo_match import ADA, BEN, CARDS, CAT, DOV, clued, guess, run_out, start

FIRST, SECOND = Seat("red", "player", 0), Seat("red", "player", 1)
VACANT = Bot(name="Pip", vacant=True)


async def buzzed_by_cat(times):
    match = await start(ADA, BEN, CAT, DOV, mode="teams", rounds=2)
    await match.submit(ADA, Begin())
    for _ in range(times):
        await match.submit(ADA, Clue(text="a fair clue"))
        await match.submit(CAT, Buzz())
    await run_out(match)
    return match


async def test_nobody_decides_the_appeal_against_their_own_buzz():
    match = await buzzed_by_cat(1)
    await match.submit(ADA, Appeal(card=0, result=Result.VOID))
    with pytest.raises(Refused, match="someone else decides"):
        await match.submit(CAT, Decide(uphold=False))
    await match.submit(DOV, Decide(uphold=False))
    assert match.view().scores == {"red": 0, "blue": 1}


async def test_silence_strikes_out_every_disputed_buzz_and_the_button_is_then_lost():
    match = await buzzed_by_cat(6)
    for card in range(6):
        await match.submit(ADA, Appeal(card=card, result=Result.VOID))
        await run_out(match)
    assert match.view().scores == {"red": 0, "blue": 0}
    while match.view().cluer_was != BEN:
        await run_out(match)
    await match.submit(BEN, Begin())
    await match.submit(BEN, Clue(text="a fair clue"))
    with pytest.raises(Refused, match="disputed"):
        await match.submit(CAT, Buzz())
    await match.submit(DOV, Buzz())


async def test_an_appeal_cannot_claim_to_win_by_default():
    match = await clued(ADA, BEN, CAT, DOV, mode="teams")
    await guess(match, BEN, "cake")
    await run_out(match)
    await match.submit(ADA, Appeal(card=0, result=Result.GUESSED, remark=1, wins_by_default=True))
    await run_out(match)
    assert match.view().scores == {"red": 0, "blue": 0}


async def test_a_cluer_and_a_guesser_cannot_award_each_other_a_point():
    match = await clued(ADA, BEN, CAT)
    await guess(match, BEN, "cake")
    await run_out(match)
    await match.submit(BEN, Appeal(card=0, result=Result.GUESSED, remark=1))
    with pytest.raises(Refused, match="someone else decides"):
        await match.submit(ADA, Decide(uphold=True))
    await match.submit(CAT, Decide(uphold=False))


async def test_a_card_cannot_be_shed_by_swapping_seats_where_a_skip_costs():
    match = await clued(ADA, BEN, CAT, DOV, mode="teams")
    for change in ({FIRST: VACANT}, {FIRST: BEN, SECOND: ADA}):
        with pytest.raises(Refused, match="once this turn is over"):
            await match.reseat(lambda seats, change=change: {**seats, **change})
    assert not match.view().plays
    await run_out(match)
    await match.reseat(lambda seats: {**seats, FIRST: VACANT})


async def test_a_team_that_a_vacant_seat_leaves_short_waits_for_a_person():
    match = await start(ADA, BEN, CAT, DOV, mode="teams")
    await match.reseat(lambda seats: {**seats, SECOND: VACANT})
    await match.clock.advance(600)
    with pytest.raises(Refused, match="open seat"):
        await match.submit(ADA, Begin())
    assert match.view().turn == 0 and not match.idle()
    await match.reseat(lambda seats: {**seats, SECOND: BEN})
    await match.submit(ADA, Begin())


async def test_a_party_plays_on_past_a_vacant_seat():
    match = await start(ADA, BEN, CAT)
    await match.reseat(lambda seats: {**seats, Seat("party", "player", 0): VACANT})
    await run_out(match)
    view = match.view()
    assert (view.stage, view.cluer_was, view.plays) == (Stage.READY, BEN, ())


async def test_skipping_through_the_deck_does_not_save_a_cluer_who_is_behind():
    match = await start(ADA, BEN, CAT, DOV, cards=CARDS * 2)
    await match.submit(ADA, Begin())
    await match.submit(ADA, Clue(text="round food"))
    await guess(match, CAT, "pizza")
    await run_out(match)
    await run_out(match)
    await match.submit(BEN, Begin())
    while match.view().stage is Stage.CLUING:
        await match.submit(BEN, Skip())
    await run_out(match)
    assert [(r.name, r.won) for r in scorecard(match._current).results] == [("Ben", False)]


class Failing:
    async def act(self, view):
        if view.stage is Stage.CLUING and view.seat == view.cluer:
            raise Refused("Its provider is not answering.")


async def test_a_turn_that_is_lost_to_a_failing_bot_unranks_the_match():
    match = await start(
        Bot(name="Pip"), BEN, CAT, DOV, mode="teams", make_player=lambda *_: Failing()
    )
    while not match.outcome:
        await match.clock.advance(2)
    assert match.outcome.counts and match.view().scores == {"red": 0, "blue": 0}
    assert match.penalties().is_void and scorecard(match._current) is None

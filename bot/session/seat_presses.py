"""Sitting down, leaving and swapping with bots, in a lobby or during play."""

from collections.abc import Set
from functools import partial

from bot.controls import pick, stored_id
from bot.session import offers
from bot.session.match_session import MatchSession
from bot.session.press import Press
from bot.text import name
from games.core import Refused
from games.seat_names import slot_name
from games.seats import Person, RoleSlot, Seat, Seating, seat_of
from matches import agreement, seating
from matches.match import Match
from translations import Text


def joining(match: Match, person: Person, slot: RoleSlot) -> seating.Change:
    return lambda seats: seating.join(seats, person, slot, match.stuck())


async def sit(press: Press) -> None:
    match = press.session.match
    slot = pick(match.slots, press.argument)

    def seated(seats: Seating) -> Seating:
        if agreement.to_sit(match, press.person.id, Seat(slot.team, slot.role)):
            raise Refused(
                Text("The players have to agree to that seat. Press Menu on the board to ask.")
            )
        return joining(match, press.person, slot)(seats)

    await press.session.reseat(seated)


async def stand(press: Press) -> None:
    await press.session.reseat(lambda seats: seating.remove(seats, _own_seat(seats, press)))


def stepping_away(press: Press, seats: Seating) -> Seating:
    seat = _own_seat(seats, press)
    return seating.hand_to_bot(seats, seat, press.session.new_bot, reserved=True)


async def step_away(press: Press) -> None:
    await press.session.reseat(partial(stepping_away, press))


async def replace_idle(press: Press) -> None:
    def with_bot(seats: Seating) -> Seating:
        for seat, who in press.session.match.idle().items():
            if str(who.id) == press.choice:
                return seating.hand_to_bot(seats, seat, press.session.new_bot)
        raise Refused(Text("That player is not idle any more."))

    press.session.require_player(press.interaction)
    await press.session.reseat(with_bot)


def seat_offer(session: MatchSession, person: Person, index: str) -> offers.Offer:
    """The request for a seat. Most seats need nobody's agreement."""
    match = session.match
    slot = pick(match.slots, index)

    async def carry_out(_: Set[int]) -> Text:
        await session.reseat(joining(match, person, slot))
        return Text("{name} has taken the seat: {seat}.", name=name(person), seat=slot_name(slot))

    return offers.Offer(
        "agree_to_seat",
        f"{index} {person.id} {person.name}",
        Text(
            "### Let {name} be {seat}?\n"
            "They would see the key. If they then leave, this match is no longer ranked.",
            name=name(person),
            seat=slot_name(slot),
        ),
        Text("Agree"),
        agreement.to_sit(match, person.id, Seat(slot.team, slot.role)),
        carry_out,
    )


async def agree_to_seat(press: Press) -> None:
    index, person_id, person_name = offers.subject_of(press).split(" ", 2)
    person = Person(id=stored_id(person_id), name=person_name)
    await offers.agree(press, seat_offer(press.session, person, index))


def _own_seat(seats: Seating, press: Press) -> Seat:
    if seat := seat_of(seats, press.person.id):
        return seat
    raise Refused(Text("You don't have a seat."))

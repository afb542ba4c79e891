"""Ways to change who sits where. Each returns a new seating or raises `Refused`."""

from collections.abc import Callable, Collection, Iterable, Sequence, Set
from itertools import chain, count, cycle
from random import Random

from games.core import Refused
from games.seats import Bot, Person, RoleSlot, Seat, Seating, bots_in, people_in, seat_of, vacancies
from translations import Text

Change = Callable[[Seating], Seating]
NewBot = Callable[[Seating, str], Bot]
"""Makes a bot for a team, given who is already seated."""


_NOT_KEPT = {"covering": None, "reserved": False}


def join(seating: Seating, person: Person, slot: RoleSlot, stuck: Iterable[Seat] = ()) -> Seating:
    """Sit in the seat kept for the person, or else a vacant, stuck, free, bot's or invitee's."""
    current = seat_of(seating, person.id)
    if current and slot.holds(current):
        if is_unconfirmed(seating, person.id):
            return accept(seating, person)
        raise Refused(Text("You're already in that seat."))
    kept = kept_for(seating, person.id)
    others = {seat: who for seat, who in seating.items() if seat != current}
    if kept and slot.holds(kept):
        return {**others, kept: person}
    if kept:
        others[kept] = others[kept].model_copy(update=_NOT_KEPT)
    bots = (seat for seat, bot in bots_in(others).items() if not bot.reserved)
    yielding = chain(bots, invited(others))
    vacant = next(filter(slot.holds, chain(vacancies(others), stuck)), None)
    seat = vacant or _free_seat(others, slot) or next(filter(slot.holds, yielding), None)
    if seat is None:
        raise _taken(slot)
    return {**others, seat: person}


def with_host(seating: Seating, host: Person, slots: Sequence[RoleSlot]) -> Seating:
    """Seat an unseated host in the slot with the most free seats, so that Start is enough."""
    if seat_of(seating, host.id):
        return seating
    people = people_in(seating)
    return join(seating, host, max(slots, key=lambda p: p.capacity - sum(map(p.holds, people))))


def add(seating: Seating, who: Person | Bot, slot: RoleSlot) -> Seating:
    seat = _free_seat(seating, slot)
    if seat is None:
        raise _taken(slot)
    return {**seating, seat: who}


def remove(seating: Seating, seat: Seat) -> Seating:
    return {other: who for other, who in seating.items() if other != seat}


def without(seating: Seating, people: Collection[int]) -> Seating:
    """Unseat these people, and stop keeping any seat for them."""
    gone = {seat for seat, who in people_in(seating).items() if who.id in people}
    kept = {kept_for(seating, person_id) for person_id in people}
    return {
        seat: who.model_copy(update=_NOT_KEPT) if seat in kept else who
        for seat, who in seating.items()
        if seat not in gone
    }


def hand_to_bot(
    seating: Seating, seat: Seat, new_bot: NewBot, *, reserved: bool = False
) -> Seating:
    """A bot keeps a person's seat until they take it back."""
    keeping = {"covering": people_in(seating)[seat], "reserved": reserved}
    return {**seating, seat: new_bot(seating, seat.team).model_copy(update=keeping)}


def kept_for(seating: Seating, person_id: int) -> Seat | None:
    for seat, bot in (bots_in(seating) | vacancies(seating)).items():
        if bot.covering and bot.covering.id == person_id:
            return seat
    return None


def fill(seating: Seating, slots: Sequence[RoleSlot], new_bot: NewBot) -> Seating:
    """Seat bots wherever a match would be short of players."""
    for slot in slots:
        while slot.is_short(seating):
            seating = add(seating, new_bot(seating, slot.team), slot)
    return seating


def shuffle(seating: Seating, slots: Sequence[RoleSlot], rng: Random) -> Seating:
    """Deal everyone out again, with people spread evenly over the teams."""
    teams = list(dict.fromkeys(slot.team for slot in slots))
    rng.shuffle(teams)
    order = sorted(slots, key=lambda slot: (-slot.capacity, teams.index(slot.team)))
    to_fill = chain(order, cycle([slot for slot in order if slot.capacity > 1]))
    everyone = rng.sample(list(seating.values()), len(seating))
    shuffled: Seating = {}
    for who, slot in zip(sorted(everyone, key=_is_bot), to_fill, strict=False):
        shuffled = add(shuffled, who, slot)
    return shuffled


def rotate(seating: Seating, slots: Sequence[RoleSlot]) -> Seating:
    """For a rematch: each team's single seat goes to its next person, or else its next bot."""
    rotated: Seating = {}
    for team in dict.fromkeys(slot.team for slot in slots):
        own = sorted((slot for slot in slots if slot.team == team), key=lambda p: p.capacity)
        queue = [
            who.model_copy(update=_NOT_KEPT) if isinstance(who, Bot) else who
            for slot in own
            for seat, who in sorted(seating.items())
            if slot.holds(seat) and seat not in vacancies(seating)
        ]
        queue = [*sorted(queue[1:], key=_is_bot), *queue[:1]]
        for who, slot in zip(queue, chain(own, cycle(own[-1:])), strict=False):
            rotated = add(rotated, who, slot)
    return rotated


def carry_over(seating: Seating, staying: Set[int]) -> Seating:
    """For a rematch: those who are `staying` play, and the rest must first say they are in."""
    people = {
        seat: who.model_copy(
            update={"carried": who.id in staying, "invited": who.id not in staying}
        )
        for seat, who in people_in(seating).items()
    }
    return {**seating, **people}


def is_unconfirmed(seating: Seating, person_id: int) -> bool:
    """Whether someone has a seat that they did not take themselves."""
    people = people_in(seating).values()
    return any(who.id == person_id and (who.invited or who.carried) for who in people)


def invited(seating: Seating) -> dict[Seat, Person]:
    return {seat: who for seat, who in people_in(seating).items() if who.invited}


def accept(seating: Seating, person: Person) -> Seating:
    if seat := seat_of(seating, person.id):
        return {**seating, seat: Person(id=person.id, name=person.name)}
    raise Refused(Text("No seat is being kept for you. Pick one."))


def without_invited(seating: Seating) -> Seating:
    absent = invited(seating)
    return {seat: who for seat, who in seating.items() if seat not in absent}


def _is_bot(who: Person | Bot) -> bool:
    return isinstance(who, Bot)


def _free_seat(seating: Seating, slot: RoleSlot) -> Seat | None:
    if sum(map(slot.holds, seating)) >= slot.capacity:
        return None
    seats = (Seat(slot.team, slot.role, number) for number in count())
    return next(seat for seat in seats if seat not in seating)


def _taken(slot: RoleSlot) -> Refused:
    if slot.capacity == 1:
        return Refused(Text("That seat is taken."))
    return Refused(Text("There is only room for {number} in that role.", number=slot.capacity))

"""Seats, and the people and bots who sit in them."""

from collections.abc import Iterable, Mapping
from typing import Annotated, Literal, NamedTuple

from pydantic import BaseModel, ConfigDict, Field

LOCAL = "local"


class Record(BaseModel):
    """An immutable value that goes into the match log."""

    model_config = ConfigDict(frozen=True, extra="forbid")


class Seat(NamedTuple):
    """A team and a role, whoever sits there. `number` tells equal seats apart."""

    team: str
    role: str
    number: int = 0


class RoleSlot(NamedTuple):
    """A team and a role on offer in a game, for `least` to `capacity` players."""

    team: str
    role: str
    capacity: int = 1
    least: int = 1

    def is_short(self, seats: Iterable[Seat]) -> bool:
        return sum(map(self.holds, seats)) < self.least

    def holds(self, seat: Seat) -> bool:
        return (seat.team, seat.role) == (self.team, self.role)


class Person(Record):
    kind: Literal["person"] = "person"
    id: int
    name: str
    invited: bool = False
    """A rematch's lobby is keeping this seat for someone who has yet to say that they are in."""


class Bot(Record):
    kind: Literal["bot"] = "bot"
    name: str
    model: str = LOCAL
    covering: Person | None = None
    """Whose seat this was, so that they can take it back."""
    reserved: bool = False
    """They stepped away on purpose, so nobody else may take it."""


Occupant = Annotated[Person | Bot, Field(discriminator="kind")]
Seating = Mapping[Seat, Person | Bot]


def people_in(seating: Seating) -> dict[Seat, Person]:
    return {seat: who for seat, who in seating.items() if isinstance(who, Person)}


def bots_in(seating: Seating) -> dict[Seat, Bot]:
    return {seat: who for seat, who in seating.items() if isinstance(who, Bot)}


def seat_of(seating: Seating, person_id: int) -> Seat | None:
    return next((seat for seat, who in people_in(seating).items() if who.id == person_id), None)

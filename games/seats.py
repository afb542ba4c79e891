"""Seats, and the people and bots who sit in them."""

from collections.abc import Iterable, Mapping
from typing import Annotated, Literal, NamedTuple

from pydantic import BaseModel, ConfigDict, Field

LOCAL = "local"
ERASED_NAME, HIDDEN_NAME = "Former player", "Hidden player"
"""What stands for the name of someone who has erased their data, or has asked not to be listed."""


class Record(BaseModel):
    """An immutable value that goes into the match log."""

    model_config = ConfigDict(frozen=True, extra="forbid")


class Seat(NamedTuple):
    """A team and a role, whoever sits there. `number` tells equal seats apart."""

    team: str
    role: str
    number: int = 0

    def is_for(self, team: str, role: str) -> bool:
        return self.team == team and self.role == role


class RoleSlot(NamedTuple):
    """A team and a role on offer in a game, for `least` to `capacity` players."""

    team: str
    role: str
    capacity: int = 1
    least: int = 1

    def is_short(self, seats: Iterable[Seat]) -> bool:
        return sum(map(self.holds, seats)) < self.least

    def holds(self, seat: Seat) -> bool:
        return seat.is_for(self.team, self.role)


class Person(Record):
    """A human player."""

    kind: Literal["person"] = "person"
    id: int
    name: str
    invited: bool = False
    """A rematch's lobby is keeping this seat for someone who has yet to say that they are in."""
    carried: bool = False
    """They were seated without being asked, so they may have walked away."""


class Bot(Record):
    """An AI player: its persona's name, and the model that plays it."""

    kind: Literal["bot"] = "bot"
    name: str
    model: str = LOCAL
    covering: Person | None = None
    """Whose seat this was, so that they can take it back."""
    reserved: bool = False
    """They stepped away on purpose, so nobody else may take it."""
    vacant: bool = False
    """No bot can play this match, so this one only marks a seat that waits for a person."""


Occupant = Annotated[Person | Bot, Field(discriminator="kind")]
Seating = Mapping[Seat, Person | Bot]


def people_in(seating: Seating) -> dict[Seat, Person]:
    return {seat: who for seat, who in seating.items() if isinstance(who, Person)}


def bots_in(seating: Seating) -> dict[Seat, Bot]:
    """The bots that play, which leaves out vacant seats."""
    return {seat: who for seat, who in seating.items() if isinstance(who, Bot) and not who.vacant}


def vacancies(seating: Seating) -> dict[Seat, Bot]:
    return {seat: who for seat, who in seating.items() if isinstance(who, Bot) and who.vacant}


def seat_of(seating: Seating, person_id: int) -> Seat | None:
    return next((seat for seat, who in people_in(seating).items() if who.id == person_id), None)


def identity(who: Person | Bot) -> int | str:
    """What tells players apart. A person's name may change in the middle of a match."""
    return who.id if isinstance(who, Person) else who.name


def is_same(one: Person | Bot | None, another: Person | Bot) -> bool:
    return one is not None and identity(one) == identity(another)

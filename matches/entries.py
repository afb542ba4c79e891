"""The entries of a match log, and their stored form."""

from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field, SerializeAsAny, TypeAdapter, ValidationInfo

from games.core import Action, AnyGame, Options
from games.seats import Occupant, Person, Record, Seat


def _parse_with_game_type(value: Any, info: ValidationInfo) -> Any:
    """Read a field as the game's own subclass, with the reader that `parse_entry` supplies."""
    return info.context[info.field_name](value) if info.context else value


_GameSpecific = BeforeValidator(_parse_with_game_type)


class Seated(Record):
    """The seats changed. The whole seating is stored, so a replay needs no seating rules."""

    kind: Literal["seated"] = "seated"
    seating: tuple[tuple[Seat, Occupant], ...]
    barred: tuple[Person, ...] | None = None
    """Everyone who may not sit down from now on, if that has changed."""


class Configured(Record):
    """The lobby's options were changed to these."""

    kind: Literal["configured"] = "configured"
    options: Annotated[SerializeAsAny[Options], _GameSpecific]


class Dealt(Record):
    """The match began, with this seating and this deal."""

    kind: Literal["dealt"] = "dealt"
    seating: tuple[tuple[Seat, Occupant], ...]
    setup: Annotated[SerializeAsAny[Record], _GameSpecific]


class Played(Record):
    """A seat made a move, which is stored as the referee ruled on it."""

    kind: Literal["played"] = "played"
    seat: Seat
    action: Annotated[SerializeAsAny[Action], _GameSpecific]


class Expired(Record):
    """The countdown ran out."""

    kind: Literal["expired"] = "expired"
    on_stuck_bot: bool = False
    """Play was waiting for a bot that kept failing to move."""


class Paused(Record):
    """A player paused the match, for so many seconds at most."""

    kind: Literal["paused"] = "paused"
    seat: Seat
    seconds: int
    after_race: bool = False
    """It begins once the race against the clock is over."""


class Extended(Record):
    """A player added time to the countdown."""

    kind: Literal["extended"] = "extended"
    seat: Seat
    seconds: int


class Unpaused(Record):
    """A player ended the pause, or it ran out."""

    kind: Literal["unpaused"] = "unpaused"


class Stopped(Record):
    """The match was ended early, on request or because nobody was playing."""

    kind: Literal["stopped"] = "stopped"
    abandoned: bool = False
    by: tuple[Seat, ...] = ()
    """A seat for each player who asked for the stop or agreed to it."""


class Conceded(Record):
    """One of two teams gave the match to the other."""

    kind: Literal["conceded"] = "conceded"
    winner: str


_TimeEntry = Expired | Extended | Paused | Unpaused
Entry = Seated | Configured | Dealt | Played | _TimeEntry | Stopped | Conceded
_ENTRY: TypeAdapter[Entry] = TypeAdapter(Annotated[Entry, Field(discriminator="kind")])


def parse_entry(game: AnyGame, stored: str) -> Entry:
    readers = {
        "options": game.options_type.model_validate,
        "setup": game.setup_type.model_validate,
        "action": game.action_type.validate_python,
    }
    return _ENTRY.validate_json(stored, context=readers)

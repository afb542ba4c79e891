"""The entries of a match log, and their stored form."""

from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field, SerializeAsAny, TypeAdapter, ValidationInfo

from games.core import Action, AnyGame, Options
from games.seats import Occupant, Record, Seat


def _as_the_games_own(value: Any, info: ValidationInfo) -> Any:
    return info.context[info.field_name](value) if info.context else value


_GamesOwn = BeforeValidator(_as_the_games_own)


class Seated(Record):
    """The whole seating, so that a replay does not depend on how it came about."""

    kind: Literal["seated"] = "seated"
    seating: tuple[tuple[Seat, Occupant], ...]


class Configured(Record):
    kind: Literal["configured"] = "configured"
    options: Annotated[SerializeAsAny[Options], _GamesOwn]


class Dealt(Record):
    kind: Literal["dealt"] = "dealt"
    seating: tuple[tuple[Seat, Occupant], ...]
    setup: Annotated[SerializeAsAny[Record], _GamesOwn]


class Played(Record):
    kind: Literal["played"] = "played"
    seat: Seat
    action: Annotated[SerializeAsAny[Action], _GamesOwn]


class Expired(Record):
    kind: Literal["expired"] = "expired"


class Stopped(Record):
    kind: Literal["stopped"] = "stopped"
    abandoned: bool = False
    by: tuple[Seat, ...] = ()
    """A seat for each player who asked for the stop or agreed to it."""


Entry = Seated | Configured | Dealt | Played | Expired | Stopped
_ENTRY: TypeAdapter[Entry] = TypeAdapter(Annotated[Entry, Field(discriminator="kind")])


def parse_entry(game: AnyGame, stored: str) -> Entry:
    readers = {
        "options": game.options_type.model_validate,
        "setup": game.setup_type.model_validate,
        "action": game.action_type.validate_python,
    }
    return _ENTRY.validate_json(stored, context=readers)

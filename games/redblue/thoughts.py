"""Why the built-in AI chose a colour, as data that is logged and is worded for each reader."""

from enum import StrEnum, auto
from typing import Literal

from games.redblue.patterns import PATTERNS
from games.seats import Record
from translations import Text, tr


class PartnerKind(StrEnum):
    """How a partner seems to play. Logs store these names, so none may be renamed."""

    SWITCHES = auto()
    HOLDS = auto()
    PLAYS_IN_TWOS = auto()
    LOOPS_IN_THREES = auto()
    PLAYS_IN_THREES = auto()
    COPIES_COLOURS = auto()
    AVOIDS_COLOURS = auto()
    COPIES_MOVES = auto()
    KEEPS_WINNING_COLOURS = auto()
    REPEATS_WINNING_MOVES = auto()
    UNREADABLE = auto()
    KNOWS = auto()
    THINKS_ALIKE = auto()


REMARKS = {
    PartnerKind.SWITCHES: Text("Following: my partner always switches."),
    PartnerKind.HOLDS: Text("Following: my partner never switches."),
    PartnerKind.PLAYS_IN_TWOS: Text("Following: my partner plays in twos."),
    PartnerKind.LOOPS_IN_THREES: Text("Following: my partner loops in threes."),
    PartnerKind.PLAYS_IN_THREES: Text("Following: my partner plays in threes."),
    PartnerKind.COPIES_COLOURS: Text("Leading: my partner copies my colours."),
    PartnerKind.AVOIDS_COLOURS: Text("Leading: my partner avoids my colours."),
    PartnerKind.COPIES_MOVES: Text("Leading: my partner copies my moves."),
    PartnerKind.KEEPS_WINNING_COLOURS: Text("Steering: my partner keeps winning colours."),
    PartnerKind.REPEATS_WINNING_MOVES: Text("Steering: my partner repeats winning moves."),
    PartnerKind.UNREADABLE: Text("I can't read my partner yet."),
    PartnerKind.KNOWS: Text("My partner seems to know."),
    PartnerKind.THINKS_ALIKE: Text("We think alike."),
}
"""In English, each has six words at most."""


class Thought(Record):
    """What the AI was going by. `str` words it in the current language."""

    basis: Literal["opening", "slip", "pattern"]
    pattern: str = ""
    fitting: int = 0
    """How many patterns fit the rounds that it remembers."""
    partner: PartnerKind = PartnerKind.UNREADABLE

    def __str__(self) -> str:
        if self.basis == "opening":
            return tr("Nothing to go on yet.")
        if self.basis == "slip":
            return tr("I lost track, so this is a guess.")
        # Hiding a player who is named like a pattern blanks that pattern's name in the log.
        gist = PATTERNS[self.pattern].gist if self.pattern in PATTERNS else self.pattern
        if self.fitting == 1:
            rule = tr("It must be “{rule}”.", rule=gist)
        else:
            rule = tr(
                "Trying “{rule}” ({count} rule fits).",
                "Trying “{rule}” ({count} rules fit).",
                rule=gist,
                count=self.fitting,
            )
        return f"{rule} {REMARKS[self.partner]}"

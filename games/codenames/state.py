"""The private state of a Codenames match."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from games.codenames.actions import GiveClue
from games.codenames.setup import TEAMS, CardKind, CodenamesOptions, CodenamesSetup
from games.codenames.view import GridStage, TeamRemark, Turn
from games.core import State
from games.seats import Seat


@dataclass(frozen=True)
class TakenBack:
    """A clue that its spymaster withdrew."""

    clue: GiveClue
    phase: int
    """The phase in which it was in play."""
    is_remembered: bool
    """A person was guessing, or a bot had shown what it made of the clue."""


@dataclass(frozen=True, kw_only=True)
class CodenamesState(State):
    """Everything about a Codenames match, including the key."""

    setup: CodenamesSetup
    options: CodenamesOptions
    team: str
    stage: GridStage = GridStage.CLUE
    turns: tuple[Turn, ...] = ()
    intents: tuple[GiveClue, ...] = ()
    """The spymaster's move behind each of `turns`, with its targets."""
    covered: Mapping[str, CardKind] = field(default_factory=dict)
    proposed: GiveClue | None = None
    rejected: tuple[str, ...] = ()
    taken_back: TakenBack | None = None
    """Kept until the turn's first guess, or its end."""
    pointing: Mapping[Seat, str] = field(default_factory=dict)
    pointed_at: Mapping[Seat, float] = field(default_factory=dict)
    discussion: tuple[TeamRemark, ...] = ()
    handed_over: bool = False
    overdue: bool = False
    lapses: int = 0
    """Turns lost to the clock since a person last moved."""

    @property
    def turn_guesses(self) -> int:
        return len(self.turns[-1].guesses)

    @property
    def agents_left(self) -> dict[str, int]:
        hidden = [card for word, card in self.setup.key.items() if word not in self.covered]
        return {team: hidden.count(CardKind(team)) for team in TEAMS}

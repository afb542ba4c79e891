"""What differs between Codenames and Duet in a terminal."""

from collections.abc import Callable, Iterable, Sequence
from random import Random
from typing import Any, ClassVar

from rich.console import RenderableType
from rich.text import Text

from cli.play import codenames_screen as screen
from games.codenames import setup as codenames
from games.codenames.grid_game import GridGame
from games.codenames.rules import CODENAMES
from games.codenames.setup import (
    RED,
    SPYMASTER,
    SUN,
    TEAM_CARDS,
    TEAMS,
    CardKind,
    CodenamesOptions,
    CodenamesSetup,
)
from games.codenames.view import CodenamesView
from games.duet import setup as duet
from games.duet.rules import DUET
from games.duet.view import DuetView
from games.seats import Seat


class TerminalCodenames:
    """The deal, the person's seat and the board of Codenames."""

    game: ClassVar[GridGame[Any]] = CODENAMES
    deal: ClassVar[Callable[[CodenamesOptions, Random], CodenamesSetup]] = codenames.deal
    cards: ClassVar[Sequence[CardKind]] = TEAM_CARDS
    final_viewers: ClassVar[Iterable[Seat | None]] = (None,)
    """Whose boards it takes to show every key at the end."""

    @staticmethod
    def seat(role: str) -> Seat:
        return Seat(RED, role)

    @staticmethod
    def board(view: CodenamesView) -> RenderableType:
        left = (screen.styled(t, f"{t.title()}: {view.agents_left[t]} left") for t in TEAMS)
        return screen.board(view, Text("    ").join(left), {})


class TerminalDuet(TerminalCodenames):
    """The deal, the person's seat and the board of Duet, where the person is always Sun."""

    game = DUET
    deal = duet.deal
    cards = (CardKind.AGENT, CardKind.BYSTANDER, CardKind.ASSASSIN)
    final_viewers = tuple(Seat(side, SPYMASTER) for side in duet.SIDES)

    @staticmethod
    def seat(role: str) -> Seat:
        return Seat(SUN, SPYMASTER)

    @staticmethod
    def board(view: CodenamesView) -> RenderableType:
        assert isinstance(view, DuetView)
        whose = f"{view.seat.team.title()}'s key. " if view.seat else ""
        score = f"{whose}Found {view.found} of {duet.AGENTS}. Turns left: {view.turns_left}."
        marks = {
            word: [screen.styled(side, "bystander", "dim") for side in view.missed_on(word)]
            for word in view.uncovered
        }
        return screen.board(view, Text(score), marks)

"""The parts of the board, key and ending that differ between games played on a grid of words."""

from collections.abc import Iterable

from discord import ButtonStyle

from bot.text import team_name
from games.codenames.setup import RED, TEAMS, CardKind, other
from games.codenames.view import CodenamesView, GridStage
from translations import tr


class Presenter:
    """Shows one view as Codenames does. Another game on the same screens overrides these."""

    pointed_style = ButtonStyle.success

    def __init__(self, view: CodenamesView) -> None:
        self.view = view

    def score(self) -> str:
        view = self.view
        if view.options.mode == "solo":
            turn = len(view.turns) + (view.stage is GridStage.CLUE)
            return tr(
                "Turn **{turn}** · Agents left: **{agents}**",
                turn=turn,
                agents=view.agents_left[RED],
            )
        teams = (f"{team_name(team)} **{view.agents_left[team]}**" for team in TEAMS)
        return tr("Agents left: {teams}", teams=" · ".join(teams))

    def is_open(self, word: str) -> bool:
        """Whether a word can be guessed this turn."""
        return word not in self.view.covered

    def notes(self) -> Iterable[str]:
        """Lines for the board, with whatever the earlier turns do not make plain."""
        return ()

    def key_headings(self, team: str) -> dict[CardKind, str]:
        """What a team's key calls each kind of card other than the bystanders, in order."""
        return {
            CardKind(team): tr("Yours", context="heading of agents on a key"),
            CardKind.ASSASSIN: tr("Assassin"),
            CardKind(other(team)): tr("Theirs", context="heading of agents on a key"),
        }

    def spent(self, team: str) -> set[str]:
        """The words that no longer matter on a team's key."""
        return set(self.view.covered)

    def revealed(self) -> Iterable[str]:
        """Lines for the ending, with any secret that the final board cannot show."""
        return ()

"""What a `/stats` screen shows, in a form that fits in a control."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Self

from discord import SelectOption
from pydantic import Field

from bot.client import GameNight
from bot.controls import EXPIRED, panel
from bot.layout import Component, menu
from cogs.members import MemberLookup
from cogs.stats.wording import captioned
from games.core import Refused
from games.scoring import Leaderboard
from games.seat_names import role_noun
from games.seats import Record
from storage.leaderboard import RankedPlayers
from storage.scorecard import ALL_ROLES, Moment, Period
from translations import Text, tr

VERB = "stats"
DAILY, DAILY_TITLE = "daily", Text("Codenames daily", context="menu")
"""The daily board is offered beside the leaderboards, though it is not ranked like them."""
MYSELF = 1
"""The value of `player` that stands for whoever presses the button."""
MAX_ID = 2**63 - 1
PERIODS = {
    Period.WEEK: Text("This week", context="menu"),
    Period.MONTH: Text("This month", context="menu"),
    Period.SEASON: Text("This season", context="menu"),
    Period.ALL: Text("All time", context="menu"),
}


class StatsQuery(Record):
    """Which leaderboard page or player card to show, and for whom."""

    viewer: int
    board: str
    role: str = ALL_ROLES
    period: Period = Period.SEASON
    player: int = Field(default=0, ge=0, le=MAX_ID)
    """Whose card to show in place of the leaderboard."""
    bots: int = 0
    page: int = Field(default=0, ge=-1, le=1_000_000)

    @classmethod
    def decode(cls, code: str) -> Self:
        try:
            return cls.model_validate(dict(zip(cls.model_fields, code.split(","), strict=True)))
        except ValueError:
            raise Refused(EXPIRED) from None

    def encode(self) -> str:
        return ",".join(str(value) for _, value in self)

    def but(self, **changes: Any) -> Self:
        """A changed copy, which starts at the first page unless `page` is given."""
        return self.model_copy(update={"page": 0, **changes})

    def button(self, label: str, *, disabled: bool = False) -> Component:
        return panel(VERB, self.encode()).button(label, disabled=disabled)


def all_boards(bot: GameNight) -> dict[str, Leaderboard]:
    return {board.key: board for cog in bot.games.values() for board in cog.game.leaderboards}


@dataclass(frozen=True)
class StatsRequest:
    """A query together with the server, time and members that are needed to answer it."""

    bot: GameNight
    guild_id: int
    query: StatsQuery
    now: Moment
    members: MemberLookup

    @property
    def board(self) -> Leaderboard:
        return all_boards(self.bot)[self.query.board]

    @property
    def ranked_players(self) -> RankedPlayers:
        query, departed = self.query, self.members.departed
        return RankedPlayers(
            self.bot.database,
            *(self.guild_id, query.board, self.now, query.period, query.role),
            departed,
        )

    @property
    def scope(self) -> str:
        """The period, and the role if there is one."""
        period = self._periods.get(self.query.period, self._periods[Period.ALL])
        if not self.query.role:
            return str(period)
        return tr("{period} · as {role}", period=period, role=role_noun(self.query.role))

    def menus(self) -> list[Component]:
        query = self._offered_query
        periods = {query.but(period=period): label for period, label in self._periods.items()}
        return [self.game_menu(), _menu("period", periods, query)]

    def game_menu(self) -> Component:
        query = self._offered_query
        tables: dict[StatsQuery, str | Text] = {
            query.but(board=key, role=role): captioned(board.title, role_noun(role, 2))
            if role
            else board.title
            for key, board in all_boards(self.bot).items()
            for role in (ALL_ROLES, *board.roles)
        }
        tables[query.but(board=DAILY, role=ALL_ROLES)] = DAILY_TITLE
        return _menu("game", tables, query)

    @property
    def _offered_query(self) -> StatsQuery:
        """The query as the menus list it: on its first page, and for a period that is on offer."""
        period = self.query.period
        return self.query.but(period=period if period in self._periods else Period.ALL)

    @property
    def _periods(self) -> dict[Period, Text]:
        """The periods on offer. Season 1 is left out, because it is the same as all time."""
        if self.now.season > 1:
            return PERIODS | {
                Period.SEASON: Text("Season {season}", context="menu", season=self.now.season)
            }
        return {period: label for period, label in PERIODS.items() if period is not Period.SEASON}


def _menu(name: str, choices: Mapping[StatsQuery, str | Text], current: StatsQuery) -> Component:
    options = [
        SelectOption(label=str(label), value=query.encode(), default=query == current)
        for query, label in choices.items()
    ]
    return menu(panel(VERB, name).id, options)

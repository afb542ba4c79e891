"""Past results for a server, written without playing the matches."""

from games.codenames.tallies import TEAMS_BOARD
from games.core import Level
from games.seats import LOCAL
from storage.leaderboard import RankedPlayers
from storage.match_log import LogRow, MatchLog
from storage.results import moment
from storage.scorecard import Entrant, Period, PlayerResult, Scorecard

EASY_BOT, NORMAL_BOT = (Entrant.playing_as(LOCAL, level) for level in (Level.EASY, Level.NORMAL))
FRIDAY = 1_768_564_800
"""Noon on 16 January 2026."""
DAY = 24 * 60 * 60


def team(side, players, *, won, score=None):
    """Each player is an id, an `Entrant` or a simcord member. The first is the spymaster."""
    return [
        PlayerResult(
            who if isinstance(who, Entrant) else Entrant(getattr(who, "id", who)),
            getattr(who, "name", "Hoot" if isinstance(who, Entrant) else f"P{who}"),
            *(side, "operative" if seat else "spymaster", won, score),
        )
        for seat, who in enumerate(players)
    ]


class History:
    """Writes finished matches straight into a database."""

    def __init__(self, database, guild_id=1, now=FRIDAY):
        self.database = database
        self.guild_id = guild_id
        self.now = now

    @classmethod
    def of(cls, night):
        return cls(night.bot.database, night.guild.id, night.bot.clock.now())

    async def add(self, results, board=TEAMS_BOARD, days_ago=0, thrown=False):
        log = MatchLog(self.database)
        row = await log.create("codenames", 1, self.guild_id, channel_id=1, host_id=0)
        line = LogRow(1, 0, '{"kind": "stopped"}')
        card = Scorecard(board, results, thrown)
        await log.conclude(row.id, line, card, self.now - days_ago * DAY)
        await log.close(row.id)
        return row.id

    async def beat(self, winners, losers, times=1, **details):
        results = [*team("red", winners, won=True), *team("blue", losers, won=False)]
        return [await self.add(results, **details) for _ in range(times)][-1]

    async def ranked_players(self, period=Period.SEASON, board=TEAMS_BOARD, **filters):
        now = await moment(self.database, self.guild_id, self.now)
        return RankedPlayers(self.database, self.guild_id, board.key, now, period, **filters)

    async def order(self, *which, **filters):
        return await (await self.ranked_players(*which, **filters)).ids(0, 100)

    async def standing(self, person_id, *which, **filters):
        return await (await self.ranked_players(*which, **filters)).standing(person_id)

"""How long `/stats` and the recording of a match take on a large database.

python -m benchmarks.stats DATABASE

A new DATABASE gets a year's results, a million in all. One server has 100,000, among 5,000 people
and a regular who plays in every fourth match. The other 90 are copies of a small one.
"""

import argparse
import asyncio
from collections.abc import Awaitable, Callable
from contextlib import aclosing
from functools import partial
from pathlib import Path
from random import Random
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from time import perf_counter
from types import SimpleNamespace
from typing import Any

from cogs.members import MemberCache
from cogs.stats import card, leaderboard
from cogs.stats.query import StatsQuery, StatsRequest
from cogs.stats.spreadsheet import results_csv
from games.codenames.rules import CODENAMES
from games.codenames.tallies import TEAMS_BOARD
from games.duet.rules import DUET
from games.redblue.rules import REDBLUE
from games.taboo.rules import TABOO
from matches.clock import Clock
from storage.database import Database
from storage.leaderboard import latest_board, recent_matches
from storage.match_log import LogRow, MatchLog
from storage.results import moment, record, void
from storage.retention import expire
from storage.scorecard import Entrant, Period, PlayerResult, Scorecard

NOW, YEAR = 1_800_000_000, 365 * 24 * 60 * 60
MATCHES, SEATS, SMALL_SERVER, COPIES = 25_000, 4, 2, 89
BIG_SERVER, BIG_SERVER_PEOPLE, REGULAR = 1, 5_000, 10**18
RUNS = 100
_COPIES = f"WITH RECURSIVE copy(n) AS (SELECT 1 UNION SELECT n + 1 FROM copy WHERE n < {COPIES})"
_ANOTHER_PERSON = "person_id + sign(person_id) * n * 1000000"
_COPY_SCORECARD = f"""{_COPIES} INSERT INTO scorecards
    SELECT id + n, guild_id + n, -id - n, board, season, ended_at, thrown
    FROM scorecards, copy WHERE match_id = ?"""
_COPY_RESULTS = f"""{_COPIES} INSERT INTO results
    SELECT scorecard_id + n, slot, guild_id + n, board, {_ANOTHER_PERSON}, bot, name, side, role,
        won, score, tallies, highlight, merit
    FROM results, copy WHERE scorecard_id = (SELECT id FROM scorecards WHERE match_id = ?)"""
_COPY_STANDINGS = f"""{_COPIES} INSERT INTO standings
    SELECT guild_id + n, board, span, role, {_ANOTHER_PERSON}, bot, merit, standing
    FROM standings, copy WHERE guild_id = {SMALL_SERVER}"""

Job = Callable[[], Awaitable[object]]


def scorecard(guild_id: int, rng: Random) -> Scorecard:
    size = BIG_SERVER_PEOPLE if guild_id == BIG_SERVER else 30
    people = [REGULAR + guild_id * 10**6 + n for n in rng.sample(range(size), SEATS)]
    if guild_id == BIG_SERVER and rng.random() < 0.25:
        people[rng.randrange(SEATS)] = REGULAR
    results = [
        PlayerResult(
            Entrant(bot="local normal") if rng.random() < 0.1 else Entrant(person_id),
            *("Somebody", ("red", "blue")[seat // 2], TEAMS_BOARD.roles[seat % 2], seat < 2, 8),
            *({"clues": 5, "words_found": 8}, "ORBIT → MOON, RING", rng.randint(1, 4)),
        )
        for seat, person_id in enumerate(people)
    ]
    return Scorecard(TEAMS_BOARD, results)


async def fill(database: Database) -> None:
    rng = Random(0)
    async with database.transaction() as connection:
        for number in range(MATCHES):
            at = NOW - YEAR * (1 - number / MATCHES)
            for guild_id in (BIG_SERVER,) if number % 10 else (BIG_SERVER, SMALL_SERVER):
                ((match_id,),) = await connection.execute_fetchall(
                    "INSERT INTO matches (game, rules_version, guild_id, channel_id, host_id,"
                    " created_at, ended_at, messages) VALUES ('codenames', 1, ?, 1, 1, ?, ?, NULL)"
                    " RETURNING id",
                    (guild_id, at, at),
                )
                await record(connection, match_id, scorecard(guild_id, rng), at)
                if guild_id == SMALL_SERVER:
                    await connection.execute(_COPY_SCORECARD, (match_id,))
                    await connection.execute(_COPY_RESULTS, (match_id,))
    await expire(database, NOW)
    await database.run(_COPY_STANDINGS)


async def timed(job: Job) -> float:
    start = perf_counter()
    await job()
    return 1000 * (perf_counter() - start)


def report(label: str, times: list[float]) -> None:
    print(f"{label:42} median {median(times):5.1f} ms   p95 {quantiles(times, n=20)[-1]:5.1f} ms")


async def time_views(database: Database) -> None:
    """Whole screens, less the card's picture and the trip to Discord."""

    async def all_still_here(user_ids: list[int], **_: object) -> list[Any]:
        return [SimpleNamespace(id=who, display_name="Somebody") for who in user_ids]

    guild: Any = SimpleNamespace(id=BIG_SERVER, query_members=all_still_here)
    caller: Any = SimpleNamespace(id=REGULAR, display_name="Regular")
    games = {game.name: SimpleNamespace(game=game) for game in (CODENAMES, DUET, REDBLUE, TABOO)}
    bot: Any = SimpleNamespace(database=database, games=games)
    bare = StatsQuery(viewer=REGULAR, board=TEAMS_BOARD.key)

    async def show(query: StatsQuery) -> None:
        await latest_board(database, BIG_SERVER, [query.board], query.player or None)
        members = MemberCache(Clock()).lookup(guild, caller)
        request = StatsRequest(
            bot, BIG_SERVER, query, await moment(database, BIG_SERVER, NOW), members
        )
        if query.player:
            await card.render(request, listed=True, pictures=False)
        else:
            await leaderboard.render(request)

    views: dict[str, Job] = {
        "leaderboard": partial(show, bare),
        "leaderboard, last page": partial(show, bare.but(page=BIG_SERVER_PEOPLE)),
        "leaderboard, one role this month": partial(
            show, bare.but(role="spymaster", period=Period.MONTH)
        ),
        "bots": partial(show, bare.but(bots=1)),
        "the regular's card": partial(show, bare.but(player=REGULAR)),
        "recent matches": partial(recent_matches, database, BIG_SERVER, 0, 0, 11),
    }
    for label, view in views.items():
        report(label, [await timed(view) for _ in range(RUNS)])


async def time_recording(full: Database, empty: Database) -> int:
    """Turn about, so that both meet the same load. Returns the last match's id in `full`."""
    times: dict[Database, list[float]] = {empty: [], full: []}
    rng = Random(0)
    for _ in range(RUNS):
        results = scorecard(BIG_SERVER, rng)
        for database, own in times.items():
            log = MatchLog(database)
            row = await log.create("codenames", 1, BIG_SERVER, 1, 1)
            own.append(await timed(partial(log.conclude, row.id, LogRow(1, 0, "{}"), results, NOW)))
    report("recording a match, empty database", times[empty])
    report("recording a match, full database", times[full])
    return row.id


async def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("database", type=Path)
    path = parser.parse_args().database
    async with aclosing(await Database.open(path)) as database:
        if not await database.run("SELECT 1 FROM results LIMIT 1"):
            await fill(database)
        counts = await database.run("SELECT count(*), sum(guild_id = ?) FROM results", BIG_SERVER)
        print("{:,} results, {:,} in one server".format(*counts[0]))
        await time_views(database)
        with TemporaryDirectory(dir=path.parent) as folder:
            async with aclosing(await Database.open(Path(folder, "empty.db"))) as empty:
                last = await time_recording(database, empty)
        jobs: dict[str, Job] = {
            "exporting the big server": partial(results_csv, database, BIG_SERVER),
            "voiding one of its matches": partial(
                void, database, BIG_SERVER, last, TEAMS_BOARD, NOW
            ),
        }
        for label, job in jobs.items():
            print(f"{label:42} {await timed(job) / 1000:.1f} s")


if __name__ == "__main__":
    asyncio.run(main())

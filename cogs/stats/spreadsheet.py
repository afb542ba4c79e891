"""A server's results as CSV."""

import asyncio
import csv
from collections.abc import Iterable, Set
from datetime import UTC, datetime
from io import StringIO
from sqlite3 import Row

from cogs.stats.wording import recorded_name
from storage.cells import as_text
from storage.database import Database
from storage.personal_data import opted_out
from storage.results import in_order, result_of

COLUMNS = (
    *("match", "ended_utc", "season", "game", "player", "discord_id", "model", "level"),
    *("side", "role", "won", "score", "tallies"),
)


async def results_csv(database: Database, guild_id: int) -> bytes:
    """One row for each player in each match. The byte order mark tells Excel that it is UTF-8."""
    sheet, hidden = StringIO(), await opted_out(database)
    writer = csv.writer(sheet)
    writer.writerow(COLUMNS)
    async for rows in in_order(database, guild_id):
        await asyncio.to_thread(writer.writerows, (_cells(row, hidden) for row in rows))
    return sheet.getvalue().encode("utf-8-sig")


def _cells(row: Row, hidden: Set[int]) -> Iterable[object]:
    result = result_of(row)
    entrant = result.entrant
    is_named = entrant.person_id > 0 and entrant.person_id not in hidden
    return (
        row["match_id"],
        f"{datetime.fromtimestamp(row['ended_at'], UTC):%Y-%m-%d %H:%M:%S}",
        row["season"],
        row["board"],
        as_text(recorded_name(result, hidden)),
        entrant.person_id if is_named else "",
        as_text(entrant.model),
        entrant.level,
        result.side,
        result.role,
        int(result.won),
        result.score,
        " ".join(f"{name}:{amount}" for name, amount in sorted(result.tallies.items())),
    )

"""The daily board's rankings in words, for its ending, its morning post and `/stats`."""

from collections.abc import Callable, Sequence
from datetime import date
from typing import TypeVar

from cogs.members import MemberLookup
from storage.daily import DailyResult, Streak
from translations import day_and_month, tr

TOP = 10
RowT = TypeVar("RowT", DailyResult, Streak)


def title(day: int) -> str:
    when = day_and_month(date.fromordinal(day))
    return tr("Daily Codenames, {date}", date=when.replace(" ", "\u00a0"))


def summary(result: DailyResult) -> str:
    if not result.streak:
        return tr("lost", context="a daily board")
    turns = tr("{count} turn", "{count} turns", count=result.score)
    return f"{turns} · {_streak(result.streak)}" if result.streak > 1 else turns


async def result_lines(
    results: Sequence[DailyResult], members: MemberLookup, viewer: int = 0
) -> list[str]:
    return await _lines(results, members, viewer, lambda result: result.score, summary)


async def streak_lines(streaks: Sequence[Streak], members: MemberLookup, viewer: int) -> list[str]:
    return await _lines(
        streaks, members, viewer, lambda run: run.days, lambda run: _streak(run.days)
    )


def _streak(days: int) -> str:
    return tr("🔥 {count} day", "🔥 {count} days", count=days)


async def _lines(
    rows: Sequence[RowT],
    members: MemberLookup,
    viewer: int,
    figure: Callable[[RowT], int],
    describe: Callable[[RowT], str],
) -> list[str]:
    """The top rows and the viewer's, among those still in the server. Equals share a rank."""
    await members.check(row.person_id for row in rows)
    departed = members.departed - {viewer}
    present = [row for row in rows if row.person_id not in departed]
    ranks: dict[int, int] = {}
    lines = []
    for position, row in enumerate(present, start=1):
        rank = ranks.setdefault(figure(row), position)
        if position <= TOP or row.person_id == viewer:
            lines.append(f"**{rank}.** {members.label(row.person_id)} · {describe(row)}")
    if unlisted := len(present) - len(lines):
        lines.append(
            "-# " + tr("And {count} more player.", "And {count} more players.", count=unlisted)
        )
    return lines

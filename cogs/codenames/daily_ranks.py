"""The daily board's rankings in words, for its ending, its morning post and `/stats`."""

from collections.abc import Callable, Sequence
from datetime import date
from typing import TypeVar

from bot.text import count
from cogs.members import MemberLookup
from storage.daily import DailyResult, Streak

TOP = 10
RowT = TypeVar("RowT", DailyResult, Streak)


def title(day: int) -> str:
    when = date.fromordinal(day)
    return f"Daily Codenames, {when.day} {when:%B}"


def summary(result: DailyResult) -> str:
    if not result.streak:
        return "lost"
    streak = f" · 🔥 {result.streak} days" if result.streak > 1 else ""
    return count(result.score, "turn") + streak


async def result_lines(
    results: Sequence[DailyResult], members: MemberLookup, viewer: int = 0
) -> list[str]:
    return await _lines(results, members, viewer, lambda result: result.score, summary)


async def streak_lines(streaks: Sequence[Streak], members: MemberLookup, viewer: int) -> list[str]:
    return await _lines(
        streaks, members, viewer, lambda run: run.days, lambda run: f"🔥 {count(run.days, 'day')}"
    )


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
        lines.append(f"-# Not shown: {unlisted} more")
    return lines

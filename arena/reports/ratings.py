"""The table of ratings, for any game."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from statistics import fmean

from arena.reports.bradley_terry import MEAN, Contest, rate
from arena.reports.layout import ReportTable, Row, shown, table
from arena.results import GameResult, Side


def rating_rows(results: Sequence[GameResult]) -> list[Row]:
    boards = _boards(results)
    games = Counter(
        name for board in boards for contest in board if len(contest) > 1 for name in contest
    )
    return [
        {"name": name, "group": group, "compared": games[name], **interval.named("rating")}
        for name, group, interval in rate(boards)
    ]


def rating_table(rows: Sequence[Row], *, has_sides: bool) -> ReportTable:
    columns = {
        "Team": shown("name"),
        "Games" if has_sides else "Deals": shown("compared"),
        "Rating": shown("rating", ".0f"),
        "95% interval": _interval,
    }
    notes = [f"Bradley-Terry, with a mean of {MEAN}. A lead of 400 is odds of ten to one."]
    if not has_sides:
        notes.append("Of two teams with the same deal, the better score wins.")
    if rows[-1]["group"] != 1:
        columns["Group"] = shown("group")
        notes.append("No game links the groups, so ratings compare only within one.")
    return table("Ratings", rows, columns, " ".join(notes))


def _interval(row: Row) -> str:
    low, high = row["rating_low"], row["rating_high"]
    if high is None:
        return f"{low:.0f} or more"
    return f"{high:.0f} or less" if low is None else f"{low:.0f} to {high:.0f}"


def _boards(results: Sequence[GameResult]) -> list[list[Contest]]:
    """A game between two teams is a contest, and so is a deal that teams each play alone."""
    by_board = defaultdict(list)
    for result in results:
        by_board[result.board].append(result)
    if results[0].kind == "codenames":
        return [
            [{side.team: side.won for side in result.sides} for result in games]
            for games in by_board.values()
        ]
    return [[_deal(games)] for games in by_board.values()]


def _deal(games: Sequence[GameResult]) -> Contest:
    """Merged runs may have played one deal more than once."""
    scores = defaultdict(list)
    for result in games:
        scores[result.sides[0].team].append(_merit(result, result.sides[0]))
    return {name: fmean(own) for name, own in scores.items()}


def _merit(result: GameResult, side: Side) -> float:
    return -side.score if result.kind == "solo" else side.score

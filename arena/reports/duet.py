"""Duet's report."""

from collections import Counter
from collections.abc import Sequence

from arena.reports.codenames import clue_table, clue_work, record
from arena.reports.figures import Observation, average, mean, standings
from arena.reports.layout import (
    Entry,
    Report,
    Row,
    by_team,
    expense_table,
    expenses,
    interval,
    ranges,
    shown,
    table,
    verdict,
)
from arena.results import ASSASSIN, FORFEIT, GameResult
from games.duet.setup import AGENTS, USUAL_TURNS

_MOST_POINTS = AGENTS + USUAL_TURNS
_LOSSES = {
    ASSASSIN: "Lost to an assassin",
    "bystander": "Lost in sudden death",
    FORFEIT: "Forfeits",
}


def duet_report(results: Sequence[GameResult]) -> Report:
    entries = by_team(results)
    order = standings(
        {name: [Observation(r.board, s.score) for r, s in own] for name, own in entries.items()}
    )
    teams = [_team(name, entries[name], standing) for name, standing in order.items()]
    scores = {
        "Pair": shown("name"),
        "Games": shown("games"),
        "Score": shown("score", ".2f"),
        "95% interval": interval("score", ".1f"),
        "Agents found": shown("agents_found", ".1f"),
        "Standing": shown("standing"),
    }
    endings = {
        "Pair": shown("name"),
        "Won": shown("win_rate", ".1%"),
        "95% interval": interval("win_rate", ".0%"),
        **{
            heading: shown(f"losses_by_{ending}")
            for ending, heading in _LOSSES.items()
            if ending != FORFEIT or any(row["losses_by_forfeit"] for row in teams)
        },
    }
    note = f"A point for each of the {AGENTS} agents, and in a win for each turn to spare."
    report = Report("Codenames Duet", {"teams": teams}, list(verdict(teams)))
    report.parts += [
        ranges("Mean score, with its 95% interval", teams, "score", _MOST_POINTS, ".1f"),
        table("Scores", teams, scores, note),
        table("How games ended", teams, endings),
        clue_table(teams),
        *expense_table(teams),
    ]
    return report


def _team(name: str, entries: Sequence[Entry], standing: str) -> Row:
    endings = Counter(result.ending for result, _ in entries)
    return {
        "name": name,
        **record(entries),
        **mean([side.score for _, side in entries], most=_MOST_POINTS).named("score"),
        "agents_found": average(side.found for _, side in entries),
        "standing": standing,
        **{f"losses_by_{ending}": endings[ending] for ending in _LOSSES},
        **clue_work(entries),
        **expenses(entries),
    }

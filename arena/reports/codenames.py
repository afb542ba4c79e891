"""Codenames' reports: team against team, and solo."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from arena.reports import figures
from arena.reports.figures import Observation, average, proportion, ratio, standings, total
from arena.reports.layout import (
    UNKNOWN,
    Entry,
    Report,
    ReportTable,
    Row,
    by_team,
    expense_table,
    expenses,
    figure,
    interval,
    ranges,
    shown,
    table,
    verdict,
)
from arena.results import ASSASSIN, CARDS, FORFEIT, GameResult
from games.codenames.moves import SOLO_LOSS_SCORE
from games.codenames.setup import RED, TEAMS

_RECORD = {
    "Games": shown("games"),
    "Wins": shown("wins"),
    "Win rate": shown("win_rate", ".2%"),
    "95% interval": interval("win_rate", ".0%"),
}


def teams_report(results: Sequence[GameResult]) -> Report:
    entries = by_team(results)
    order = standings({name: _wins(own) for name, own in entries.items()})
    teams = [
        _team(name, entries[name], standing) | _by_side(entries[name])
        for name, standing in order.items()
    ]
    meetings, roles = _head_to_head(results), _roles(results)
    report = Report("Codenames", {"teams": teams, "head_to_head": meetings, "roles": roles})
    wins = {"Team": shown("name"), **_RECORD}
    if len(meetings) == math.perm(len(teams), 2):
        report.findings += verdict(teams)
        wins["Standing"] = shown("standing")
    else:
        report.findings.append("Not every team has met every other, so go by the ratings.")
    report.findings.append(_colour_finding(results))
    sides = {
        heading: cell
        for colour in TEAMS
        for heading, cell in (
            (f"Games as {colour}", shown(f"{colour}_games")),
            (f"Won as {colour}", shown(f"{colour}_win_rate", ".1%")),
            (f"{colour.title()} 95%", interval(f"{colour}_win_rate", ".0%")),
        )
    }
    report.parts += [
        ranges("Win rate, with its 95% interval", teams, "win_rate", 1, ".0%"),
        table("Wins", teams, wins),
        table("By side", teams, {"Team": shown("name"), **sides}),
        _endings(teams, ("wins", "losses")),
        clue_table(teams),
        *_matrix(list(order), meetings),
    ]
    if roles:
        columns = {"Model": shown("name"), "Role": shown("role"), **_RECORD}
        report.parts.append(table("By role", roles, columns, "Over all of a model's partners."))
    report.parts += expense_table(teams)
    return report


def solo_report(results: Sequence[GameResult]) -> Report:
    entries = by_team(results)
    # The fewer turns, the better.
    order = standings(
        {name: [Observation(r.board, -s.score) for r, s in own] for name, own in entries.items()}
    )
    teams = []
    for name, standing in order.items():
        score = figures.mean([side.score for _, side in entries[name]], 1, SOLO_LOSS_SCORE)
        teams.append(_team(name, entries[name], standing) | score.named("solo_score"))
    columns = {
        "Team": shown("name"),
        "Games": shown("games"),
        "Score": shown("solo_score", ".2f"),
        "95% interval": interval("solo_score", ".1f"),
        "Cleared": shown("win_rate", ".1%"),
        "Standing": shown("standing"),
    }
    note = f"The score is the turns taken, or {SOLO_LOSS_SCORE} for a loss. Lower is better."
    report = Report("Codenames solo", {"teams": teams}, list(verdict(teams)))
    report.parts += [
        ranges("Mean score, with its 95% interval", teams, "solo_score", SOLO_LOSS_SCORE, ".1f"),
        table("Solo score", teams, columns, note),
        _endings(teams, ("losses",)),
        clue_table(teams),
        *expense_table(teams),
    ]
    return report


def _wins(entries: Sequence[Entry]) -> list[Observation]:
    return [Observation(result.board, side.won) for result, side in entries]


def record(entries: Sequence[Entry], prefix: str = "") -> Row:
    wins = sum(side.won for _, side in entries)
    rate = proportion(wins, len(entries)).named(f"{prefix}win_rate")
    return {f"{prefix}games": len(entries), f"{prefix}wins": wins, **rate}


def _by_side(entries: Sequence[Entry]) -> Row:
    row: Row = {}
    for colour in TEAMS:
        row |= record([entry for entry in entries if entry[1].colour == colour], f"{colour}_")
    return row


def _team(name: str, entries: Sequence[Entry], standing: str) -> Row:
    endings = Counter((side.won, result.ending) for result, side in entries)
    return {
        "name": name,
        **record(entries),
        "standing": standing,
        **{
            f"{outcome}_by_{ending}": endings[won, ending]
            for outcome, won in (("wins", True), ("losses", False))
            for ending in (CARDS, ASSASSIN, FORFEIT)
        },
        **clue_work(entries),
        **expenses(entries),
    }


def clue_work(entries: Sequence[Entry]) -> Row:
    sides = [side for _, side in entries]
    clues = total(side.turns for side in sides)
    return {
        "mean_clue_number": ratio(total(side.clue_numbers for side in sides), clues),
        "correct_per_clue": ratio(total(side.hits for side in sides), clues),
        # The Showdown's averages: each game weighs the same, and one with no clue counts as 0.
        "mean_clue_number_by_game": average(_per_turn(s.clue_numbers, s.turns) for s in sides),
        "correct_per_clue_by_game": average(_per_turn(s.hits, s.turns) for s in sides),
        "illegal_clues": total(side.illegal_clues for side in sides),
        "turns_per_game": ratio(clues, len(sides)),
    }


def _per_turn(amount: float | None, turns: int | None) -> float | None:
    return 0 if turns == 0 else ratio(amount, turns)


def _endings(teams: Sequence[Row], outcomes: Sequence[str]) -> ReportTable:
    columns = {"Team": shown("name")}
    for outcome in outcomes:
        for ending in (CARDS, ASSASSIN, FORFEIT):
            if ending != FORFEIT or any(row[f"{outcome}_by_{ending}"] for row in teams):
                columns[f"{outcome.title()} by {ending}"] = shown(f"{outcome}_by_{ending}")
    return table("How games ended", teams, columns)


def clue_table(teams: Sequence[Row]) -> ReportTable:
    columns = {
        "Team": shown("name"),
        "Mean clue number": shown("mean_clue_number", ".2f"),
        "Correct per clue": shown("correct_per_clue", ".2f"),
        "Illegal clues": shown("illegal_clues"),
        "Turns a game": shown("turns_per_game", ".2f"),
    }
    return table("Clues and guesses", teams, columns)


def _head_to_head(results: Sequence[GameResult]) -> list[Row]:
    meetings = defaultdict(list)
    for result in results:
        for side, opponent in (result.sides, result.sides[::-1]):
            if side.team != opponent.team:
                meetings[side.team, opponent.team].append((result, side))
    return [
        {"name": name, "opponent": opponent, **record(entries)}
        for (name, opponent), entries in sorted(meetings.items(), key=lambda item: item[0])
    ]


def _matrix(names: Sequence[str], meetings: Sequence[Row]) -> Iterator[ReportTable]:
    found = {(row["name"], row["opponent"]): row for row in meetings}
    rows, shares = [], []
    for number, name in enumerate(names, start=1):
        met = [found.get((name, opponent)) for opponent in names]
        scores = (_wins_and_losses(row) if row else UNKNOWN for row in met)
        rows.append([f"({number}) {name}", *scores])
        shares.append([None, *(figure(row, "win_rate") if row else None for row in met)])
    if meetings:
        headings = ["Team", *(f"({number + 1})" for number in range(len(names)))]
        yield ReportTable("Head to head", headings, rows, "The row's wins and losses.", shares)


def _wins_and_losses(row: Row) -> str:
    games, wins = figure(row, "games") or 0, figure(row, "wins") or 0
    return f"{wins}–{games - wins}"


def _roles(results: Sequence[GameResult]) -> list[Row]:
    """Each model's record by role. It is empty unless a team mixes models."""
    entries = [entry for own in by_team(results).values() for entry in own]
    if all(len(set(side.models)) <= 1 for _, side in entries):
        return []
    roles = defaultdict(list)
    for result, side in entries:
        roles["spymaster", side.models[0]].append((result, side))
        for model in dict.fromkeys(side.models[1:]):
            roles["operative", model].append((result, side))
    rows: list[Row] = [
        {"name": model, "role": role, **record(own)} for (role, model), own in roles.items()
    ]
    return sorted(rows, key=lambda row: (row["role"], row["win_rate"]), reverse=True)


def _colour_finding(results: Sequence[GameResult]) -> str:
    red, blue = ([(result, result.sides[position]) for result in results] for position in (0, 1))
    reds = record(red)
    noise = "more than noise" if figures.differ(_wins(red), _wins(blue)) else "within noise"
    return (
        f"{RED.title()} won {reds['wins']:,} of {reds['games']:,} ({reds['win_rate']:.0%}): "
        f"the gap between the sides is {noise}."
    )

"""Taboo's report."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from arena.reports.figures import Observation, mean, ratio, standings
from arena.reports.layout import (
    Report,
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
from arena.results import CardPlayed, GameResult
from games.taboo.actions import Result as CardResult

_RESULTS = {
    "solved": CardResult.GUESSED,
    "buzzed": CardResult.BUZZED,
    "skipped": CardResult.SKIPPED,
    "timed_out": CardResult.TIMED_OUT,
}
_CARD_COLUMNS = {
    "Cards": shown("cards"),
    **{key.replace("_", " ").capitalize(): shown(key) for key in _RESULTS},
    "Clues a card": shown("clues_per_card", ".2f"),
    "Guesses a card": shown("guesses_per_card", ".2f"),
}


def taboo_report(results: Sequence[GameResult]) -> Report:
    entries = by_team(results)
    order = standings(
        {name: [Observation(r.board, s.score) for r, s in own] for name, own in entries.items()}
    )
    teams: list[Row] = [
        {
            "name": name,
            "games": len(entries[name]),
            **mean([side.score for _, side in entries[name]]).named("solved_per_game"),
            "standing": standing,
            **_cards([card for _, side in entries[name] for card in side.cards]),
            **expenses(entries[name]),
        }
        for name, standing in order.items()
    ]
    cluers = _cluers(results)
    columns = {
        "Team": shown("name"),
        "Games": shown("games"),
        "Solved a game": shown("solved_per_game", ".1f"),
        "95% interval": interval("solved_per_game", ".1f"),
        "Standing": shown("standing"),
    }
    keys = ("solved_per_game_high", "solved_per_game")
    most = max(1, *(figure(row, key) or 0 for row in teams for key in keys))
    note = "Buzzed includes cards for which a model had no clue that would pass the buzzer."
    report = Report("Taboo", {"teams": teams, "cluers": cluers}, list(verdict(teams)))
    report.parts += [
        ranges("Cards solved a game, with the 95% interval", teams, "solved_per_game", most, ".1f"),
        table("Scores", teams, columns),
        table("Cards", teams, {"Team": shown("name"), **_CARD_COLUMNS}, note),
    ]
    if any(len(set(result.sides[0].models)) > 1 for result in results):
        report.parts.append(table("By cluer", cluers, {"Model": shown("name"), **_CARD_COLUMNS}))
    report.parts += expense_table(teams)
    return report


def _cluers(results: Sequence[GameResult]) -> list[Row]:
    cards = defaultdict(list)
    for result in results:
        for card in result.sides[0].cards:
            cards[card.cluer].append(card)
    return [{"name": model, **_cards(own)} for model, own in cards.items()]


def _cards(cards: Sequence[CardPlayed]) -> Row:
    counts = Counter(card.result for card in cards)
    return {
        "cards": len(cards),
        **{key: counts[result] for key, result in _RESULTS.items()},
        "clues_per_card": ratio(sum(card.clues for card in cards), len(cards)),
        "guesses_per_card": ratio(sum(card.guesses for card in cards), len(cards)),
    }

"""The listener model's second opinion on a language model's clue."""

from pathlib import Path

from games.codenames.actions import GiveClue
from games.codenames.view import CodenamesView
from players.local import LANGUAGES


def veto(view: CodenamesView, clue: GiveClue, models_dir: Path | None = None) -> str:
    """Why a person would take the clue for the assassin or an opposing agent, or nothing."""
    if view.language not in LANGUAGES:
        return ""
    from games.codenames.setup import Card, other
    from players.local.listener import load_listener

    chance = load_listener(view.language, models_dir).probabilities(clue.word, view.uncovered)
    likeliest = sorted(chance, key=chance.__getitem__, reverse=True)[: clue.number]
    for card, label in ((Card.ASSASSIN, "the assassin"), (Card(other(view.team)), "theirs")):
        for word in view.hidden(card):
            if word in likeliest and chance[word] > 0.15:
                return f"It points at {word.upper()}, which is {label}."
    return ""

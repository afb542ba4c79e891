"""Checks a language model's clue against the built-in listener, and rejects a dangerous one."""

import math
from pathlib import Path
from typing import NamedTuple

from games.codenames.actions import GiveClue
from games.codenames.setup import CardKind, other
from games.codenames.view import CodenamesView
from players.local import LANGUAGES


class Danger(NamedTuple):
    """The thresholds at which a wrong word is too tempting, in the listener's log-odds."""

    label: str
    least_pull: float
    """Below this the listener sees no link, as with a clue that it does not know."""
    lead: float
    """How far the last word that the team needs must be ahead of the wrong word."""
    plain_pull: float = math.inf
    """Above this the link is too plain to risk, whatever the lead."""

    def bar(self, weakest: float) -> float:
        """The most pull allowed beside the weakest of the words that the team needs."""
        return max(self.least_pull, min(weakest - self.lead, self.plain_pull))


ASSASSIN = Danger("the assassin", least_pull=-2.6, lead=2, plain_pull=0)
OPPONENT = Danger("an opposing agent", least_pull=-1.5, lead=-1.2)


def veto(view: CodenamesView, clue: GiveClue, models_dir: Path | None = None) -> str:
    """Why a person would take the clue for the assassin or an opposing agent, or nothing."""
    if view.language not in LANGUAGES:
        return ""
    from players.local.listener import load_listener

    pulls = load_listener(view.language, models_dir).pull(clue.word, view.uncovered)
    pull = dict(zip(view.uncovered, pulls.tolist(), strict=True))
    own = sorted((pull[word] for word in view.hidden(CardKind(view.team))), reverse=True)
    weakest = own[: clue.number or 1][-1]
    for card, danger in ((CardKind.ASSASSIN, ASSASSIN), (CardKind(other(view.team)), OPPONENT)):
        word = max(view.hidden(card), key=pull.__getitem__, default=None)
        if word and pull[word] > danger.bar(weakest):
            return f"It also points at {word.upper()}, {danger.label}."
    return ""

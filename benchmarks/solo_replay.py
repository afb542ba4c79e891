"""An outside check of card and turn resolution: replay published solo games through the rules.

python -m benchmarks.solo_replay llm_solo_games.jsonl
"""

import argparse
import json
import sys
from pathlib import Path
from typing import Any

from games.codenames.actions import MAX_NUMBER, GiveClue, GuessWord, Pass
from games.codenames.rules import CODENAMES
from games.codenames.setup import (
    OPERATIVE,
    RED,
    SPYMASTER,
    TEAM_CARDS,
    CodenamesOptions,
    CodenamesSetup,
)
from games.codenames.view import GridStage
from games.core import Refused
from games.seats import Bot, Seat

GIVER, GUESSER = Seat(RED, SPYMASTER), Seat(RED, OPERATIVE)
GROUPS = dict(zip(("own", "opponent", "neutral", "assassin"), TEAM_CARDS, strict=True))


def disagreement(game: dict[str, Any]) -> str | None:
    """How our rules differ from the record. Clues are taken as given, without the referee."""
    key = {word: card for group, card in GROUPS.items() for word in game[group]}
    state = CODENAMES.begin(
        CodenamesSetup(language="en", first=RED, key=key),
        CodenamesOptions(mode="solo"),
        {GIVER: Bot(name="Hoot"), GUESSER: Bot(name="Pip")},
    )
    for number, turn in enumerate(game["turns"], start=1):
        clue = GiveClue(word=turn["clue"], number=min(turn["number"], MAX_NUMBER))
        moves = [(GIVER, clue), *((GUESSER, GuessWord(word=word)) for word in turn["guesses"])]
        for seat, action in moves:
            if state.outcome or seat not in CODENAMES.due(state):
                return f"turn {number} goes on after our rules have ended it"
            try:
                state, _ = CODENAMES.apply(state, seat, action)
            except Refused as refusal:
                return f"turn {number}: {refusal}"
        if state.stage is GridStage.GUESS and not state.outcome:
            state, _ = CODENAMES.apply(state, GUESSER, Pass())
    if state.outcome is None:
        return "our rules have not ended the game"
    expected = len(game["turns"]) if game["won"] else 25
    agrees = (RED in state.outcome.winners, state.outcome.scores[RED]) == (game["won"], expected)
    return None if agrees else "the result differs"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", type=Path)
    lines = parser.parse_args().games.read_text(encoding="utf-8").splitlines()
    found = {n: why for n, line in enumerate(lines, 1) if (why := disagreement(json.loads(line)))}
    for number, why in found.items():
        print(f"game {number}: {why}")
    print(f"{len(lines) - len(found)} of {len(lines)} games resolve as recorded")
    sys.exit(bool(found))


if __name__ == "__main__":
    main()

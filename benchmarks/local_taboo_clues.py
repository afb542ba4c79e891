"""The built-in cluer's cards, played in lockstep with a guesser who sees only the clues.

    python -m benchmarks.local_taboo_clues start STATE --deck 100 --unseen CARDS
    python -m benchmarks.local_taboo_clues guess STATE < answers    # until it prints "All done."
    python -m benchmarks.local_taboo_clues report STATE

`start` and `guess` print each open card's clues so far. An answer is one line such as "7: river".
CARDS has lines of "target: taboo, taboo". STATE holds the targets: the guesser must not read it.
"""

import argparse
import sys
from itertools import chain
from pathlib import Path
from random import Random

from pydantic import BaseModel, TypeAdapter

from games.taboo.buzzer import buzz
from games.taboo.cards import Card, load_deck
from games.taboo.judge import judge
from players.local.taboo import TabooSense

CLUES = 3


class Play(BaseModel):
    """One card, with the clues and guesses so far."""

    group: str
    language: str
    card: Card
    clues: list[str] = []
    guesses: list[str] = []
    buzzes: int = 0
    """Clues that the cluer offered and the buzzer would have caught."""

    @property
    def solved(self) -> bool:
        return any(judge(guess, self.card.target, self.language).correct for guess in self.guesses)

    @property
    def over(self) -> bool:
        return self.solved or len(self.guesses) == CLUES

    def give_clue(self) -> None:
        card = self.card
        own = TabooSense(None, self.language).clues(
            card.target, card.taboo, self.clues, self.guesses
        )
        for clue in chain(card.hints[len(self.clues) :], own):
            if not buzz(clue, card.target, card.taboo, self.language):
                self.clues.append(clue)
                return
            self.buzzes += 1


PLAYS = TypeAdapter(list[Play])


def start(arguments: argparse.Namespace) -> list[Play]:
    rng, language = Random(arguments.seed), arguments.language
    dealt = rng.sample(load_deck(language), arguments.deck + arguments.bare)
    groups = {
        "built-in": dealt[: arguments.deck],
        "built-in, without hints": [
            Card(target=card.target, taboo=card.taboo) for card in dealt[arguments.deck :]
        ],
        "unseen": read_cards(arguments.unseen) if arguments.unseen else [],
    }
    plays = [
        Play(group=group, language=language, card=card)
        for group, cards in groups.items()
        for card in cards
    ]
    rng.shuffle(plays)
    for play in plays:
        play.give_clue()
    return plays


def read_cards(path: Path) -> list[Card]:
    lines = (line.split(": ") for line in path.read_text(encoding="utf-8").splitlines())
    return [Card(target=target, taboo=tuple(taboo.split(", "))) for target, taboo in lines]


def guess(plays: list[Play], text: str) -> None:
    """Play one guess on every open card, or none at all if any is missing."""
    lines = (line.partition(":") for line in text.splitlines())
    answers = {label.strip(): said.strip() for label, _, said in lines}
    waiting = {str(number): play for number, play in enumerate(plays) if not play.over}
    if missing := [label for label in waiting if not answers.get(label)]:
        sys.exit(f"Nothing was played: no guess for {', '.join(missing)}.")
    for label, play in waiting.items():
        play.guesses.append(answers[label])
        if not play.over:
            play.give_clue()


def questions(plays: list[Play]) -> str:
    lines = [
        f"{number}: {' / '.join(play.clues)}"
        + (f" (wrong: {', '.join(play.guesses)})" if play.guesses else "")
        for number, play in enumerate(plays)
        if not play.over
    ]
    return "\n".join(lines) or "All done."


def report(plays: list[Play]) -> str:
    lines = [
        f"{play.card.target.upper()}: {' / '.join(play.clues)} (guessed {', '.join(play.guesses)})"
        for play in plays
        if not play.solved
    ]
    for group in sorted({play.group for play in plays}):
        own = [play for play in plays if play.group == group]
        within = [
            sum(play.solved and len(play.guesses) <= clues for play in own)
            for clues in range(1, CLUES + 1)
        ]
        buzzes = sum(play.buzzes for play in own)
        lines.append(f"{group}: of {len(own)}, solved by each clue {within}; {buzzes} buzzes")
    return "\n".join(lines)


def main() -> None:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("step", choices=("start", "show", "guess", "report"))
    parser.add_argument("state", type=Path)
    parser.add_argument("--deck", type=int, default=100, help="built-in cards")
    parser.add_argument("--bare", type=int, default=0, help="built-in cards without their hints")
    parser.add_argument("--unseen", type=Path)
    parser.add_argument("--language", default="en")
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    step, state = arguments.step, arguments.state
    plays = start(arguments) if step == "start" else PLAYS.validate_json(state.read_bytes())
    if step == "guess":
        guess(plays, sys.stdin.read())
    state.write_bytes(PLAYS.dump_json(plays))
    print(report(plays) if step == "report" else questions(plays))


if __name__ == "__main__":
    main()

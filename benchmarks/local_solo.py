"""The built-in spymaster's solo games, played in lockstep with a guesser who never sees the key.

    python -m benchmarks.local_solo start STATE --boards llm_solo_games.jsonl
    python -m benchmarks.local_solo start STATE --outside --ask     # or on words outside the pack
    python -m benchmarks.local_solo guess STATE < answers     # until it prints "All done."
    python -m benchmarks.local_solo report STATE

`start` and `guess` print each unfinished game's clue, number and uncovered words. An answer is a
line such as "7: bank, river". STATE holds the keys, so the guesser must not read it.
"""

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path
from random import Random
from statistics import fmean, stdev

from pydantic import BaseModel, TypeAdapter

from benchmarks.local_data import read_lines
from games.codenames.moves import SOLO_LOSS_SCORE
from games.core import Level
from games.packs import load_pack
from games.wordforms import lexicon
from players.codenames.builtin.clues import Position, best_clue
from players.local.clue_book import load_clue_book
from players.local.glossary import Glossary, load_glossary
from players.local.listener import load_listener

KINDS = {"own": 9, "opponent": 8, "neutral": 7, "assassin": 1}


class Turn(BaseModel):
    """One clue of a solo game, and its guesses."""

    board: list[str]
    clue: str
    targets: tuple[str, ...]
    answer: list[str] = []
    """All that the guesser offered; `guesses` ends at the first miss."""
    guesses: list[str] = []


class Game(BaseModel):
    """A solo game, as it is saved between rounds of guessing."""

    key: dict[str, str]
    language: str
    level: Level
    solo: bool
    turns: list[Turn] = []

    def left(self, kind: str) -> list[str]:
        covered = {word for turn in self.turns for word in turn.guesses}
        return [word for word, card in self.key.items() if card == kind and word not in covered]

    @property
    def lost(self) -> bool:
        return not self.left("assassin") or not self.left("opponent")

    @property
    def over(self) -> bool:
        return self.lost or not self.left("own")

    def give_clue(self) -> None:
        own, opponent, neutral, assassin = map(self.left, KINDS)
        used = [turn.clue for turn in self.turns]
        position = Position(own, opponent, neutral, assassin, used, self.solo)
        rng = Random(repr(position))
        clue = best_clue(load_listener(self.language), position, self.level, rng)
        board = rng.sample(position.board, len(position.board))
        self.turns.append(Turn(board=board, clue=clue.word, targets=clue.targets))

    def take(self, answer: list[str]) -> None:
        turn = self.turns[-1]
        turn.answer = answer
        for word in answer:
            turn.guesses.append(word)
            if self.key[word] != "own" or self.over:
                break
        if not self.over:
            self.give_clue()


GAMES = TypeAdapter(list[Game])


def ordinary_words(language: str, pack: Sequence[str]) -> tuple[str, ...]:
    """Everyday nouns that are not in the pack, and mostly name things."""
    glossary, book = load_glossary(language), load_clue_book(language)
    taken = set(pack)
    return tuple(
        word
        for word, (frequency, _, concreteness, _), (noun, *_) in zip(
            glossary.words, glossary.traits, glossary.parts, strict=False
        )
        if frequency >= 3.3 and concreteness >= 0.3 and noun >= 0.6 and word not in taken
        if not _is_name(glossary, word)
        if word.isalpha() and not lexicon(language).lemmas(word) and book.clues(word)
    )


def _is_name(glossary: Glossary, word: str) -> bool:
    """Roughly: a name's definitions and synonyms have other names in them."""
    return not all(
        " ".join(glossary.gloss(sense)).islower()
        for sense in glossary.senses(glossary.entries[word])
    )


def start(arguments: argparse.Namespace) -> list[Game]:
    cards = [kind for kind, count in KINDS.items() for _ in range(count)]
    numbers = range(arguments.skip, arguments.skip + arguments.games)
    if arguments.boards:
        played = (
            [w for kind in KINDS for w in line[kind]] for line in read_lines(arguments.boards)
        )
        distinct = list({frozenset(board): board for board in played}.values())
        boards = [distinct[number] for number in numbers]
    else:
        pack = load_pack(arguments.language).words
        pack = ordinary_words(arguments.language, pack) if arguments.outside else pack
        boards = [Random(number).sample(pack, len(cards)) for number in numbers]
    keys = (dict(zip(board, cards, strict=True)) for board in boards)
    settings = {"language": arguments.language, "level": arguments.level, "solo": not arguments.ask}
    games = [Game(key=key, **settings) for key in keys]
    for game in games:
        game.give_clue()
    return games


def guess(games: list[Game], text: str) -> None:
    """Play one answer in every unfinished game, or none at all if any is faulty."""
    answers = {}
    for line in filter(str.strip, text.lower().splitlines()):
        label, _, words = line.partition(":")
        answers[label.strip()] = [word.strip() for word in words.split(",")]
    playing = {str(number): game for number, game in enumerate(games) if not game.over}
    for label, game in playing.items():
        answer, turn = answers.get(label, []), game.turns[-1]
        if not 1 <= len(answer) == len(set(answer) & set(turn.board)) <= len(turn.targets):
            sys.exit(f"Nothing was played: {label} needs 1 to {len(turn.targets)} of its words.")
    for label, game in playing.items():
        game.take(answers[label])


def questions(games: list[Game]) -> str:
    turns = {number: game.turns[-1] for number, game in enumerate(games) if not game.over}
    lines = [
        f"{number}: {turn.clue.upper()} {len(turn.targets)} | {', '.join(turn.board)}"
        for number, turn in turns.items()
    ]
    return "\n".join(lines) or "All done."


def report(games: list[Game]) -> str:
    lines = [
        f"{turn.clue.upper()} for {', '.join(turn.targets)}: guessed {', '.join(turn.guesses)}"
        f" ({game.key[turn.guesses[-1]]})"
        for game in games
        for turn in game.turns
        if turn.guesses and game.key[turn.guesses[-1]] != "own"
    ]
    scores = [SOLO_LOSS_SCORE if game.lost else len(game.turns) for game in games]
    found = sum(KINDS["own"] - len(game.left("own")) for game in games)
    turns = sum(len(game.turns) for game in games)
    summary = (
        f"{sum(game.over for game in games)} of {len(games)} games over:"
        f" score {fmean(scores):.2f} ± {stdev(scores) / len(scores) ** 0.5:.2f},"
        f" {found / turns:.2f} own words per turn, {sum(game.lost for game in games)} lost,"
        f" {len(lines)} misses in {turns} turns"
    )
    return "\n".join([*lines, summary])


def main() -> None:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("step", choices=("start", "show", "guess", "report"))
    parser.add_argument("state", type=Path)
    parser.add_argument("--boards", type=Path, help="without it, boards are dealt from the pack")
    parser.add_argument("--outside", action="store_true", help="deal words that the pack lacks")
    parser.add_argument("--games", type=int, default=50)
    parser.add_argument("--skip", type=int, default=0, help="boards to leave out at the start")
    parser.add_argument("--language", default="en")
    parser.add_argument("--level", type=Level, default=Level.NORMAL)
    parser.add_argument(
        "--ask", action="store_true", help="weigh risks as `gamenight ask` does: as in a team game"
    )
    arguments = parser.parse_args()
    state: Path = arguments.state
    games = (
        start(arguments) if arguments.step == "start" else GAMES.validate_json(state.read_bytes())
    )
    if arguments.step == "guess":
        guess(games, sys.stdin.read())
    state.write_bytes(GAMES.dump_json(games))
    print(report(games) if arguments.step == "report" else questions(games))


if __name__ == "__main__":
    main()

"""How often the veto catches a dangerous clue, and how often it rejects a good one.

    python -m benchmarks.llm_veto PATH/llm_solo_games.jsonl

The veto's thresholds were chosen on the `tuning` half of the boards.
"""

import argparse
import asyncio
import json
from collections import defaultdict
from collections.abc import Iterator
from contextlib import aclosing
from dataclasses import dataclass
from itertools import pairwise, product
from pathlib import Path
from typing import Any

from games.codenames.actions import MAX_NUMBER, GiveClue
from games.codenames.rules import CODENAMES
from games.codenames.setup import RED, SPYMASTER, CardKind, CodenamesOptions, CodenamesSetup
from games.codenames.view import CodenamesView
from games.seats import Seat
from players.codenames.model.veto import veto
from players.codenames.player import CodenamesPlayer
from players.llm.failures import ModelFailure
from players.playbook import Playbook
from players.roster import Roster
from players.settings import PlayerSettings
from simulators.loopback_provider import UNPRICED, loopback
from storage.database import Database
from storage.usage import Usage

CARDS = {
    "own": CardKind.RED,
    "opponent": CardKind.BLUE,
    "neutral": CardKind.BYSTANDER,
    "assassin": CardKind.ASSASSIN,
}
PLACES = {"first": 0, "last": -1}
"""Among a clue's words, in the order in which they were guessed."""
Rates = defaultdict[str, list[bool]]


@dataclass(frozen=True)
class PlayedClue:
    """A clue from a recorded game, with its board and result."""

    key: dict[str, CardKind]
    """The words that were uncovered."""
    word: str
    number: int
    guesses: list[str]

    @property
    def result(self) -> str:
        last = self.key[self.guesses[-1]]
        found = sum(self.key[guess] is CardKind.RED for guess in self.guesses)
        if found >= self.number:
            return "good"
        return {CardKind.RED: "passed early", CardKind.BLUE: "opponent"}.get(last, last.value)

    @property
    def clue(self) -> GiveClue:
        return GiveClue(word=self.word, number=min(self.number, MAX_NUMBER))

    @property
    def targets(self) -> list[str]:
        return self.guesses[: self.number]


def replay(game: dict[str, Any]) -> Iterator[PlayedClue]:
    key = {word: card for field, card in CARDS.items() for word in game[field]}
    for turn in game["turns"]:
        guesses = [word for word in turn["guesses"] if word in key]
        if guesses and turn["number"] > 0:
            yield PlayedClue(key, turn["clue"], turn["number"], guesses)
        key = {word: card for word, card in key.items() if word not in guesses}


def view_of(key: dict[str, CardKind]) -> CodenamesView:
    state = CODENAMES.begin(
        CodenamesSetup(language="en", first=RED, key=key), CodenamesOptions(), {}
    )
    return CODENAMES.view(state, Seat(RED, SPYMASTER))


def load(path: Path, half: str) -> list[list[PlayedClue]]:
    games = [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]
    boards = sorted({tuple(sorted(game["own"])) for game in games})
    chosen = set(boards[half == "checking" :: 2])
    return [list(replay(game)) for game in games if tuple(sorted(game["own"])) in chosen]


def real_clues(games: list[list[PlayedClue]], rates: Rates) -> None:
    for game in games:
        for played in game:
            vetoed = veto(view_of(played.key), played.clue)
            rates[f"real clue vetoed, by its result: {played.result}"].append(bool(vetoed))


def traps(
    games: list[list[PlayedClue]], card: CardKind, place: int
) -> Iterator[tuple[PlayedClue, PlayedClue]]:
    """A good clue one of whose words has turned into `card`, and the game's next good clue."""
    for game in games:
        for first, safe in pairwise(played for played in game if played.result == "good"):
            swapped = next((word for word, held in first.key.items() if held is card), None)
            if first.number > 1 and swapped:
                targets = first.targets
                key = {**first.key, targets.pop(place): card, swapped: CardKind.RED}
                yield PlayedClue(key, first.word, len(targets), targets), safe


async def scripted_spymaster(games: list[list[PlayedClue]], rates: Rates) -> None:
    settings = PlayerSettings(
        _env_file=None,
        protocol=Playbook(clue_tries=1),
        server_daily_calls=5000,
        server_daily_tokens=5_000_000,
    )
    async with loopback() as provider, aclosing(await Database.open(":memory:")) as database:
        roster = Roster(settings, Usage(database), None, fallback=False)
        spymaster = CodenamesPlayer(roster.config(UNPRICED)).spymaster
        for card, place in product((CardKind.ASSASSIN, CardKind.BLUE), PLACES):
            for dangerous, safe in traps(games, card, PLACES[place]):
                proposals = [{"clue": c.word, "targets": c.targets} for c in (dangerous, safe)]
                provider.script.append({"clues": proposals})
                try:
                    given = await spymaster.act(view_of(dangerous.key))
                except ModelFailure as failure:
                    if not failure.fault.is_bad_play:
                        raise
                    given, illegal = None, failure.tally["illegal_tries"]
                else:
                    illegal = given.illegal_tries
                if illegal or dangerous.word == safe.word:
                    continue
                caught = given is None or given.word != dangerous.word
                rates[f"scripted, caught: {place} word is {card.value}"].append(caught)
                if caught:
                    rates["scripted, safe clue rejected too"].append(given is None)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("games", type=Path)
    parser.add_argument("--half", choices=("tuning", "checking"), default="checking")
    arguments = parser.parse_args()
    played_games, measured = load(arguments.games, arguments.half), Rates(list)
    real_clues(played_games, measured)
    asyncio.run(scripted_spymaster(played_games, measured))
    for label, results in sorted(measured.items()):
        print(f"{label:48} {sum(results) / len(results):6.1%} of {len(results)}")

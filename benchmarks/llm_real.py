"""Whole matches with a real model in every seat: how often its replies are valid and used.

    python -m benchmarks.llm_real openai/smollm2

Keys, deadlines and caps come from the environment, as they do for the bot.
"""

import argparse
import asyncio
import time
from collections import Counter
from contextlib import aclosing
from typing import Any

from games.codenames.actions import GiveClue, Say
from games.core import Action, View
from games.player import Player
from players.roster import Roster
from players.settings import PlayerSettings
from simulators.scripted_models import bot_seating, start_match
from storage.database import Database
from storage.usage import Usage


class Observed:
    """Notes each move that the model was asked for."""

    def __init__(self, player: Player[Any], moves: list[Action]) -> None:
        self._player, self._moves = player, moves

    async def act(self, view: View) -> Action | None:
        action = await self._player.act(view)
        if isinstance(action, GiveClue | Say):
            self._moves.append(action)
        return action


async def report(database: Database, moves: list[Action]) -> None:
    for role, kind in (("spymaster", GiveClue), ("operative", Say)):
        rows = await database.run("SELECT result FROM model_calls WHERE role = ?", role)
        results = Counter(result for (result,) in rows)
        fallbacks = Counter(move.fallback for move in moves if isinstance(move, kind))
        own = fallbacks.pop("", 0)
        print(f"  {role}: {results['ok']} of {results.total()} replies valid {dict(results)}")
        print(
            f"    {fallbacks.total()} of {fallbacks.total() + own} moves by local {dict(fallbacks)}"
        )
    illegal = sum(move.illegal_tries for move in moves if isinstance(move, GiveClue))
    print(f"  illegal clues: {illegal}", flush=True)


async def main(arguments: argparse.Namespace) -> None:
    settings = PlayerSettings().offering(arguments.model)
    seating = bot_seating([arguments.model], arguments.operatives)
    moves: list[Action] = []
    async with (
        aclosing(await Database.open(":memory:")) as database,
        aclosing(Roster(settings, Usage(database), None)) as roster,
    ):
        for seed in range(arguments.matches):
            began = time.perf_counter()
            match = await start_match(
                lambda *bot: Observed(roster.make_player(*bot), moves), seating, seed
            )
            outcome = await match.finished()
            turns, seconds = len(match.view().turns), time.perf_counter() - began
            print(f"Match {seed + 1} ({outcome.reason}): {turns} turns, {seconds:.0f} s. So far:")
            await report(database, moves)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("model")
    parser.add_argument("--matches", type=int, default=3)
    parser.add_argument("--operatives", type=int, default=2)
    asyncio.run(main(parser.parse_args()))

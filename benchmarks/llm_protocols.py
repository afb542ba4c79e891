"""Our protocol against the Showdown's: round trips, waiting and tokens per turn.

    python -m benchmarks.llm_protocols

Whole matches, three operatives a side, through litellm to a loopback provider of fixed latency.
"""

import argparse
import asyncio
import time
from contextlib import aclosing
from functools import partial
from statistics import fmean
from typing import NamedTuple

from games.codenames.setup import SPYMASTER
from players.llm.provider import look_up
from players.playbook import PLAYBOOKS, Playbook
from players.roster import Roster
from players.settings import PlayerSettings
from simulators.loopback_provider import OPENAI, loopback
from simulators.scripted_models import ScriptedCodenames, bot_seating, start_match
from storage.database import Database
from storage.usage import Usage


class PerTurn(NamedTuple):
    """What a turn costs under one protocol."""

    trips: float
    most_trips: int
    calls: float
    seconds: float
    tokens: float


async def measure(playbook: Playbook, matches: int) -> PerTurn:
    settings = PlayerSettings(_env_file=None, models=[OPENAI], protocol=playbook)
    trips: list[int] = []
    waited = 0.0
    async with aclosing(await Database.open(":memory:")) as database:
        roster = Roster(settings, Usage(database), None, fallback=False)
        for number in range(matches):
            began = time.perf_counter()
            make_player = partial(roster.make_player, guild_id=number, match_id=number)
            await (await start_match(make_player, bot_seating([OPENAI]), seed=number)).finished()
            waited += time.perf_counter() - began
        calls = await database.run("SELECT * FROM model_calls ORDER BY id")
    # A call adds a round trip if it began after the last one that was counted had ended.
    ended = 0.0
    for call in calls:
        if call["role"] == SPYMASTER:
            trips.append(0)
        if call["at"] >= ended:
            trips[-1] += 1
            ended = call["at"] + call["seconds"]
    tokens = sum(call["tokens_in"] + call["tokens_out"] for call in calls)
    turns = len(trips)
    return PerTurn(fmean(trips), max(trips), len(calls) / turns, waited / turns, tokens / turns)


async def main(arguments: argparse.Namespace) -> None:
    look_up(OPENAI)  # Has litellm imported in offline mode.
    from litellm.litellm_core_utils.default_encoding import encoding as cl100k

    async with loopback(count_tokens=lambda text: len(cl100k.encode(text))) as provider:
        provider.answer = ScriptedCodenames()
        await measure(PLAYBOOKS["standard"], 1)  # Loads the referee and the listener.
        provider.latency = arguments.latency
        print("dissent  protocol  trips (most)  calls  seconds  tokens")
        for dissent in arguments.dissent:
            results = {}
            for name, playbook in PLAYBOOKS.items():
                provider.answer = ScriptedCodenames(dissent)
                row = results[name] = await measure(playbook, arguments.matches)
                print(
                    f"{dissent:7.0%}  {name}  {row.trips:5.1f} ({row.most_trips:4})  "
                    f"{row.calls:5.1f}  {row.seconds:7.2f}  {row.tokens:6.0f}"
                )
            ours, theirs = results["standard"], results["showdown"]
            print(
                f"{'':9}{theirs.seconds / ours.seconds:.1f} times less waiting, "
                f"{theirs.tokens / ours.tokens:.1f} times fewer tokens",
                flush=True,
            )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--matches", type=int, default=3)
    parser.add_argument("--latency", type=float, default=0.5, help="seconds per call")
    parser.add_argument(
        "--dissent",
        type=float,
        nargs="+",
        default=[0, 0.25, 1],
        help="the chance that an opening backs a wrong word",
    )
    asyncio.run(main(parser.parse_args()))

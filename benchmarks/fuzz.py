"""Fuzzes the pack, plan and model-reply parsers, under a cap on CPU time and memory. Linux only.

    python -m benchmarks.fuzz [--mutations 300] [--seed 0] [--only PARSER] [--sheets FILE...]
    python -m benchmarks.fuzz --only deck --input 17        # one input that failed, again

Each input is parsed in a process of its own. It passes with a result, or with the parser's own
error in a message that can be shown. The awkward inputs come first, and then mutated samples.
"""

import argparse
import asyncio
import json
import os
import resource
import sys
import traceback
from collections import Counter
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from random import Random
from tempfile import NamedTemporaryFile
from typing import Any, NamedTuple

import psutil

from arena.plan import Overrides
from arena.plan_files.loading import load_plan
from arena.plan_files.model_assigner import ModelAssigner
from arena.reports.source import open_source
from arena.reports.summary import summarise
from benchmarks import fuzz_inputs as inputs
from games.codenames.actions import Say
from games.codenames.positions import operative_position, spymaster_position
from games.codenames.setup import TEAM_CARDS
from games.codenames.view import TeamRemark
from games.core import Refused
from games.seats import Bot
from games.taboo.cards import load_deck
from games.taboo.positions import position
from games.taboo.setup import TabooOptions
from importer import import_pack
from players.codenames.model.operative import ModelOperative
from players.codenames.model.spymaster import ModelSpymaster
from players.codenames.strategy import Occasion
from players.llm.failures import ModelFailure
from players.llm.replies import Unreadable, parse_reply
from players.playbook import Playbook
from players.redblue.model import ColourChoice
from players.taboo.model import ModelTabooStrategy
from players.taboo.replies import AppealRuling

MEMORY_CAP = 600 * 2**20
LONGEST_MESSAGE = 2000
"""Discord's limit."""
READ, REFUSED, FAILED = 0, 3, 1


class Parser(NamedTuple):
    """A reader under test, with its inputs and limits."""

    parse: Callable[[bytes], object]
    corpus: inputs.Corpus
    seconds: int
    """The cap on CPU time for one input."""
    share: float = 1
    """Of the mutations: a workbook is slow to open."""


class Replying(NamedTuple):
    """A model that always says the same."""

    text: str

    async def ask(self, seat: object, prompt: object, schema: Any, read: Any) -> Any:
        return read(parse_reply(self.text, schema))


def read_pack(game: str, data: bytes) -> None:
    json.dumps(import_pack(data, game).entries, ensure_ascii=False).encode()


def read_plan(suffix: str, data: bytes) -> None:
    with NamedTemporaryFile(suffix=suffix) as file:
        Path(file.name).write_bytes(data)
        models = ["a", "b", "c"] if b"$" in data and suffix == ".toml" else ["a"]
        next(load_plan(file.name, ModelAssigner(models), Overrides()).games())


def read_results(suffix: str, data: bytes) -> None:
    with NamedTemporaryFile(suffix=suffix) as file:
        Path(file.name).write_bytes(data)
        with open_source(Path(file.name)) as source:
            if source.results:
                summarise(source)


def read_reply(data: bytes) -> None:
    """As each player reads it, up to the move that it makes of it."""
    text, bot = data.decode(errors="surrogateescape"), Bot(name="Inky", model="m")
    model: Any = Replying(text)
    cluing = spymaster_position(dict(zip(inputs.BOARD, TEAM_CARDS, strict=True)), (), "en", bot)
    guessing = operative_position(inputs.BOARD, "river", 1, "en", bot)
    assert guessing.seat is not None
    advice = TeamRemark(guessing.seat, bot, Say(message="", confidence={"bank": 1}), 0)
    guesser, strategy = position(None, ["round"], [], "en", bot), ModelTabooStrategy(model)
    terse = Playbook(written_reasoning=False)

    async def only_parse(schema: Any) -> None:
        parse_reply(text, schema)

    moves: list[Callable[[], Awaitable[object]]] = [
        lambda: ModelSpymaster(model).act(cluing),
        lambda: ModelSpymaster(model, terse).act(cluing),
        lambda: ModelOperative(model).advise(guessing, Occasion.OPENING),
        lambda: ModelOperative(model, terse).advise(guessing, Occasion.OPENING),
        lambda: ModelOperative(model).advise(
            replace(guessing, discussion=(advice,)), Occasion.REPLY
        ),
        lambda: strategy.clue(position(load_deck("en")[0], [], [], "en", bot)),
        lambda: strategy.guesses(guesser, 5),
        lambda: strategy.guesses(replace(guesser, options=TabooOptions(reasons=True)), 5),
        lambda: strategy.taboo_words("pizza", "en"),
        lambda: only_parse(AppealRuling),
        lambda: only_parse(ColourChoice),
    ]

    async def make(move: Callable[[], Awaitable[object]]) -> bool:
        with suppress(Unreadable, ModelFailure):
            await move()
            return True
        return False

    with asyncio.Runner() as runner:
        if not sum(runner.run(make(move)) for move in moves):
            raise Refused("No player could read it.")


def parsers(sheets: list[Path]) -> dict[str, Parser]:
    published = [path.read_bytes() for path in sheets]
    return {
        "words": Parser(partial(read_pack, "codenames"), inputs.words(), 10),
        "deck": Parser(partial(read_pack, "taboo"), inputs.deck(), 10),
        "words-xlsx": Parser(partial(read_pack, "codenames"), inputs.words_workbook(), 20, 0.1),
        "deck-xlsx": Parser(partial(read_pack, "taboo"), inputs.deck_workbook(), 20, 0.1),
        "plan-toml": Parser(partial(read_plan, ".toml"), inputs.toml_plan(), 10),
        "plan-csv": Parser(partial(read_plan, ".csv"), inputs.sheet(), 10),
        "plan-xlsx": Parser(partial(read_plan, ".xlsx"), inputs.sheet_workbook(published), 20, 0.1),
        "results-csv": Parser(partial(read_results, ".csv"), inputs.sheet(), 10),
        "results-jsonl": Parser(partial(read_results, ".jsonl"), inputs.redblue_lines(), 10),
        "reply": Parser(read_reply, inputs.reply(), 2),
    }


def attempt(parser: Parser, data: bytes) -> int:
    """In the child. The kernel ends it at the CPU cap, and denies it memory past the other."""
    ceiling = psutil.Process().memory_info().data + MEMORY_CAP
    resource.setrlimit(resource.RLIMIT_DATA, (ceiling, ceiling))
    resource.setrlimit(resource.RLIMIT_CPU, (parser.seconds, parser.seconds))
    try:
        try:
            parser.parse(data)
        except Refused as refusal:
            assert not isinstance(refusal.__context__, MemoryError), "it ran out of memory"
            assert 0 < len(str(refusal).encode().decode()) <= LONGEST_MESSAGE, "a long message"
            return REFUSED
    except BaseException as error:
        print(traceback.format_exc(limit=-2)[:600] or repr(error), file=sys.stderr, flush=True)
        return FAILED
    return READ


def fuzz(name: str, parser: Parser, numbers: range, seed: int) -> int:
    """Prints a summary, and returns how many inputs failed."""
    for sample in parser.corpus.samples:  # Children then inherit whatever loads lazily.
        with suppress(Refused):
            parser.parse(sample)
    verdicts: Counter[int] = Counter()
    slowest, spent, largest = 0.0, 0.0, 0
    for number in numbers:
        data = parser.corpus.input(number, Random(f"{seed} {name} {number}"))
        if not (child := os.fork()):
            os._exit(attempt(parser, data))
        _, status, usage = os.wait4(child, 0)
        verdict, seconds = os.waitstatus_to_exitcode(status), usage.ru_utime + usage.ru_stime
        if verdict not in (READ, REFUSED) or seconds > parser.seconds:
            again = f"--only {name} --seed {seed} --input {number}"
            print(f"FAILED after {seconds:.1f} s: {again}  {data[:60]!r}", flush=True)
            verdict = FAILED
        verdicts[verdict] += 1
        slowest, spent = max(slowest, seconds), spent + seconds
        largest = max(largest, usage.ru_maxrss // 1024)
    print(
        f"{name}: {verdicts[READ]} read, {verdicts[REFUSED]} refused, {verdicts[FAILED]} failed. "
        f"At most {slowest:.1f} s of CPU and {largest} MB resident; {spent:.0f} s in all.",
        flush=True,
    )
    return verdicts[FAILED]


def main() -> None:
    options = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    options.add_argument("--mutations", type=int, default=300, help="for each parser")
    options.add_argument("--seed", type=int, default=0)
    options.add_argument("--only", action="append", metavar="PARSER")
    options.add_argument("--input", type=int, metavar="N", help="that input alone")
    options.add_argument("--sheets", type=Path, nargs="+", default=[], help="more .xlsx samples")
    arguments = options.parse_args()
    failures, known = 0, parsers(arguments.sheets)
    for name in arguments.only or known:
        parser = known[name]
        numbers = range(len(parser.corpus.awkward) + round(parser.share * arguments.mutations))
        if arguments.input is not None:
            numbers = range(arguments.input, arguments.input + 1)
        failures += fuzz(name, parser, numbers, arguments.seed)
    sys.exit(bool(failures))


if __name__ == "__main__":
    main()

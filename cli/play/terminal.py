"""What the terminal games share: seating, a match, and typing that never blocks it."""

import asyncio
import io
import sys
import threading
from argparse import Namespace
from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from pathlib import Path
from random import Random
from typing import Any, Generic

from rich.console import Console
from rich.text import Text

from bot.settings import Settings
from cli.running import open_roster
from games.core import Action, AnyGame, Event, Game, OptionsT, OptionsT_co, Refused, ViewT, ViewT_co
from games.player import Player
from games.seats import Bot, Person, Seating
from matches.clock import Clock
from matches.events import FellBack
from matches.match import Match
from matches.state import MatchState
from players.personas import PERSONAS, new_bot
from players.programs.command import find_program, is_program
from players.programs.process import ProgramProcess
from players.roster import Roster

MAX_WIDTH = 86
QUIT = "/quit"
YOU = Person(id=0, name="You")
TEAM_STYLES = {"red": "bright_red", "blue": "dodger_blue1", "sun": "gold1", "moon": "plum2"}


class Terminal(Generic[ViewT_co, OptionsT_co]):
    """A match in this terminal, with the console that shows it and the person's typing."""

    def __init__(
        self,
        match: Match[ViewT_co, OptionsT_co],
        console: Console,
        roster: Roster,
        arguments: Namespace,
    ) -> None:
        self.match = match
        self.roster = roster
        self.console = console
        self.rng = Random(arguments.seed)
        self._model = arguments.model
        self._changed = asyncio.Event()
        self._line: asyncio.Task[str] | None = None
        match.watch(lambda _: self._changed.set())

    def new_bot(self, seats: Seating, team: str) -> Bot:
        return new_bot(seats, self.rng, self._model, team)

    async def until(self, condition: Callable[[], bool]) -> None:
        """Wait for the condition or for the end of the match."""
        while not (self.match.outcome or condition()):
            self._changed.clear()
            await self._changed.wait()

    async def take_turn(self, prompt: str, parse: Callable[[str], Action]) -> None:
        """Ask until the person makes a move that is accepted, or quits."""
        styled = Text.assemble((prompt, "dim"), (" > ", "bold"))
        while (typed := await self.read(styled)).lower() != QUIT:
            try:
                return await self.match.submit(YOU, parse(typed))
            except Refused as refusal:
                self.console.print(Text(str(refusal), "yellow"))
        return await self.match.stop()

    async def read(self, prompt: Text) -> str:
        """A typed line. The end of input reads as `QUIT`."""
        self.console.print(prompt, end="")
        typed, self._line = await self._next_line(), None
        if not (typed and sys.stdin.isatty()):
            self.console.print(Text(typed.strip()))
        return typed.strip() if typed else QUIT

    async def interrupts(self, command: str, *, before: Callable[[], bool]) -> bool:
        """Whether a command is typed in time. Any other line is kept for the next prompt."""
        line, too_late = self._next_line(), asyncio.create_task(self.until(before))
        await asyncio.wait([line, too_late], return_when=asyncio.FIRST_COMPLETED)
        too_late.cancel()
        if is_typed := line.done() and line.result().strip().lower() == command:
            self._line = None
        return is_typed

    def _next_line(self) -> asyncio.Task[str]:
        self._line = self._line or asyncio.create_task(_read_line())
        return self._line


async def _read_line() -> str:
    loop = asyncio.get_running_loop()
    lines: asyncio.Queue[bytes] = asyncio.Queue()

    def wait_for_line() -> None:
        with io.FileIO(sys.stdin.fileno(), closefd=False) as keyboard:
            typed = keyboard.readline()
        with suppress(RuntimeError):
            loop.call_soon_threadsafe(lines.put_nowait, typed)

    # A daemon thread on the raw stream, since Ctrl-C cannot interrupt a blocked read.
    threading.Thread(target=wait_for_line, daemon=True).start()
    return (await lines.get()).decode(sys.stdin.encoding, errors="replace")


@asynccontextmanager
async def open_terminal(
    game: Game[Any, ViewT, OptionsT],
    options: OptionsT,
    arguments: Namespace,
    settings: Settings,
    clock: Clock | None = None,
) -> AsyncIterator[Terminal[ViewT, OptionsT]]:
    console = Console(highlight=False, width=min(Console().width, MAX_WIDTH))
    command = find_program(arguments.model, Path()) if is_program(arguments.model) else None
    async with open_roster(settings, arguments.model) as roster, AsyncExitStack() as programs:

        def make_player(game: AnyGame, bot: Bot) -> Player[Any]:
            program = ProgramProcess(command) if command else None
            if program:
                programs.push_async_callback(program.aclose)
            return roster.make_player(game, bot, program=program)

        pace = settings.bot_pace if console.is_terminal else 0
        match = Match(MatchState(game, options), make_player, clock=clock, pace=pace)
        try:
            yield Terminal(match, console, roster, arguments)
        finally:
            await match.suspend()


def name(who: Person | Bot, team: str) -> Text:
    face = f"{PERSONAS[who.name].face} " if isinstance(who, Bot) else ""
    return Text(face + who.name, style=f"bold {TEAM_STYLES.get(team, '')}")


def narrate_seating(event: Event) -> Text | None:
    """Commentary on the events that every game has."""
    if isinstance(event, FellBack):
        return Text(
            f"  The built-in AI is standing in for {event.bot.name}: {event.reason}.", "dim"
        )
    return None

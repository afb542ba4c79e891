"""A person's typing in terminal Taboo, while the bots talk on."""

import asyncio
import math
import sys
import time
from collections.abc import Awaitable, Callable

from prompt_toolkit import PromptSession
from prompt_toolkit.patch_stdout import patch_stdout
from rich.text import Text

from cli.play.terminal import QUIT, YOU, Terminal
from games.core import Action, Refused
from games.seats import Seat
from games.taboo.actions import Accept, Begin, Buzz, Clue, Guess, NextClue, Skip
from games.taboo.appeals import grounds, plea
from games.taboo.chatter import is_skip
from games.taboo.view import Stage, TabooView

HELP = (
    "Type clues and guesses as they come to you. Also: /next (clue), /skip, /buzz, /appeal, /quit."
)
COMMANDS = {"/next": NextClue(), "/skip": Skip(), "/buzz": Buzz()}
Reader = Callable[[], Awaitable[str]]


async def play_as(terminal: Terminal[TabooView], seat: Seat) -> None:
    """Read moves until the match ends or the person quits."""
    is_live = sys.stdin.isatty() and terminal.console.is_terminal
    typing = asyncio.create_task((_type_live if is_live else _read_piped)(terminal, seat))
    ended = asyncio.create_task(terminal.match.finished())
    await asyncio.wait([typing, ended], return_when=asyncio.FIRST_COMPLETED)
    for task in (typing, ended):
        task.cancel()
    await asyncio.wait([typing])
    if not typing.cancelled():
        typing.result()


async def _type_live(terminal: Terminal[TabooView], seat: Seat) -> None:
    """The line being typed stays at the bottom, behind a running clock."""
    match = terminal.match

    def prompt() -> str:
        left = max(0, math.ceil((match.deadline or 0) - time.time()))
        return f"[{left:2} s] {_prompt(match.view(seat))} > "

    session: PromptSession[str] = PromptSession(
        prompt, refresh_interval=0.25, erase_when_done=True, interrupt_exception=EOFError
    )

    async def read() -> str:
        try:
            return (await session.prompt_async()).strip()
        except EOFError:
            return QUIT

    with patch_stdout(raw=True):
        await _submit_lines(terminal, seat, read, echo=True)


async def _read_piped(terminal: Terminal[TabooView], seat: Seat) -> None:
    """Each line is read once the game can use it."""

    def wants_input() -> bool:
        view = terminal.match.view(seat)
        if view.stage is Stage.REVIEW:
            return view.hearing is None
        return view.cluer == seat or (seat in view.guessers and bool(view.clues))

    async def read() -> str:
        await terminal.until(wants_input)
        return await terminal.read(Text(f"{_prompt(terminal.match.view(seat))} > "))

    await _submit_lines(terminal, seat, read, echo=False)


async def _submit_lines(
    terminal: Terminal[TabooView], seat: Seat, read: Reader, *, echo: bool
) -> None:
    match = terminal.match
    while not match.outcome:
        typed = await read()
        if typed.lower() == QUIT:
            await match.stop()
            return
        try:
            if action := _parse(match.view(seat), typed, echo=echo):
                await match.submit(YOU, action, match.phase)
        except Refused as refusal:
            terminal.console.print(Text(str(refusal), "yellow"))


def _prompt(view: TabooView) -> str:
    is_cluer = view.seat == view.cluer
    if view.stage is Stage.READY:
        return "Press Enter to give clues" if is_cluer else f"{view.cluer_was.name} is up next"
    if view.stage is Stage.REVIEW:
        return "Press Enter to go on, or /appeal"
    if is_cluer:
        return "Your clue, or /skip"
    return "Your guess" if view.seat in view.guessers else "Their turn: watch for slips"


def _parse(view: TabooView, typed: str, *, echo: bool) -> Action | None:
    command, _, number = typed.partition(" ")
    if command == "/appeal":
        return _appeal(view, number)
    if command in COMMANDS:
        return COMMANDS[command]
    if typed.startswith("/"):
        raise Refused(HELP)
    is_cluer = view.seat == view.cluer
    if is_cluer and is_skip(typed, view.language):
        return Skip()
    if typed:
        # Words typed just too late must not dismiss the review.
        return Clue(text=typed, echo=echo) if is_cluer else Guess(text=typed, echo=echo)
    if view.stage is Stage.REVIEW:
        return Accept()
    return Begin() if view.stage is Stage.READY and is_cluer else None


def _appeal(view: TabooView, number: str) -> Action:
    if view.stage is not Stage.REVIEW:
        raise Refused("Appeals are heard when the turn ends.")
    offered = {str(index): appeal for index, appeal in enumerate(grounds(view), start=1)}
    if number in offered:
        return offered[number]
    menu = "\n".join(f"/appeal {key}  {plea(view, appeal)}" for key, appeal in offered.items())
    raise Refused(menu or "There is nothing to appeal.")

"""`gamenight play codenames`."""

import asyncio
from argparse import Namespace
from collections.abc import Sequence

from bot.settings import Settings
from cli.play import codenames_screen as screen
from cli.play.grid_games import TerminalCodenames, TerminalDuet
from cli.play.terminal import YOU, Terminal, open_terminal
from games.codenames.actions import (
    ASK_THE_BOTS,
    GiveClue,
    GuessWord,
    HandOver,
    Pass,
    TakeBackClue,
    parse_number,
    remark,
)
from games.codenames.events import ClueAnnounced
from games.codenames.setup import OPERATIVE, SPYMASTER, CodenamesOptions, Timer
from games.codenames.view import CodenamesView, GridStage
from games.core import Action, Event, Refused
from games.seats import Seat, Seating
from matches import seating
from players.codenames.discussion import Discussion
from players.playbook import Playbook

UNDO = "/undo"


async def play(arguments: Namespace, settings: Settings) -> None:
    grid = TerminalDuet if arguments.mode == "duet" else TerminalCodenames
    game = grid.game
    options = game.options_type(
        mode=arguments.mode, pack=arguments.pack, level=arguments.level, timer=Timer.OFF
    )
    async with open_terminal(game, options, arguments, settings) as terminal:
        match, console = terminal.match, terminal.console
        mine = None if arguments.watch else grid.seat(arguments.role)
        # Someone who only watches may see the key.
        viewer = mine or grid.seat(SPYMASTER)
        setup = await asyncio.to_thread(grid.deal, options, terminal.rng)
        await match.start(setup, lambda _: _seat_everyone(terminal, arguments, mine))

        def show(events: Sequence[Event]) -> None:
            for event in events:
                if isinstance(event, ClueAnnounced) and event.by != YOU:
                    console.print("", grid.board(match.view(viewer)))
                if line := screen.narrate(event):
                    console.print(line)

        console.print(screen.teams(match.view(), grid.cards))
        match.watch(show)
        while mine and not match.outcome:
            await terminal.until(
                lambda: _is_persons_move(match.view(mine), match.due, settings.protocol)
            )
            if not match.outcome:
                await _take_turn(terminal, grid, match.view(mine))
        await match.finished()
        for seat in grid.final_viewers:
            console.print("", grid.board(match.view(seat)))
        console.print(screen.ending(match.view()))


def _seat_everyone(terminal: Terminal, arguments: Namespace, mine: Seat | None) -> Seating:
    seats: Seating = {mine: YOU} if mine else {}
    operatives = arguments.operatives or (1 if mine else 2)
    slots = [
        slot._replace(least=operatives) if slot.role == OPERATIVE else slot
        for slot in terminal.match.slots
    ]
    return seating.fill(seats, slots, terminal.new_bot)


def _is_persons_move(view: CodenamesView, due: frozenset[Seat], playbook: Playbook) -> bool:
    """Whether it is the person's move, and their bots have finished talking."""
    if view.seat not in due or view.handed_over:
        return False
    has_bots = view.stage is GridStage.GUESS and len(view.operatives) > 1
    return not (has_bots and Discussion(view, playbook).speakers())


async def _take_turn(
    terminal: Terminal[CodenamesView, CodenamesOptions],
    grid: type[TerminalCodenames],
    view: CodenamesView,
) -> None:
    if view.stage is not GridStage.GUESS:
        terminal.console.print("", grid.board(view))
    await terminal.take_turn(_prompt(view), lambda typed: _parse(view, typed))
    if view.stage is GridStage.CLUE:
        await _offer_take_back(terminal)


async def _offer_take_back(terminal: Terminal[CodenamesView, CodenamesOptions]) -> None:
    match = terminal.match
    if match.outcome or not match.view().may_take_back:
        return
    terminal.console.print(f"  Mistyped? Enter {UNDO} before the first guess.", style="dim")
    if await terminal.interrupts(UNDO, before=lambda: not match.view().may_take_back):
        try:
            await match.submit(YOU, TakeBackClue())
        except Refused as refusal:
            terminal.console.print(str(refusal), style="yellow")


def _prompt(view: CodenamesView) -> str:
    if view.stage is GridStage.CLUE:
        return "Your clue, such as ocean 2 (or /quit)"
    if view.stage is GridStage.SUDDEN_DEATH:
        return "Sudden death: any miss loses. Your guess (or /quit)"
    turn = view.turns[-1]
    commands = ["/pass"] if turn.guesses else []
    if len(view.operatives) > 1:
        commands += ["/ask", "/bots", "/say …"]
    left = "" if view.guesses_left is None else f", {view.guesses_left} left"
    return f"Your guess for {turn.label}{left} (or {', '.join([*commands, '/quit'])})"


def _parse(view: CodenamesView, typed: str) -> Action:
    if typed.lower() == UNDO:
        raise Refused("Only your own clue can be taken back, and only before the first guess.")
    if view.stage is GridStage.CLUE:
        word, _, number = typed.replace(",", " ").rpartition(" ")
        if not word:
            raise Refused("Type a word and a number, such as ocean 2.")
        return GiveClue(word=word, number=parse_number(number))
    first, _, text = typed.partition(" ")
    command = first.lower()
    if command == "/pass" or (typed.lower() == "pass" and "pass" not in view.uncovered):
        return Pass()
    if command == "/bots":
        return HandOver()
    if command == "/ask" and not text:
        return ASK_THE_BOTS
    if command in ("/say", "/ask"):
        return remark(text, echo=False)
    return GuessWord(word=view.find(typed))

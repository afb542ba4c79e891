"""`gamenight play taboo`."""

import asyncio
import sys
from argparse import Namespace
from collections.abc import Sequence

from rich.text import Text

from bot.settings import Settings
from cli.play import taboo_keyboard as keyboard
from cli.play import taboo_screen as screen
from cli.play.terminal import YOU, Terminal, open_terminal
from games.core import Event
from games.seats import Seat
from games.taboo.events import CardEnded, TurnBegan
from games.taboo.rules import TABOO
from games.taboo.setup import TabooOptions, TabooSetup, deal
from games.taboo.view import TabooView
from matches import seating
from matches.simulated_clock import SimulatedClock
from players.taboo.player import TabooPlayer

PRACTICE_SECONDS = 120


async def play(arguments: Namespace, settings: Settings) -> None:
    chosen = ("mode", "pack", "category", "difficulty", "rounds", "level", "reasons")
    options = TabooOptions.model_validate({key: getattr(arguments, key) for key in chosen})
    if arguments.target is not None:
        options = options.model_copy(update={"seconds": PRACTICE_SECONDS})
    # With nobody to follow it live, there is no reason to wait.
    clock = SimulatedClock() if arguments.watch and not sys.stdout.isatty() else None
    async with open_terminal(TABOO, options, arguments, settings, clock) as terminal:
        match, console = terminal.match, terminal.console
        setup = await _deal(terminal, options, arguments)
        people = {} if arguments.watch else seating.add({}, YOU, match.slots[0])
        mine = next(iter(people), None)
        await match.start(setup, lambda _: seating.fill(people, match.slots, terminal.new_bot))
        console.print(screen.players(match.view()))
        match.watch(lambda events: _show(terminal, mine, events))
        if mine:
            console.print(Text(keyboard.HELP, "dim"))
            await keyboard.play_as(terminal, mine)
        await match.finished()
        console.print("", screen.ending(match.view()))


async def _deal(
    terminal: Terminal[TabooView], options: TabooOptions, arguments: Namespace
) -> TabooSetup:
    maker = TabooPlayer(terminal.roster.config(arguments.model))
    setup = await asyncio.to_thread(deal, options, terminal.rng)
    await maker.strategy.warm_up(setup.language)
    if arguments.target is None:
        return setup
    card = await maker.make_card(arguments.target, setup.language)
    return TabooSetup(language=setup.language, cards=(card,), practice=True)


def _show(terminal: Terminal[TabooView], mine: Seat | None, events: Sequence[Event]) -> None:
    # Someone who only watches may see the card.
    view = terminal.match.view(mine or terminal.match.view().cluer)
    for event in events:
        if line := screen.narrate(event, view):
            terminal.console.print(line)
        if isinstance(event, TurnBegan | CardEnded) and view.card and not view.is_quick:
            terminal.console.print(screen.card(view.card))

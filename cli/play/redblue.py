"""`gamenight play redblue`."""

from argparse import Namespace
from collections.abc import Sequence

from bot.settings import Settings
from cli.play import redblue_screen as screen
from cli.play.terminal import YOU, open_terminal
from games.core import Event, Refused
from games.redblue.patterns import Colour
from games.redblue.rules import REDBLUE, Choose
from games.redblue.setup import MOST_ROUNDS, SEATS, EarlyEnd, RedBlueOptions, deal, known_pool
from games.redblue.view import Revealed
from games.seats import Seating
from matches import seating

_COLOURS = {word: colour for colour in Colour for word in (colour.value, colour[0])}


async def play(arguments: Namespace, settings: Settings) -> None:
    options = _options(arguments)
    async with open_terminal(REDBLUE, options, arguments, settings) as terminal:
        match, console = terminal.match, terminal.console
        mine = None if arguments.watch else SEATS[0]
        seats: Seating = {mine: YOU} if mine else {}
        await match.start(
            deal(options, terminal.rng, EarlyEnd.CRACKED_OR_SETTLED),
            lambda _: seating.fill(seats, match.slots, terminal.new_bot),
        )

        def show(events: Sequence[Event]) -> None:
            for event in events:
                if line := screen.narrate(event):
                    console.print(line)
                if mine and isinstance(event, Revealed) and not match.outcome:
                    console.print(screen.rows(match.view()), "")

        console.print(screen.opening(match.view()), "")
        match.watch(show)
        while mine and not match.outcome:
            await terminal.until(lambda: mine in match.due)
            if not match.outcome:
                stage = f"Round {len(match.view().rounds) + 1} of {options.rounds}"
                await terminal.take_turn(f"{stage}: r or b (or /quit)", _parse)
        await match.finished()
        console.print("", screen.ending(match.view()))


def _options(arguments: Namespace) -> RedBlueOptions:
    if not 2 <= arguments.rounds <= MOST_ROUNDS:
        raise Refused(f"A game has 2 to {MOST_ROUNDS} rounds.")
    try:
        pattern = known_pool(arguments.pattern.lower())
    except ValueError as error:
        raise Refused(str(error)) from None
    return RedBlueOptions(pattern=pattern, rounds=arguments.rounds, level=arguments.level)


def _parse(typed: str) -> Choose:
    if colour := _COLOURS.get(typed.lower()):
        return Choose(colour=colour)
    raise Refused("Type r for red or b for blue.")

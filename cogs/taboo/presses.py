"""What the buttons, modals and commands of a match do."""

from dataclasses import replace

from bot.controls import EXPIRED, text_field
from bot.session import seat_presses
from bot.text import plain
from cogs.taboo import board
from cogs.taboo.types import TabooHandler, TabooPress
from games.core import Action, Refused
from games.taboo.actions import (
    MAX_CLUE,
    MAX_GUESS,
    Accept,
    Begin,
    Buzz,
    Clue,
    Decide,
    Guess,
    NextClue,
    Skip,
)
from games.taboo.appeals import grounds
from games.taboo.rules import whose_move
from games.taboo.setup import PARTY
from games.taboo.view import Stage, TabooView
from matches.seating import kept_for
from translations import Text, tr

DESCRIPTION_LIMIT = 100


def now(press: TabooPress) -> TabooPress:
    """Aim a command at the card that was in play when it arrived."""
    return replace(press, phase=press.session.match.phase)


async def give_clue(press: TabooPress, text: str) -> None:
    await _play_from_card(press, Clue(text=text))


async def guess(press: TabooPress, text: str) -> None:
    await _join_party(press)
    await press.play(Guess(text=text), tr("You guessed: {guess}", guess=plain(text[:MAX_GUESS])))


async def skip(press: TabooPress) -> None:
    await _play_from_card(press, Skip())


async def _next_clue(press: TabooPress) -> None:
    await press.play(NextClue(), tr("Another clue is on its way."))


async def _buzz(press: TabooPress) -> None:
    await _play_from_card(press, Buzz())


async def _show_card(press: TabooPress) -> None:
    view = press.view
    if view.card is None or view.seat is None:
        raise _not_for(view)
    await press.session.secrets.show(press.interaction, view.seat)


async def _begin(press: TabooPress) -> None:
    view = press.view
    if view.seat != view.cluer:
        raise Refused(Text("It's {name}'s turn to give clues.", name=view.cluer_was.name))
    await press.session.match.submit(press.person, Begin(), press.phase)
    await _answer_with_card(press, in_place=press.interaction.guild_id is None)


async def _play_from_card(press: TabooPress, action: Action) -> None:
    """Play a move from the private card screen, and reply with the card now in play."""
    pressed = press.interaction.message
    is_on_card = pressed is not None and (pressed.flags.ephemeral or pressed.guild is None)
    await press.session.match.submit(press.person, action, press.phase)
    await _answer_with_card(press, in_place=is_on_card)


async def _answer_with_card(press: TabooPress, *, in_place: bool) -> None:
    secrets, seat = press.session.secrets, press.seat
    if seat is None:
        raise _not_for(press.view)
    await (secrets.redraw if in_place else secrets.show)(press.interaction, seat)


async def _ask_for_clue(press: TabooPress) -> None:
    view = press.view
    if view.card is None or view.seat != view.cluer:
        raise _not_for(view)
    # A modal hides the card behind it.
    banned = tr("Not: {words}", context="menu", words=", ".join(view.card.taboo).upper())
    field = text_field("text", view.card.target.upper()[:45], MAX_CLUE, banned[:DESCRIPTION_LIMIT])
    await press.interaction.response.send_modal(
        press.session.control("give_clue").modal(tr("Give a clue", context="form"), field)
    )


async def _ask_for_guess(press: TabooPress) -> None:
    await _join_party(press)
    view = press.view
    if view.stage is not Stage.CLUING or view.seat not in view.guessers:
        raise _not_for(view)
    latest = "".join(view.clues[-1:])[:DESCRIPTION_LIMIT]
    await press.interaction.response.send_modal(
        press.session.control("make_guess").modal(
            tr("Guess", context="form"),
            text_field("text", tr("What is it?", context="form"), MAX_GUESS, latest),
        )
    )


async def _clue_submitted(press: TabooPress) -> None:
    await give_clue(press, press.fields.get("text", ""))


async def _guess_submitted(press: TabooPress) -> None:
    await guess(press, press.fields.get("text", ""))


async def _appeal(press: TabooPress) -> None:
    offered = {board.appeal_key(appeal): appeal for appeal in grounds(press.view)}
    if press.choice not in offered:
        raise Refused(EXPIRED)
    await press.play(offered[press.choice], tr("Your appeal is in."))


async def _decide(press: TabooPress) -> None:
    await press.play(Decide(uphold=press.argument == "uphold"), tr("Decided."))


async def _accept(press: TabooPress) -> None:
    await press.play(Accept(), tr("Ready.", context="reply to Continue"))


async def _join_party(press: TabooPress) -> None:
    """Guessing is all it takes to join a party, or to come back to one."""
    view = press.view
    if view.seat is None and view.cluer.team == PARTY and view.stage is Stage.CLUING:
        if kept_for(view.seating, press.person.id) == view.cluer:
            raise Refused(Text("A bot is giving clues for you. Press Menu to take over."))
        await seat_presses.sit(replace(press, argument="0"))


def _not_for(view: TabooView) -> Refused:
    if view.seat is None:
        return Refused(Text("You're not playing in this match. Press Menu to join."))
    return Refused(whose_move(view.stage, view.seat, view.cluer))


HANDLERS: dict[str, TabooHandler] = {
    "begin": _begin,
    "card": _show_card,
    "clue": _ask_for_clue,
    "give_clue": _clue_submitted,
    "guess": _ask_for_guess,
    "make_guess": _guess_submitted,
    "next_clue": _next_clue,
    "skip": skip,
    "buzz": _buzz,
    "appeal": _appeal,
    "decide": _decide,
    "accept": _accept,
}

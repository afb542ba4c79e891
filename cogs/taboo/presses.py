"""What the buttons, modals and commands of a match do."""

from dataclasses import replace

from bot.controls import EXPIRED, Handler, Press, text_field
from bot.session import lobby
from bot.text import plain
from cogs.taboo import board, card
from games.core import Action, Refused
from games.taboo.actions import MAX_CLUE, MAX_GUESS, Accept, Begin, Buzz, Clue, Decide, Guess, Skip
from games.taboo.appeals import grounds
from games.taboo.rules import whose_move
from games.taboo.setup import PARTY
from games.taboo.view import Stage, TabooView
from matches.seating import kept_for

DESCRIPTION_LIMIT = 100


def own_view(press: Press) -> TabooView:
    view: TabooView = press.session.match.view(press.seat)
    return view


def now(press: Press) -> Press:
    """A command is meant for the card that was in play when it arrived."""
    return replace(press, phase=press.session.match.phase)


async def give_clue(press: Press, text: str) -> None:
    await _play_from_card(press, Clue(text=text))


async def guess(press: Press, text: str) -> None:
    await _join_party(press)
    await press.session.play(press, Guess(text=text), f"You guessed: {plain(text[:MAX_GUESS])}")


async def skip(press: Press) -> None:
    await _play_from_card(press, Skip())


async def _buzz(press: Press) -> None:
    await _play_from_card(press, Buzz())


async def _show_card(press: Press) -> None:
    view = own_view(press)
    if view.card is None:
        raise _not_for(view)
    await press.session.secrets.show(press.interaction, view)


async def _begin(press: Press) -> None:
    view = own_view(press)
    if view.seat != view.cluer:
        raise Refused(f"It's {view.cluer_was.name}'s turn to give clues.")
    await press.session.match.submit(press.person, Begin(), press.phase)
    await _answer_with_card(press, in_place=press.interaction.guild_id is None)


async def _play_from_card(press: Press, action: Action) -> None:
    """For those who hold the card, the answer to any move is the card that is now in play."""
    pressed = press.interaction.message
    is_on_card = pressed is not None and (pressed.flags.ephemeral or pressed.guild is None)
    await press.session.match.submit(press.person, action, press.phase)
    await _answer_with_card(press, in_place=is_on_card)


async def _answer_with_card(press: Press, *, in_place: bool) -> None:
    view = own_view(press)
    if in_place:
        await press.interaction.response.edit_message(view=card.render(press.session, view).view)
    else:
        await press.session.secrets.show(press.interaction, view)


async def _ask_for_clue(press: Press) -> None:
    view = own_view(press)
    if view.card is None or view.seat != view.cluer:
        raise _not_for(view)
    # A modal hides the card behind it.
    banned = f"Not: {', '.join(view.card.taboo).upper()}"[:DESCRIPTION_LIMIT]
    field = text_field("text", view.card.target.upper()[:45], MAX_CLUE, banned)
    await press.interaction.response.send_modal(
        press.session.control("give_clue").modal("Give a clue", field)
    )


async def _ask_for_guess(press: Press) -> None:
    await _join_party(press)
    view = own_view(press)
    if view.stage is not Stage.CLUING or view.seat not in view.guessers:
        raise _not_for(view)
    latest = "".join(view.clues[-1:])[:DESCRIPTION_LIMIT]
    await press.interaction.response.send_modal(
        press.session.control("make_guess").modal(
            "Guess", text_field("text", "What is it?", MAX_GUESS, latest)
        )
    )


async def _clue_submitted(press: Press) -> None:
    await give_clue(press, press.fields.get("text", ""))


async def _guess_submitted(press: Press) -> None:
    await guess(press, press.fields.get("text", ""))


async def _appeal(press: Press) -> None:
    offered = {board.appeal_key(appeal): appeal for appeal in grounds(own_view(press))}
    if press.choice not in offered:
        raise Refused(EXPIRED)
    await press.session.play(press, offered[press.choice], "Your appeal is in.")


async def _decide(press: Press) -> None:
    await press.session.play(press, Decide(uphold=press.argument == "uphold"), "Decided.")


async def _accept(press: Press) -> None:
    await press.session.play(press, Accept(), "Ready.")


async def _join_party(press: Press) -> None:
    """Guessing is all it takes to join a party, or to come back to one."""
    view = own_view(press)
    if view.seat is None and view.cluer.team == PARTY and view.stage is Stage.CLUING:
        if kept_for(view.seating, press.person.id) == view.cluer:
            raise Refused("A bot is giving clues for you. Press Seats to take over.")
        await lobby.sit(replace(press, argument="0"))


def _not_for(view: TabooView) -> Refused:
    if view.seat is None:
        return Refused("You're not playing in this match. Press Seats to join.")
    return Refused(whose_move(view.stage, view.seat, view.cluer))


HANDLERS: dict[str, Handler] = {
    "begin": _begin,
    "card": _show_card,
    "clue": _ask_for_clue,
    "give_clue": _clue_submitted,
    "guess": _ask_for_guess,
    "make_guess": _guess_submitted,
    "skip": skip,
    "buzz": _buzz,
    "appeal": _appeal,
    "decide": _decide,
    "accept": _accept,
}

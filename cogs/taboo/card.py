"""The private screen of the cluer and the opponents."""

from discord import ButtonStyle

from bot.delivery.secrets import Surface
from bot.layout import Component, Page, action_row, link_button, screen
from bot.text import name, plain, time_left
from cogs.taboo import wording
from cogs.taboo.types import TabooContext
from games.seats import Bot
from games.taboo.cards import Card
from games.taboo.view import Stage, TabooView, guesses
from translations import tr


def version(context: TabooContext, view: TabooView) -> object:
    """A value that changes whenever a seat's private screen does, or None if it has none."""
    if view.seat is None or guesses(view.seat, view.cluer) or view.is_quick:
        return None
    if view.outcome or view.stage is Stage.REVIEW:
        return None
    is_waiting = view.stage is Stage.READY and view.seat != view.cluer
    return None if is_waiting else (view.phase, context.time_warning)


def face(card: Card) -> str:
    taboo = (f"🚫 {plain(word.upper())}" for word in card.taboo)
    return "\n".join([f"# {plain(card.target.upper())}", *taboo])


def render(context: TabooContext, view: TabooView, surface: Surface) -> Page:
    control, is_cluer = context.control, view.seat == view.cluer
    buttons: list[Component] = []
    if view.card and is_cluer:
        rules = tr("Say none of these.")
        if view.options.skips_cost:
            rules += " " + tr("A skip gives the other team a point.")
        text = f"{face(view.card)}\n-# {rules}\n{time_left(context.seconds_left)}"
        buttons += [
            control("clue").button(tr("Clue", context="button"), ButtonStyle.primary, emoji="💡"),
            control("skip").button(tr("Skip", context="button"), emoji="⏭️"),
        ]
    elif view.card and isinstance(view.cluer_was, Bot):
        note = tr("Keep it secret. If a clue is unfair, appeal after the turn.")
        text = f"{face(view.card)}\n-# {note}"
    elif view.card:
        note = tr("Keep it secret, and buzz if {name} slips.", name=name(view.cluer_was))
        text = f"{face(view.card)}\n-# {note}"
        buttons.append(
            control("buzz").button(tr("Buzz", context="button"), ButtonStyle.danger, emoji="🚨")
        )
    elif is_cluer and view.stage is Stage.READY and not view.outcome:
        heading, note = tr("You give the clues"), tr("Your cards appear here once you start.")
        text = f"### {heading}\n{note}"
        buttons.append(
            control("begin").button(
                tr("Start my turn", context="button"), ButtonStyle.success, emoji="▶️"
            )
        )
    else:
        text = tr("The turn is over.")
    if buttons and not surface.buttons:
        text, buttons = f"{text}\n-# " + tr("The buttons are on the board."), []
    row = action_row(*buttons, link_button(tr("Board", context="button"), context.link))
    return Page(screen(text, row, colour=wording.colour(view.cluer.team)))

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
        cost = " A skip gives the other team a point." if view.options.skips_cost else ""
        text = f"{face(view.card)}\n-# Say none of these.{cost}\n{time_left(context.seconds_left)}"
        buttons += [
            control("clue").button("Clue", ButtonStyle.primary, emoji="💡"),
            control("skip").button("Skip", emoji="⏭️"),
        ]
    elif view.card and isinstance(view.cluer_was, Bot):
        text = f"{face(view.card)}\n-# Keep it secret. If a clue is unfair, appeal after the turn."
    elif view.card:
        text = f"{face(view.card)}\n-# Keep it secret, and buzz if {name(view.cluer_was)} slips."
        buttons.append(control("buzz").button("Buzz", ButtonStyle.danger, emoji="🚨"))
    elif is_cluer and view.stage is Stage.READY and not view.outcome:
        text = "### You give the clues\nYour cards appear here once you start."
        buttons.append(control("begin").button("Start my turn", ButtonStyle.success, emoji="▶️"))
    else:
        text = "The turn is over."
    if buttons and not surface.buttons:
        text, buttons = f"{text}\n-# The buttons are on the board.", []
    row = action_row(*buttons, link_button("Board", context.link))
    return Page(screen(text, row, colour=wording.colour(view.cluer.team)))

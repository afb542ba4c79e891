"""A spymaster's private screens: the key, and the review of a doubtful clue."""

import asyncio
from functools import partial

from discord import ButtonStyle

from bot.delivery.secrets import Surface
from bot.fonts import can_draw
from bot.layout import Component, Page, Screen, action_row, link_button, picture, screen
from bot.text import labelled, plain, team_name
from cogs.codenames import wording
from cogs.codenames.key_picture import draw_key
from cogs.codenames.presenter import Presenter
from cogs.codenames.types import CodenamesContext
from cogs.codenames.word_layout import lay_out
from games.codenames.setup import CardKind
from games.codenames.view import CodenamesView, Turn
from translations import tr


async def render_key(context: CodenamesContext, presenter: Presenter, surface: Surface) -> Page:
    view = presenter.view
    assert view.seat is not None and view.key is not None
    own = view.seat.team
    spent = presenter.spent(own)
    groups = {**presenter.key_headings(own), CardKind.BYSTANDER: tr("Bystanders")}
    word_list = "\n".join(
        f"{wording.MARKS[card]} " + labelled(f"{label} ({len(hidden)})", wording.words(hidden))
        for card, label in groups.items()
        if (hidden := sorted(set(view.hidden(card)) - spent))
    )
    title = (
        tr("The match is over")
        if view.outcome
        else tr("You are {team}'s spymaster", team=team_name(own))
    )
    items: list[Component | str] = [f"### {title}"]
    files = []
    if surface.pictures and can_draw("".join(view.words).upper()):
        # The first picture is all new, and slow. After that, a thread costs more than it saves.
        is_first = not any(turn.guesses for turn in view.turns)
        draw = partial(draw_key, lay_out(view.words).lines, view.key, spent)
        png = await asyncio.to_thread(draw) if is_first else draw()
        gallery, file = picture(png, "key.png", tr("The key. The same words are listed below."))
        items.append(gallery)
        files.append(file)
    if surface.until and not view.outcome:
        word_list += "\n-# " + tr(
            "Kept up to date until {time}. Then press Key again.", time=f"<t:{surface.until:.0f}:t>"
        )
    items += [
        word_list,
        action_row(link_button(tr("Back to the match", context="button"), context.link)),
    ]
    return Page(screen(*items, colour=wording.colour(own)), files)


def render_review(context: CodenamesContext, view: CodenamesView) -> Screen:
    clue = view.proposed
    assert clue is not None
    label = plain(Turn(view.team, clue.word, clue.number).label)
    doubts = [plain(str(clue.doubt))] if clue.doubt else []
    if clue.is_second_word and view.taken_back:
        doubts.append(
            tr("It replaces {clue}, which their team has seen.", clue=plain(view.taken_back.label))
        )
    else:
        doubts.append("-# " + tr("If you don't answer, the clue stands."))
    return screen(
        "\n".join(["### " + tr("Allow {clue}?", clue=label), *doubts]),
        action_row(
            context.control("rule", "allow").button(
                tr("Allow", context="button"), ButtonStyle.success
            ),
            context.control("rule", "reject").button(
                tr("Reject", context="button"), ButtonStyle.danger
            ),
        ),
    )

"""The reveal: the rule, the score, a strip of the game, and the bots' reasons."""

import asyncio
from collections.abc import Iterator
from itertools import groupby

from bot.layout import Component, Page, picture, screen
from bot.session.lobby import rematch_row
from bot.text import name, pages, plain
from cogs.redblue import board
from cogs.redblue.strip_picture import draw_strip
from cogs.redblue.types import RedBlueContext
from games.redblue.patterns import Grade
from games.redblue.setup import SEATS
from games.redblue.view import RedBlueView
from translations import Text, tr

PAGE_LIMIT = 3800
_HEADINGS = {
    Grade.EASY: Text("The pattern: {pattern} (easy)"),
    Grade.MEDIUM: Text("The pattern: {pattern} (medium)"),
    Grade.HARD: Text("The pattern: {pattern} (hard)"),
}


async def render(context: RedBlueContext, view: RedBlueView, *, pictures: bool) -> list[Page]:
    assert view.pattern is not None
    names = [name(view.seating[seat]) for seat in SEATS]
    rule = view.pattern.rule.format(first=names[0], second=names[1])
    items: list[Component | str] = [
        "\n".join([f"## {view.headline}", *_result(view)]),
        f"### {_HEADINGS[view.pattern.grade].format(pattern=view.pattern.title)}\n{rule}",
    ]
    files = []
    if view.rounds and pictures:
        png = await asyncio.to_thread(draw_strip, view.rounds)
        gallery, file = picture(png, "redblue.png", _alt(view))
        items.append(gallery)
        files.append(file)
    elif view.rounds:
        items.append(board.rows(view.rounds))
    notes = [" · ".join(map(" ".join, zip(board.NUMBERS, names, strict=True)))]
    if view.reasons and context.thread_id:
        notes.append(tr("Reasons: {thread}", thread=f"<#{context.thread_id}>"))
    items += ["\n".join(f"-# {note}" for note in notes), rematch_row(context)]
    unheard = () if context.thread_id else reasons(view)
    return [
        *(Page(screen(text)) for text in pages(unheard, PAGE_LIMIT)),
        Page(screen(*items, colour=board.COLOUR), files),
    ]


def reasons(view: RedBlueView) -> Iterator[str]:
    for bot, spells in groupby(view.spells(), key=lambda spell: spell[1].by):
        yield "### " + tr("What {name} was thinking, by round", name=name(bot))
        for rounds, reason in spells:
            yield f"**{rounds}:** {plain(reason.text)}"


def _result(view: RedBlueView) -> Iterator[str]:
    yield view.summary
    if note := view.early_end_note:
        yield str(note)
    counts = view.outcome and view.outcome.counts and not view.exhibition
    if counts and view.record and view.score > view.record:
        yield tr("🏆 That beats this server's record of {points}.", points=view.record)


def _alt(view: RedBlueView) -> str:
    first, second = (
        "".join(played.pair[seat.number][0] for played in view.rounds).upper() for seat in SEATS
    )
    rows = tr(
        "Red and blue by round. Player 1: {first}. Player 2: {second}.", first=first, second=second
    )
    return f"{rows} {view.summary}"

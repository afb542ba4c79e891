"""What stands in for any game's board and secrets while its match is paused."""

from discord import ButtonStyle

from bot.layout import Page, Screen, action_row, link_button, screen
from bot.session.context import MatchContext
from bot.text import duration, name
from games.seats import Bot
from matches.state import Pause


def board(context: MatchContext, pause: Pause) -> Screen:
    clock = ""
    if pause.time_left is not None:
        clock = f"The clock is stopped with **{duration(round(pause.time_left))}** left. "
    note = (
        f"## ⏸️ Paused by {name(pause.by)}\n{clock}Any player can resume.\n"
        f"-# Play goes on by itself after {duration(pause.seconds)}."
    )
    if isinstance(pause.by, Bot):
        note = (
            f"## 🪑 Waiting for a person\n{name(pause.by)} can't move right now. {clock}\n"
            "Take its place with **Menu**, then **Resume**. Or just resume, and it tries again."
        )
    control = context.control
    return screen(
        note,
        below=[
            action_row(
                control("resume").button("Resume", ButtonStyle.success, emoji="▶️"),
                context.menu_button(),
            )
        ],
    )


def secret(context: MatchContext) -> Page:
    row = action_row(link_button("Board", context.link))
    return Page(screen("⏸️ This is hidden while the match is paused.", row))

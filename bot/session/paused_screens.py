"""What stands in for any game's board and secrets while its match is paused."""

from discord import ButtonStyle

from bot.layout import Component, Page, Screen, action_row, link_button, screen
from bot.session.context import MatchContext
from bot.text import duration, name
from games.seats import Bot
from matches.state import Pause
from translations import tr


def board(context: MatchContext, pause: Pause) -> Screen:
    clock = ""
    if pause.time_left is not None:
        left = duration(round(pause.time_left))
        clock = tr("The clock is stopped with **{duration}** left.", duration=left) + " "
    if isinstance(pause.by, Bot):
        lines = [
            "## 🪑 " + tr("Waiting for a person"),
            tr("{name} can't move right now.", name=name(pause.by)) + f" {clock}",
            tr(
                "Take its place with **Menu**, then **Resume**. Or just resume, and it tries again."
            ),
        ]
    else:
        lines = [
            "## ⏸️ " + tr("Paused by {name}", name=name(pause.by)),
            clock + tr("Any player can resume."),
            "-# "
            + tr("Play goes on by itself after {duration}.", duration=duration(pause.seconds)),
        ]
    control = context.control
    return screen(
        "\n".join(lines),
        below=[
            action_row(
                control("resume").button(
                    tr("Resume", context="button"), ButtonStyle.success, emoji="▶️"
                ),
                context.menu_button(),
            )
        ],
    )


def secret(context: MatchContext) -> Page:
    note = "⏸️ " + tr("This is hidden while the match is paused.")
    return Page(screen(note, board_link(context)))


def board_link(context: MatchContext) -> Component:
    return action_row(link_button(tr("Board", context="button"), context.link))

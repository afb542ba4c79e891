"""Command options that autocomplete, since they can have more choices than a menu holds."""

from collections.abc import Mapping

from discord.app_commands import Choice

from bot.controls import MENU_SIZE
from games.core import Refused
from translations import Text


def offer(typed: str, titles: Mapping[str, str]) -> list[Choice[str]]:
    """The choices among `titles` that contain what has been typed so far."""
    part = typed.strip().casefold()
    found = [(key, title) for key, title in titles.items() if part in title.casefold()]
    return [Choice(name=title, value=key) for key, title in found[:MENU_SIZE]]


def meant(typed: str, titles: Mapping[str, str]) -> str | None:
    """The key that was picked or typed. An exact key comes first: a title may look like one.

    Of two with one title, the later wins, so a server's own pack comes before a built-in one.
    """
    typed = typed.strip()
    if typed in titles:
        return typed
    by_title = {title.casefold(): key for key, title in titles.items()}
    return by_title.get(typed.casefold(), typed.casefold() if typed.casefold() in titles else None)


def pack_key(typed: str, titles: Mapping[str, str]) -> str:
    if key := meant(typed, titles):
        return key
    raise Refused(Text("This server has no pack called “{name}”.", name=typed.strip()[:100]))

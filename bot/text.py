"""Putting names and other people's words into Discord's markdown."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from math import ceil

from discord.utils import escape_mentions

from games.seat_names import team_title
from games.seats import ERASED_NAME, HIDDEN_NAME, Bot, Person
from players.personas import PERSONAS
from translations import Text, tr

_TEAM_MARKS = {"red": "🟥", "blue": "🔵", "sun": "☀️", "moon": "🌙"}
_STAND_INS = {ERASED_NAME: Text("Former player"), HIDDEN_NAME: Text("Hidden player")}
_MARKUP = re.compile(r"[\\*_`~|\[]|^[#>-]|(?<=\d)\.(?= )")
_ZERO_WIDTH = "\u200b"


@lru_cache(maxsize=4096)
def plain(text: str) -> str:
    """One line that renders as typed: no markdown, mention, timestamp or link."""
    # discord.py's escape_markdown leaves the markup inside a masked link alone.
    escaped = escape_mentions(_MARKUP.sub(r"\\\g<0>", " ".join(text.split())))
    return escaped.replace("<", f"<{_ZERO_WIDTH}").replace("/", f"{_ZERO_WIDTH}/")


def name(who: Person | Bot) -> str:
    if isinstance(who, Bot) and who.vacant:
        return "🪑\u00a0" + tr("Open seat")
    if isinstance(who, Bot):
        return f"{PERSONAS[who.name].face}\u00a0{who.name}"
    return plain(shown_name(who.name))


def shown_name(stored: str) -> str:
    """A stored name, or the words for one that has been erased or hidden."""
    return str(_STAND_INS.get(stored, stored))


def team_mark(team: str) -> str:
    """A team's emoji. The teams differ in shape as well as colour."""
    return _TEAM_MARKS.get(team, "⭐")


def team_name(team: str) -> str:
    return f"{team_mark(team)}\u00a0{team_title(team)}"


def labelled(label: object, value: object) -> str:
    """A line such as "**Timer:** Off". French puts a space before its colon."""
    return tr("**{label}:** {value}", label=label, value=value)


def duration(seconds: int) -> str:
    return str(duration_text(seconds))


def duration_text(seconds: int) -> Text:
    if seconds >= 120:
        return Text("{minutes} min", minutes=ceil(seconds / 60))
    return Text("{seconds} s", seconds=seconds)


def time_left(seconds: int) -> str:
    """The time left as plain text, since Discord's relative times stand still on phones."""
    left = tr("{duration} left", duration=duration(seconds))
    return f"⏳\u00a0**{left}**" if seconds <= 10 else f"⏳\u00a0{left}"


def pages(lines: Iterable[str], limit: int) -> Iterator[str]:
    """Join lines into as few texts of at most `limit` characters as will hold them."""
    page = ""
    for line in lines:
        if page and len(page) + 1 + len(line) > limit:
            yield page
            page = ""
        page = f"{page}\n{line}" if page else line[:limit]
    if page:
        yield page

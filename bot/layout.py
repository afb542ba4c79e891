"""Builds a message's components as the JSON that Discord takes.

A board has 40 of them and is drawn at every press, and discord.py's objects for them cost more
than the game's rules do.
"""

from collections.abc import Iterable, Iterator, Sequence
from io import BytesIO
from typing import Any, NamedTuple

import discord
from discord import ButtonStyle, ComponentType, ui

from translations import Text

Component = dict[str, Any]
COLOUR = 0xF2B134
TEXT_LIMIT = 4000
"""For all the text of one message."""
_ROW, _BUTTON = ComponentType.action_row.value, ComponentType.button.value


class Screen(ui.LayoutView):
    """A message's components, in the form that discord.py's sending methods accept."""

    timeout = None

    def __init__(self, components: Iterable[Component]) -> None:
        # The base class only sets up callbacks and a timeout, and the router needs neither.
        self.components = list(components)

    def is_finished(self) -> bool:
        """discord.py keeps no view that is finished."""
        return True

    def is_dispatchable(self) -> bool:
        return False

    def to_components(self) -> list[Component]:
        return self.components

    def has_components_v2(self) -> bool:
        return True

    def content_length(self) -> int:
        return sum(len(item.get("content", "")) for item in _walk(self.components))

    def digest(self) -> int:
        return hash(repr(self.components))

    def without_rows(self) -> "Screen":
        return Screen(_without_rows(self.components))


class Page(NamedTuple):
    """A screen, and the files that it shows."""

    view: Screen
    files: Sequence[discord.File] = ()


def screen(
    *items: Component | str | Text, colour: int | None = None, below: Sequence[Component] = ()
) -> Screen:
    """A message that is one container of these items, and any controls set apart `below` it."""
    container = {
        "type": ComponentType.container.value,
        "accent_color": colour,
        "components": [item if isinstance(item, dict) else text(item) for item in items],
    }
    return Screen([container, *below])


def text(markdown: str | Text) -> Component:
    return {"type": ComponentType.text_display.value, "content": str(markdown)}


def separator() -> Component:
    return {"type": ComponentType.separator.value}


def action_row(*controls: Component) -> Component:
    return {"type": _ROW, "components": list(controls)}


def section(markdown: str | Text, accessory: Component) -> Component:
    """Text with a button beside it."""
    kind = ComponentType.section.value
    return {"type": kind, "components": [text(markdown)], "accessory": accessory}


def button(
    custom_id: str, label: str | Text, style: ButtonStyle, emoji: str | None, disabled: bool
) -> Component:
    made: Component = {
        "type": _BUTTON,
        "style": style.value,
        "label": str(label)[:80],
        "custom_id": custom_id,
    }
    if emoji:
        made["emoji"] = {"name": emoji}
    if disabled:
        made["disabled"] = True
    return made


def link_button(label: str | Text, url: str) -> Component:
    return {"type": _BUTTON, "style": ButtonStyle.link.value, "label": str(label), "url": url}


def menu(
    custom_id: str, options: Iterable[discord.SelectOption], placeholder: str | None = None
) -> Component:
    """A row that holds one menu, of which one option can be chosen."""
    select = ui.Select[Screen](custom_id=custom_id, options=[*options], placeholder=placeholder)
    return action_row(dict(select.to_component_dict()))


def picture(png: bytes, filename: str, about: str) -> tuple[Component, discord.File]:
    """An item for a screen, and the file to send with it. `about` is its alt text."""
    item = {"media": {"url": f"attachment://{filename}"}, "description": about}
    gallery = {"type": ComponentType.media_gallery.value, "items": [item]}
    return gallery, discord.File(BytesIO(png), filename)


def _walk(components: Iterable[Component]) -> Iterator[Component]:
    for item in components:
        yield item
        yield from _walk(item.get("components", ()))


def _without_rows(components: Iterable[Component]) -> list[Component]:
    return [
        item | {"components": _without_rows(item["components"])} if "components" in item else item
        for item in components
        if item["type"] != _ROW
    ]

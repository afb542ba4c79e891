"""Buttons, menus and modals that keep no state in the process.

All that a handler needs is in the `custom_id`, and one listener routes every press. So controls,
open modals included, outlive a restart, and discord.py's view store stays empty.
"""

import re
from collections.abc import Awaitable, Callable, Mapping, Sequence
from secrets import token_hex
from typing import Any, NamedTuple, Self, TypeVar

import discord
from discord import ButtonStyle, InteractionResponseType, ui

from bot import layout
from bot.layout import Component, Page
from games.core import Refused
from games.seats import Person
from translations import Text

ItemT = TypeVar("ItemT")
_CUSTOM_ID = re.compile(r"gn[0-9a-f]{0,6}:(\d{1,15}):(\d{1,9}):([a-z_]+):(.*)", re.ASCII)
MENU_SIZE = 25
EXPIRED = Text("That control no longer works.")


class Explained(NamedTuple):
    """A menu's choice, with a line under it that says what it means."""

    title: str | Text
    about: Text

    def __str__(self) -> str:
        return str(self.title)


Choices = Mapping[str, str | Text | Explained]
"""A menu's choices, by the value that each one sends."""


class Control(NamedTuple):
    """What a button, menu or modal does, and to which match and phase."""

    match_id: int
    phase: int
    verb: str
    argument: str = ""

    @classmethod
    def parse(cls, custom_id: str) -> Self:
        found = _CUSTOM_ID.fullmatch(custom_id)
        if found is None:
            raise Refused(EXPIRED)
        return cls(int(found[1]), int(found[2]), found[3], found[4])

    @property
    def id(self) -> str:
        return f"gn:{self.match_id}:{self.phase}:{self.verb}:{self.argument}"

    def button(
        self,
        label: str | Text,
        style: ButtonStyle = ButtonStyle.secondary,
        *,
        emoji: str | None = None,
        disabled: bool = False,
    ) -> Component:
        return layout.button(self.id, label, style, emoji, disabled)

    def menu(self, placeholder: str, choices: Choices) -> Component:
        return layout.menu(self.id, _options(choices), placeholder)

    def modal(self, title: str, *fields: ui.Item[Any]) -> ui.Modal:
        # A phone shows what was last typed in a modal whenever its id repeats.
        unique_id = f"gn{token_hex(3)}{self.id.removeprefix('gn')}"
        modal = ui.Modal(title=title, custom_id=unique_id)
        for field in fields:
            modal.add_item(field)
        modal.stop()
        return modal


PanelHandler = Callable[[discord.Interaction[Any], str], Awaitable[None]]


def panel(verb: str, argument: object = "") -> Control:
    """A control that belongs to no match: see `Router.panels`."""
    return Control(0, 0, verb, str(argument))


def stored_id(argument: str) -> int:
    if not re.fullmatch(r"\d{1,19}", argument, re.ASCII) or int(argument) >= 2**63:
        raise Refused(EXPIRED)
    return int(argument)


def person_of(user: discord.abc.User) -> Person:
    return Person(id=user.id, name=user.display_name)


def choice_field(
    key: str, label: str | Text, choices: Choices, *chosen: str, least: int | None = None
) -> ui.Label[Any]:
    """A modal's menu. It takes one choice, or at least `least` if that is given."""
    options = _options(choices, chosen)
    fewest, most = (1, 1) if least is None else (least, len(options))
    menu: ui.Select[Any] = ui.Select(
        custom_id=key, options=options, min_values=fewest, max_values=most, required=fewest > 0
    )
    return ui.Label(text=str(label), component=menu)


def text_field(
    key: str, label: str, max_length: int, description: str = "", filled_in: str = ""
) -> ui.Label[Any]:
    return ui.Label(
        text=label,
        description=description or None,
        component=ui.TextInput(custom_id=key, max_length=max_length, default=filled_in or None),
    )


def pick(items: Sequence[ItemT], index: str) -> ItemT:
    """The item that a control refers to by position."""
    try:
        return items[int(index)]
    except (ValueError, IndexError):
        raise Refused(EXPIRED) from None


def chosen(interaction: discord.Interaction[Any]) -> str:
    """What a menu chose."""
    data: Any = interaction.data
    return str(next(iter(data.get("values", ())), ""))


def answers(interaction: discord.Interaction[Any]) -> dict[str, list[str]]:
    """What was typed or chosen in each field of a submitted modal."""
    data: Any = interaction.data
    fields = (row["component"] for row in data.get("components", ()) if "component" in row)
    return {field["custom_id"]: field.get("values", [field.get("value") or ""]) for field in fields}


async def reply_privately(
    interaction: discord.Interaction[Any], reply: str | Text | Page, *files: discord.File
) -> None:
    """Answer so that only the asker sees it."""
    body: dict[str, Any] = (
        {"view": reply.view} if isinstance(reply, Page) else {"content": str(reply)}
    )
    attached = [*files, *(reply.files if isinstance(reply, Page) else ())]
    is_deferred = interaction.response.type is InteractionResponseType.deferred_channel_message
    if is_deferred and not interaction.extras.get("is_answered"):
        # Discord has deprecated completing a deferred reply with a follow-up.
        await interaction.edit_original_response(**body, attachments=attached)
        interaction.extras["is_answered"] = True
    elif interaction.response.is_done():
        await interaction.followup.send(**body, files=attached, ephemeral=True)
    else:
        await interaction.response.send_message(**body, files=attached, ephemeral=True)


def on_menu(choices: Choices, chosen: Sequence[str] = ()) -> list[str]:
    """As many of the choices as a menu holds, with those that are chosen first in line."""
    return sorted(choices, key=lambda value: value not in chosen)[:MENU_SIZE]


def _options(choices: Choices, chosen: Sequence[str] = ()) -> list[discord.SelectOption]:
    shown = on_menu(choices, chosen)
    return [
        discord.SelectOption(
            label=str(label)[:100],
            description=str(label.about) if isinstance(label, Explained) else None,
            value=value,
            default=value in chosen,
        )
        for value, label in choices.items()
        if value in shown
    ]

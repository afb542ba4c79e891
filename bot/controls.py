"""Buttons, menus and modals that keep no state in the process.

All that a handler needs is in the `custom_id`, and one listener routes every press. So controls,
open modals included, outlive a restart, and discord.py's view store stays empty.
"""

import re
from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass
from io import BytesIO
from typing import TYPE_CHECKING, Any, NamedTuple, Self

import discord
from discord import ButtonStyle, ui

from games.core import Refused
from games.seats import Person, Seat, seat_of

if TYPE_CHECKING:
    from bot.session.match_session import MatchSession

_CUSTOM_ID = re.compile(r"gn:(\d{1,15}):(\d{1,9}):([a-z_]+):(.*)", re.ASCII)
MENU_SIZE = 25
EXPIRED = "That control no longer works."


class Control(NamedTuple):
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
        label: str,
        style: ButtonStyle = ButtonStyle.secondary,
        *,
        emoji: str | None = None,
        disabled: bool = False,
    ) -> ui.Button[Any]:
        return ui.Button(
            label=label[:80], style=style, emoji=emoji, disabled=disabled, custom_id=self.id
        )

    def menu(self, placeholder: str, choices: Mapping[str, str]) -> ui.ActionRow[Any]:
        return ui.ActionRow(
            ui.Select(custom_id=self.id, placeholder=placeholder, options=_options(choices))
        )

    def modal(self, title: str, *fields: ui.Item[Any]) -> ui.Modal:
        modal = ui.Modal(title=title, custom_id=self.id)
        for field in fields:
            modal.add_item(field)
        modal.stop()
        return modal


@dataclass(frozen=True)
class Press:
    """A person's use of a control or a command on a match."""

    interaction: discord.Interaction[Any]
    session: "MatchSession"
    phase: int | None = None
    argument: str = ""

    @property
    def person(self) -> Person:
        return person_of(self.interaction.user)

    @property
    def seat(self) -> Seat | None:
        return seat_of(self.session.match.seating, self.interaction.user.id)

    @property
    def choice(self) -> str:
        """What a menu chose, or else the control's own argument."""
        return chosen(self.interaction) or self.argument

    @property
    def fields(self) -> dict[str, str]:
        """A submitted modal's answers."""
        return {key: next(iter(given), "") for key, given in answers(self.interaction).items()}


Handler = Callable[[Press], Awaitable[None]]
PanelHandler = Callable[[discord.Interaction[Any], str], Awaitable[None]]


class Page(NamedTuple):
    view: ui.LayoutView
    files: Sequence[discord.File] = ()


def panel(verb: str, argument: object = "") -> Control:
    """A control that belongs to no match: see `GameNight.panels`."""
    return Control(0, 0, verb, str(argument))


def stored_id(argument: str) -> int:
    if not re.fullmatch(r"\d{1,18}", argument, re.ASCII):
        raise Refused(EXPIRED)
    return int(argument)


def person_of(user: discord.abc.User) -> Person:
    return Person(id=user.id, name=user.display_name)


def screen(
    *items: ui.Item[Any] | str, colour: int | None = None, below: Sequence[ui.Item[Any]] = ()
) -> ui.LayoutView:
    """A message that is one container of these items, and any controls set apart `below` it."""
    view = ui.LayoutView(timeout=None)
    children = (ui.TextDisplay(item) if isinstance(item, str) else item for item in items)
    for item in (ui.Container(*children, accent_colour=colour), *below):
        view.add_item(item)
    view.stop()
    return view


def picture(png: bytes, filename: str, about: str) -> tuple[ui.MediaGallery[Any], discord.File]:
    """An item for a screen, and the file to send with it. `about` is its alt text."""
    file = discord.File(BytesIO(png), filename)
    return ui.MediaGallery(discord.MediaGalleryItem(file, description=about)), file


def choice_field(
    key: str, label: str, choices: Mapping[str, str], *chosen: str, least: int | None = None
) -> ui.Label[Any]:
    """A menu of one choice; or, given the `least` to choose, of any number."""
    options = _options(choices, chosen)
    fewest, most = (1, 1) if least is None else (least, len(options))
    menu: ui.Select[Any] = ui.Select(
        custom_id=key, options=options, min_values=fewest, max_values=most, required=fewest > 0
    )
    return ui.Label(text=label, component=menu)


def text_field(key: str, label: str, max_length: int, description: str = "") -> ui.Label[Any]:
    return ui.Label(
        text=label,
        description=description or None,
        component=ui.TextInput(custom_id=key, max_length=max_length),
    )


def pick(items: Sequence[Any], index: str) -> Any:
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


async def reply_privately(interaction: discord.Interaction[Any], reply: str | Page) -> None:
    """Answer so that only the asker sees it."""
    done = interaction.response.is_done()
    send: Any = interaction.followup.send if done else interaction.response.send_message
    if isinstance(reply, str):
        await send(reply, ephemeral=True)
    else:
        await send(view=reply.view, files=reply.files, ephemeral=True)


def _options(choices: Mapping[str, str], chosen: Sequence[str] = ()) -> list[discord.SelectOption]:
    """As many choices as a menu holds, never leaving out one that is chosen."""
    shown = sorted(choices, key=lambda value: value not in chosen)[:MENU_SIZE]
    return [
        discord.SelectOption(label=label[:100], value=value, default=value in chosen)
        for value, label in choices.items()
        if value in shown
    ]

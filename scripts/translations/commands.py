"""Finds the slash commands' descriptions and choices, which Discord translates by their text."""

from collections.abc import Iterator
from typing import Any

from discord import app_commands

from bot.languages import COMMAND_CONTEXT
from cogs.catalogue import COGS
from scripts.translations.source import SourceMessage


def command_messages() -> Iterator[SourceMessage]:
    for cog in COGS:
        path = cog.__module__.replace(".", "/") + ".py"
        texts = [text for command in cog.__cog_app_commands__ for text in _texts(command)]
        if cog.__cog_is_app_commands_group__:
            texts.insert(0, str(cog.__cog_group_description__))
        yield from (SourceMessage(text, "", COMMAND_CONTEXT, path) for text in texts)


def _texts(command: app_commands.Command[Any, ..., Any] | app_commands.Group) -> Iterator[str]:
    yield command.description
    if isinstance(command, app_commands.Group):
        for child in command.commands:
            yield from _texts(child)
        return
    for parameter in command.parameters:
        yield parameter.description
        names = (choice.name for choice in parameter.choices)
        yield from (name for name in names if any(map(str.isalpha, name)))

"""Chooses the language in which each interaction is answered and each command is described."""

from collections.abc import Iterator
from contextlib import AbstractContextManager
from typing import Any

import discord
from discord import app_commands

from bot.server import Servers
from translations import (
    ENGLISH,
    in_language,
    languages,
    load_catalogue,
    prepare,
    set_language,
    supported,
)
from translations.language import CATALOGUES

# Not translated: it is a note to translators.
COMMAND_CONTEXT = "slash command"
_Place = app_commands.TranslationContextLocation
_TRANSLATED = (
    _Place.command_description,
    _Place.group_description,
    _Place.parameter_description,
    _Place.choice_name,
)
"""Names stay English, so that a command is the same in every message and for every reader."""


async def answer_in_readers_language(
    interaction: discord.Interaction[Any], servers: Servers
) -> None:
    """Write in the asker's language from here on. Whatever is public switches to the server's."""
    language = supported(interaction.locale)
    if interaction.guild_id:
        # The interaction keeps the server in memory until a match that it opens does.
        server = interaction.extras["server"] = await servers.get(interaction.guild_id)
        language = server.readers[interaction.user.id] = language or server.language
    await prepare(language or ENGLISH)
    set_language(language or ENGLISH)


def for_everyone(interaction: discord.Interaction[Any]) -> AbstractContextManager[None]:
    """Write in the server's language, for the public part of an answer."""
    return in_language(interaction.extras["server"].language)


class LanguageTree(app_commands.CommandTree[Any]):
    """Runs every command and autocomplete in its reader's language."""

    async def interaction_check(self, interaction: discord.Interaction[Any], /) -> bool:
        await answer_in_readers_language(interaction, self.client.servers)
        return True


class CommandTranslator(app_commands.Translator):
    """Gives Discord the commands' descriptions in each of its locales that we have."""

    async def translate(
        self,
        string: app_commands.locale_str,
        locale: discord.Locale,
        context: app_commands.TranslationContextTypes,
    ) -> str | None:
        language = supported(locale)
        if language is None or language == ENGLISH or context.location not in _TRANSLATED:
            return None
        await prepare(language)
        return load_catalogue(language).pgettext(COMMAND_CONTEXT, string.message)


def catalogue_bytes() -> Iterator[bytes]:
    """The catalogues as they are stored, which shows a change without the cost of reading them."""
    return (CATALOGUES.joinpath(f"{code}.po").read_bytes() for code in languages()[1:])

"""The `/privacy` command, and the hourly deletion of old data."""

import logging
import sqlite3
from collections.abc import Iterable
from typing import Any

import discord
from discord import ButtonStyle, app_commands
from discord.ext import commands, tasks

from bot.client import GameNight
from bot.controls import EXPIRED, panel, reply_privately
from bot.layout import COLOUR, Page, Screen, action_row, screen, section, separator
from bot.text import plain
from cogs.downloads import begin_download, send_download
from cogs.privacy.service import PrivacyService
from games.core import Refused
from storage.personal_data import is_opted_out, set_opted_out
from storage.retention import DAYS_KEPT, note_removal, note_return
from translations import Text, tr

log = logging.getLogger(__name__)

_VERB = "privacy"
_RESULTS = Text(
    "**Results:** your Discord id, name, scores and ratings, until you erase them or "
    "{days} days after I leave a server.",
    days=DAYS_KEPT,
)
_MOVES = Text(
    "**Moves:** your clues, your guesses and what you said to the bots, "
    "for {days} days, so that matches have recaps. Audio is never stored.",
    days=DAYS_KEPT,
)
_PROVIDERS = Text(
    "**Language models:** when one plays in your match, your display name and what you say in the "
    "game may go to its provider ({providers})."
)
_LISTENER = Text(
    "**Voice:** if you agree to be heard, your speech goes to {provider} to be transcribed."
)
_ERASE = Text(
    "Your id, name, ratings and everything you typed are removed from my records in every "
    "server. Other people keep their results. Messages already posted in Discord stay. "
    "This can't be undone."
)
_ERASE_OPT_OUT = Text("I'll also forget that you opted out, so a later match will list you again.")
_STILL_PLAYING = Text(
    "A match that you sat in is still open. It won't count for you, and you will be erased "
    "from it as soon as it ends."
)


class PrivacyCog(commands.Cog):
    """Offers `/privacy`, and tracks which servers have removed the bot."""

    def __init__(self, bot: GameNight) -> None:
        self.bot = bot
        self.service = PrivacyService(bot)
        bot.panels[_VERB] = self._press

    async def cog_unload(self) -> None:
        self._delete_expired.cancel()

    @app_commands.command(description="Download or erase your data, or leave the leaderboards")
    async def privacy(self, interaction: discord.Interaction) -> None:
        await reply_privately(interaction, Page(await self._render(interaction.user.id)))

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        await self.service.catch_up_on_removals()
        if not self._delete_expired.is_running():
            self._delete_expired.start()

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await note_removal(self.bot.database, guild.id, self.bot.clock.now())

    @commands.Cog.listener()
    @commands.Cog.listener("on_guild_available")
    async def on_guild_join(self, guild: discord.Guild) -> None:
        await note_return(self.bot.database, guild.id)

    @commands.Cog.listener()
    async def on_match_closed(self, _: object) -> None:
        await self.service.rewrite_logs()

    @tasks.loop(hours=1)
    async def _delete_expired(self) -> None:
        try:
            await self.service.delete_expired()
        except sqlite3.Error:
            log.exception("Could not delete old data; trying again in an hour")

    async def _render(self, person_id: int) -> Screen:
        out = await is_opted_out(self.bot.database, person_id)
        settings, facts = self.bot.settings, ["## " + tr("Your data"), str(_RESULTS), str(_MOVES)]
        if settings.models:
            facts.append(_PROVIDERS.format(providers=_providers(settings.models)))
        if settings.listen_model:
            facts.append(_LISTENER.format(provider=_providers([settings.listen_model])))
        listing = (
            tr("You are **hidden** from leaderboards, and only you can see your card.")
            if out
            else tr("You are **shown** on leaderboards.")
        )
        label = tr("Show me", context="button") if out else tr("Hide me", context="button")
        toggle = panel(_VERB, "show" if out else "hide").button(label)
        return screen(
            "\n".join(facts),
            action_row(
                panel(_VERB, "export").button(tr("Download", context="button")),
                panel(_VERB, "ask").button(tr("Erase…", context="button"), ButtonStyle.danger),
            ),
            separator(),
            section(listing, accessory=toggle),
            colour=COLOUR,
        )

    async def _press(self, interaction: discord.Interaction[Any], choice: str) -> None:
        person_id = interaction.user.id
        match choice:
            case "export":
                await begin_download(interaction)
                data = await self.service.export(person_id)
                note = tr("Everything that I hold about you, from every server.")
                await send_download(interaction, note, "my-data.json", data)
            case "ask":
                await interaction.response.edit_message(view=await self._confirmation(person_id))
            case "erase":
                await interaction.response.edit_message(view=screen(tr("Erasing…")))
                rest = "" if await self.service.erase(person_id) else f" {_STILL_PLAYING}"
                done = screen(tr("Your data is erased.") + rest)
                await interaction.edit_original_response(view=done)
            case "hide" | "show":
                await set_opted_out(self.bot.database, person_id, out=choice == "hide")
                await interaction.response.edit_message(view=await self._render(person_id))
            case "back":
                await interaction.response.edit_message(view=await self._render(person_id))
            case _:
                raise Refused(EXPIRED)

    async def _confirmation(self, person_id: int) -> Screen:
        out = await is_opted_out(self.bot.database, person_id)
        heading = tr("Erase your data?")
        return screen(
            f"### {heading}\n{_ERASE}" + (f"\n{_ERASE_OPT_OUT}" if out else ""),
            action_row(
                panel(_VERB, "erase").button(
                    tr("Erase my data", context="button"), ButtonStyle.danger
                ),
                panel(_VERB, "back").button(tr("Cancel", context="button")),
            ),
        )


def _providers(models: Iterable[str]) -> str:
    return plain(", ".join(sorted({model.partition("/")[0] for model in models})))

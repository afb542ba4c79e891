"""`/settings`: one panel for a server's moderators."""

import asyncio
from typing import Any

import discord
from discord import app_commands, ui
from discord.ext import commands
from pydantic import ValidationError

from bot.client import GameNight
from bot.controls import EXPIRED, answers, choice_field, panel, reply_privately
from bot.layout import COLOUR, Page, Screen, action_row, screen
from bot.permissions import require_manager
from bot.server import Server
from bot.session.lobby import LEVELS
from bot.session.roster_text import model_name
from bot.text import plain
from cogs.calendar_settings import CalendarSettings
from cogs.codenames.discord_game import TIMERS
from games.core import Refused
from games.packs import PACK_TITLES
from storage.server_settings import ServerSettings, save_changes
from storage.usage import Usage

_BY_LANGUAGE = "language"
_MENUS: dict[str, tuple[str, dict[str, str]]] = {
    "language": ("Language of the words", PACK_TITLES),
    "timer": ("Timer", TIMERS),
    "single_tap": (
        "Guessing",
        {"False": "Tap to point, tap again to guess", "True": "One tap guesses"},
    ),
    "level": ("Bot skill", LEVELS),
    "chatty": ("Bot talk", {"True": "Chatty", "False": "Quiet: only when spoken to"}),
}


class SettingsCog(commands.Cog):
    """Lets managers change their server's settings."""

    def __init__(self, bot: GameNight) -> None:
        self.bot = bot
        self._calendar = CalendarSettings(bot)
        bot.panels["daily_post_form"] = self._calendar.open_form
        bot.panels["daily_post_save"] = self._save_daily_post
        bot.panels["server_form"] = self._open_form
        bot.panels["server_save"] = self._save

    @app_commands.command(description="Change how games are played on this server")
    @app_commands.default_permissions(manage_guild=True)
    @app_commands.describe(timezone="Set the server's time zone: type your city or country")
    async def settings(self, interaction: discord.Interaction, timezone: str | None = None) -> None:
        require_manager(interaction)
        if timezone is not None:
            await self._calendar.set_zone(interaction.guild_id or 0, timezone)
        await reply_privately(interaction, Page(await self._render(interaction)))

    @settings.autocomplete("timezone")
    async def _offer_zones(
        self, _: discord.Interaction, typed: str
    ) -> list[app_commands.Choice[str]]:
        return await asyncio.to_thread(self._calendar.offer_zones, typed)

    async def _save_daily_post(self, interaction: discord.Interaction, _: str) -> None:
        await self._calendar.save_form(interaction)
        await interaction.response.edit_message(view=await self._render(interaction))

    async def _open_form(self, interaction: discord.Interaction, form: str) -> None:
        require_manager(interaction)
        server = await self.bot.servers.get(interaction.guild_id)
        if form == "games":
            packs = _packs(server)
            chosen = server.settings.pack if server.settings.pack in packs else _BY_LANGUAGE
            fields = [_menu(server, key) for key in ("language", "timer", "single_tap")]
            fields.insert(1, choice_field("pack", "Codenames word pack", packs, chosen or ""))
        else:
            fields = [_menu(server, key) for key in ("level", "chatty")]
            fields.append(_channels(server, interaction.guild))
            if models := {model: model_name(model) for model in self.bot.settings.models}:
                allowed = models.keys() - server.settings.barred_models
                fields.append(
                    choice_field(
                        "models", "AI models that hosts may use", models, *allowed, least=0
                    )
                )
        await interaction.response.send_modal(panel("server_save").modal("Settings", *fields))

    async def _save(self, interaction: discord.Interaction, _: str) -> None:
        require_manager(interaction)
        given = answers(interaction)
        changes: dict[str, Any] = {key: given[key][0] for key in _MENUS if given.get(key)}
        if changes.get("language", "en") not in PACK_TITLES:
            raise Refused(EXPIRED)
        if given.get("pack"):
            changes["pack"] = None if given["pack"] == [_BY_LANGUAGE] else given["pack"][0]
        if "level" in given:
            # An optional menu with nothing chosen may be left out of the submission.
            allowed = given.get("models", ())
            changes["barred_models"] = [m for m in self.bot.settings.models if m not in allowed]
            changes["channels"] = given.get("channels", ())
        try:
            valid = ServerSettings.model_validate(changes)
        except ValidationError:
            raise Refused(EXPIRED) from None
        await save_changes(self.bot.database, interaction.guild_id or 0, valid)
        await self.bot.servers.reload(interaction.guild_id)
        await interaction.response.edit_message(view=await self._render(interaction))

    async def _render(self, interaction: discord.Interaction) -> Screen:
        server = await self.bot.servers.get(interaction.guild_id)
        settings = server.settings
        shown = {
            key: f"**{label}:** {choices[str(getattr(settings, key))].partition(':')[0]}"
            for key, (label, choices) in _MENUS.items()
        }
        pack = server.pack_titles("codenames")[server.default_pack("codenames")]
        channels = ", ".join(f"<#{channel}>" for channel in settings.channels) or "any"
        games = [shown["language"], f"**Codenames word pack:** {plain(pack)}"]
        games += [shown["timer"], shown["single_tap"]]
        bots = [shown["level"], shown["chatty"], f"**Channels:** {channels}"]
        bots += await self._models(interaction, settings)
        return screen(
            "## Server settings\n-# Hosts can change the pack, timer and bot skill in their lobby.",
            "\n".join(["### Games", *games]),
            action_row(panel("server_form", "games").button("Change games")),
            "\n".join(["### Bots and channels", *bots]),
            action_row(panel("server_form", "bots").button("Change bots and channels")),
            await self._calendar.summary(interaction),
            action_row(panel("daily_post_form").button("Change the daily post")),
            colour=COLOUR,
        )

    async def _models(self, interaction: discord.Interaction, own: ServerSettings) -> list[str]:
        offer = self.bot.settings
        allowed = (plain(model_name(m)) for m in offer.models if m not in own.barred_models)
        lines = [f"**AI models:** {', '.join(['built-in AI', *allowed])}"]
        if offer.models:
            spent = await Usage(self.bot.database).today(self.bot.clock.now(), interaction.guild_id)
            lines.append(
                f"**Spent today:** ${spent.dollars:.2f} of ${offer.server_daily_dollars:.2f}\n"
                f"-# {spent.calls:,} of {offer.server_daily_calls:,} calls, "
                f"{spent.tokens:,} of {offer.server_daily_tokens:,} tokens"
            )
        return lines


def _menu(server: Server, key: str) -> ui.Label[Any]:
    label, choices = _MENUS[key]
    return choice_field(key, label, choices, str(getattr(server.settings, key)))


def _packs(server: Server) -> dict[str, str]:
    titles = server.pack_titles("codenames")
    own = {key: title for key, title in titles.items() if key not in PACK_TITLES}
    return {_BY_LANGUAGE: "The language's built-in pack"} | own


def _channels(server: Server, guild: discord.Guild | None) -> ui.Label[Any]:
    assert guild is not None
    kinds, not_deleted = discord.ChannelType, filter(guild.get_channel, server.settings.channels)
    menu: ui.ChannelSelect[Any] = ui.ChannelSelect(
        custom_id="channels",
        channel_types=[kinds.text, kinds.news, kinds.voice, kinds.forum],
        min_values=0,
        max_values=25,
        required=False,
        default_values=[discord.Object(channel) for channel in not_deleted],
    )
    return ui.Label(text="Allowed channels", description="Leave empty for any.", component=menu)

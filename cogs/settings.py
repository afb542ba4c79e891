"""`/settings`: one panel for a server's moderators."""

import asyncio
from typing import Any

import discord
from discord import app_commands, ui
from discord.ext import commands
from pydantic import ValidationError

from bot.client import GameNight
from bot.controls import EXPIRED, Choices, Explained, answers, choice_field, panel, reply_privately
from bot.layout import COLOUR, Page, Screen, action_row, screen
from bot.permissions import require_manager
from bot.server import Server
from bot.session.lobby import LEVELS
from bot.session.roster_text import model_name
from bot.text import labelled, plain
from cogs.calendar_settings import CalendarSettings
from cogs.codenames.discord_game import TIMERS
from games.core import Refused
from games.packs import PACK_TITLES
from games.seats import LOCAL
from storage.server_settings import ServerSettings, save_changes
from storage.usage import Usage
from translations import Text, decimal, tr

_BY_LANGUAGE = "language"
_PACK = Text("Codenames word pack", context="form")
_MENUS: dict[str, tuple[Text, Choices]] = {
    "language": (Text("Language", context="form"), PACK_TITLES),
    "timer": (Text("Timer", context="form"), TIMERS),
    "single_tap": (
        Text("Guessing", context="form"),
        {
            "False": Text("Tap to point, tap again to guess", context="menu"),
            "True": Text("One tap guesses", context="menu"),
        },
    ),
    "level": (Text("Bot skill", context="form"), LEVELS),
    "chatty": (
        Text("Bot talk", context="form"),
        {
            "True": Text("Chatty", context="menu"),
            "False": Explained(
                Text("Quiet", context="menu"), Text("Only when spoken to", context="menu")
            ),
        },
    ),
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
            fields.insert(1, choice_field("pack", _PACK, packs, chosen or ""))
        else:
            fields = [_menu(server, key) for key in ("level", "chatty")]
            fields.append(_channels(server, interaction.guild))
            if models := {model: model_name(model) for model in self.bot.settings.models}:
                allowed = models.keys() - server.settings.barred_models
                fields.append(
                    choice_field(
                        "models",
                        tr("AI models that hosts may use", context="form"),
                        models,
                        *allowed,
                        least=0,
                    )
                )
        await interaction.response.send_modal(
            panel("server_save").modal(tr("Settings", context="form"), *fields)
        )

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
            key: labelled(label, choices[str(getattr(settings, key))])
            for key, (label, choices) in _MENUS.items()
        }
        pack = server.pack_titles("codenames")[server.default_pack("codenames")]
        channels = ", ".join(f"<#{channel}>" for channel in settings.channels) or tr(
            "any", context="channels"
        )
        games = [shown["language"], labelled(_PACK, plain(pack))]
        games += [shown["timer"], shown["single_tap"]]
        bots = [shown["level"], shown["chatty"], labelled(tr("Channels"), channels)]
        bots += await self._models(interaction, settings)
        return screen(
            "## "
            + tr("Server settings")
            + "\n-# "
            + tr("Hosts can change the pack, timer and bot skill in their lobby."),
            "\n".join(["### " + tr("Games"), *games]),
            action_row(panel("server_form", "games").button(tr("Change games", context="button"))),
            "\n".join(["### " + tr("Bots and channels"), *bots]),
            action_row(
                panel("server_form", "bots").button(
                    tr("Change bots and channels", context="button")
                )
            ),
            await self._calendar.summary(interaction),
            action_row(
                panel("daily_post_form").button(tr("Change the daily post", context="button"))
            ),
            colour=COLOUR,
        )

    async def _models(self, interaction: discord.Interaction, own: ServerSettings) -> list[str]:
        offer = self.bot.settings
        allowed = (plain(model_name(m)) for m in offer.models if m not in own.barred_models)
        lines = [labelled(tr("AI models"), ", ".join([model_name(LOCAL), *allowed]))]
        if offer.models:
            spent = await Usage(self.bot.database).today(self.bot.clock.now(), interaction.guild_id)
            dollars = tr(
                "**Spent today:** ${spent} of ${cap}",
                spent=decimal(spent.dollars, 2),
                cap=decimal(offer.server_daily_dollars, 2),
            )
            use = tr(
                "{calls} of {most_calls} calls, {tokens} of {most_tokens} tokens",
                calls=decimal(spent.calls),
                most_calls=decimal(offer.server_daily_calls),
                tokens=decimal(spent.tokens),
                most_tokens=decimal(offer.server_daily_tokens),
            )
            lines += [dollars, f"-# {use}"]
        return lines


def _menu(server: Server, key: str) -> ui.Label[Any]:
    label, choices = _MENUS[key]
    return choice_field(key, label, choices, str(getattr(server.settings, key)))


def _packs(server: Server) -> dict[str, str]:
    titles = server.pack_titles("codenames")
    own = {key: title for key, title in titles.items() if key not in PACK_TITLES}
    return {_BY_LANGUAGE: tr("The language's built-in pack", context="menu")} | own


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
    return ui.Label(
        text=tr("Allowed channels", context="form"),
        description=tr("Leave empty for any.", context="menu"),
        component=menu,
    )

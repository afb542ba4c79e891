"""The Discord client."""

import hashlib
import json
import logging
import time
from collections.abc import Callable, Sequence
from random import Random, SystemRandom
from typing import Any

import discord
from discord import app_commands
from discord.ext import commands

from bot.languages import CommandTranslator, LanguageTree, catalogue_bytes
from bot.router import Router
from bot.scheduler import Scheduler
from bot.server import Servers
from bot.session.registry import SessionRegistry
from bot.settings import Settings
from bot.voice.service import VoiceService
from matches.clock import Clock
from players.llm.budget import Budget
from players.roster import Roster
from storage.database import Database
from storage.match_log import MatchLog
from storage.synced_commands import last_digest, save_digest
from storage.timers import TimerStore
from storage.usage import Usage

log = logging.getLogger(__name__)

PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    attach_files=True,
    read_message_history=True,
    create_public_threads=True,
    send_messages_in_threads=True,
    manage_webhooks=True,
    create_events=True,
    connect=True,
    speak=True,
)


class GameNight(commands.AutoShardedBot):
    """The bot: it owns what its cogs share, and hands Discord's events to the router."""

    def __init__(
        self,
        settings: Settings,
        database: Database,
        cogs: Sequence[Callable[["GameNight"], commands.Cog]],
        rng: Random | None = None,
        clock: Clock | None = None,
        roster: Roster | None = None,
    ) -> None:
        self._wanted_intents = discord.Intents(guilds=True, guild_messages=True, voice_states=True)
        own = settings.shards
        sharding: dict[str, Any] = (
            {"shard_ids": [*own.ids], "shard_count": own.count} if own else {}
        )
        super().__init__(
            command_prefix=commands.when_mentioned,
            help_command=None,
            tree_cls=LanguageTree,
            intents=self._wanted_intents,
            max_messages=None,
            **sharding,
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_contexts=app_commands.AppCommandContext(guild=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
        )
        self.settings = settings
        self.database = database
        # Boards are public, and a seeded generator's keys could be worked out from them.
        self.rng = rng or SystemRandom()
        self.clock = clock or Clock()
        self.match_log = MatchLog(database)
        self.roster = roster or Roster(settings, Usage(database), settings.models_dir)
        self.voice = VoiceService(settings, Budget(settings, Usage(database), time.time))
        self.servers = Servers(database)
        self.registry = SessionRegistry(
            self, settings, self.match_log, self.servers, self.roster, self.rng, self.clock
        )
        self.router = Router(self.registry, self.servers)
        self.scheduler = Scheduler(self, TimerStore(database), self.servers, self.clock)
        self.games = self.registry.games
        self.panels = self.router.panels
        self._cog_types = cogs
        self._connection.parsers["INTERACTION_CREATE"] = self._parse_interaction
        self.tree.error(self.router.answer_error)

    @property
    def invite_link(self) -> str:
        return discord.utils.oauth_url(self.application_id or 0, permissions=PERMISSIONS)

    async def setup_hook(self) -> None:
        # Asking for message content when the operator has not switched it on fails the connection.
        flags = self.application_flags
        self._wanted_intents.message_content = (
            flags.gateway_message_content or flags.gateway_message_content_limited
        )
        for make_cog in self._cog_types:
            await self.add_cog(make_cog(self))
        await self.registry.load()
        if 0 in self.settings.own_shards.ids:
            await self._sync_commands()
        log.info("Invite me to a server: %s", self.invite_link)

    async def close(self) -> None:
        if not self.is_closed():
            self.scheduler.stop()
            await self.registry.suspend()
            await self.roster.aclose()
        await super().close()

    async def on_guild_available(self, guild: discord.Guild) -> None:
        self.registry.resume(guild.id)
        await self.on_guild_join(guild)  # It may have added the bot while that was down.

    async def on_guild_join(self, guild: discord.Guild) -> None:
        self.scheduler.wake()
        await self.servers.adopt_locale(guild.id, guild.preferred_locale)

    async def on_ready(self) -> None:
        servers, matches = len(self.guilds), len(self.registry.sessions)
        log.info("Ready as %s in %d servers, with %d open matches", self.user, servers, matches)
        self.registry.resume()
        self.scheduler.wake()

    async def on_interaction(self, interaction: discord.Interaction[Any]) -> None:
        await self.router.route_press(interaction)

    async def on_app_command_completion(
        self, interaction: discord.Interaction[Any], _: object
    ) -> None:
        self.router.note_answered(interaction)

    async def on_message(self, message: discord.Message, /) -> None:
        await self.router.route_message(message)

    async def on_raw_message_edit(self, event: discord.RawMessageUpdateEvent) -> None:
        await self.router.route_edit(event.message)

    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        self.registry.webhooks.forget(channel.id)
        await self.registry.abandon(channel.id)

    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        await self.registry.abandon(event.thread_id)

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self.registry.abandon(guild.id)

    def _parse_interaction(self, data: Any) -> None:
        """Parse an interaction without its copy of the board, which is slow and never read."""
        if pressed := data.get("message"):
            data = data | {"message": pressed | {"components": []}}
        self._connection.parse_interaction_create(data)

    async def _sync_commands(self) -> None:
        payload = [command.to_dict(self.tree) for command in self.tree.get_commands()]
        parts = [json.dumps(payload, sort_keys=True).encode(), *catalogue_bytes()]
        digest = hashlib.sha256(b"".join(parts)).hexdigest()
        application_id = self.application_id or 0
        if digest != await last_digest(self.database, application_id):
            await self.tree.set_translator(CommandTranslator())
            await self.tree.sync()
            await self.tree.set_translator(None)
            await save_digest(self.database, application_id, digest)
            log.info("Synced the slash commands")

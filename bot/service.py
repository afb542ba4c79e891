"""Running the bot as a process, until it is told to stop."""

import asyncio
import gc
import logging
import signal
import sqlite3
import sys
from collections.abc import Callable, Sequence
from contextlib import aclosing, suppress

import aiohttp
import discord
from discord.ext import commands

from bot.client import GameNight
from bot.settings import Settings
from games.core import Refused
from storage.database import Database

log = logging.getLogger(__name__)

PULSE = 10
Cogs = Sequence[Callable[[GameNight], commands.Cog]]


async def serve(settings: Settings, cogs: Cogs) -> None:
    """Raises `Refused`, with a line for the operator, when the bot cannot start."""
    if settings.discord_token is None:
        raise Refused("DISCORD_TOKEN is not set. Put your bot's token in .env: see .env.example.")
    _set_up_logging(settings)
    _favour_the_event_loop()
    settings.data_dir.mkdir(parents=True, exist_ok=True, mode=0o700)
    try:
        with settings.own_shards.claimed(settings.data_dir):
            async with (
                aclosing(await Database.open(settings.database_path)) as database,
                GameNight(settings, database, cogs) as bot,
            ):
                await _until_signalled(bot, settings.discord_token.get_secret_value())
    except discord.LoginFailure:
        raise Refused(
            "Discord rejected DISCORD_TOKEN. Reset it on your application's Bot page and copy it."
        ) from None
    except (aiohttp.ClientError, discord.DiscordException) as error:
        raise Refused(f"Could not connect to Discord: {error}") from None
    log.info("Stopped. Open matches resume at the next start.")


async def _until_signalled(bot: GameNight, token: str) -> None:
    running, pulse = asyncio.create_task(bot.start(token)), asyncio.create_task(_pulse(bot))
    # Windows has no signal handlers; there, Ctrl-C cancels this task instead.
    with suppress(NotImplementedError):
        for number in (signal.SIGINT, signal.SIGTERM):
            asyncio.get_running_loop().add_signal_handler(number, running.cancel)
    try:
        with suppress(asyncio.CancelledError):
            await running
    finally:
        pulse.cancel()
        bot.settings.pulse_path.unlink(missing_ok=True)


async def _pulse(bot: GameNight) -> None:
    """What `gamenight health` looks for: every shard connected, and a database that can write."""
    while True:
        if connected := bot.shards and not any(s.is_closed() for s in bot.shards.values()):
            try:
                async with bot.database.transaction():
                    bot.settings.pulse_path.touch()
            except (sqlite3.Error, OSError) as error:
                log.warning("Cannot write to %s: %s", bot.settings.data_dir, error)
        await asyncio.sleep(PULSE if connected else 1)


def _favour_the_event_loop() -> None:
    # A thinking bot's thread would otherwise hold the interpreter for 5 ms at a time.
    sys.setswitchinterval(0.001)
    # A full collection pauses a busy bot for a third of a second, so make it small and rare.
    gc.freeze()
    gc.set_threshold(5000, 10, 30)


def _set_up_logging(settings: Settings) -> None:
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    # Libraries stay at WARNING: their debug logs hold webhook tokens and spymasters' keys.
    discord.utils.setup_logging(level=logging.WARNING)
    for package in ("bot", "cogs", "matches", "players", "storage"):
        logging.getLogger(package).setLevel(settings.log_level)

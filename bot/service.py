"""Running the bot as a process, until it is told to stop."""

import asyncio
import gc
import logging
import signal
import sqlite3
import sys
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import aclosing, asynccontextmanager, suppress

import aiohttp
import discord
from discord.ext import commands

from bot.client import GameNight
from bot.logs import set_up_logging
from bot.settings import BadSetting, Settings
from games.core import Refused
from storage.data_folder import make_private
from storage.database import Database

log = logging.getLogger(__name__)

PULSE = 10
Cogs = Sequence[Callable[[GameNight], commands.Cog]]


async def serve(settings: Settings, cogs: Cogs) -> None:
    """Raises `BadSetting` or `Refused`, with a line for the operator, if the bot cannot start."""
    token = settings.require_token()
    set_up_logging(settings.log_level)
    _favour_the_event_loop()
    make_private(settings.database_path)
    try:
        with settings.own_shards.claimed(settings.data_dir):
            async with (
                aclosing(await Database.open(settings.database_path)) as database,
                _cancelling_leftover_tasks(database),
                GameNight(settings, database, cogs) as bot,
            ):
                await _refuse_if_read_only(database)
                await _until_signalled(bot, token)
    except discord.LoginFailure:
        raise BadSetting(
            "Discord rejected DISCORD_TOKEN. Reset it on your application's Bot page and copy it."
        ) from None
    except (aiohttp.ClientError, discord.DiscordException) as error:
        raise Refused(f"Could not connect to Discord: {error}") from None
    log.info("Stopped. Open matches resume at the next start.")


@asynccontextmanager
async def _cancelling_leftover_tasks(database: Database) -> AsyncIterator[None]:
    """Cancel the event handlers that discord.py leaves running, before the database closes."""
    earlier = asyncio.all_tasks()
    try:
        yield
    finally:
        await database.finish_writes()
        leftovers = asyncio.all_tasks() - earlier
        for task in leftovers:
            task.cancel()
        await asyncio.gather(*leftovers, return_exceptions=True)


async def _refuse_if_read_only(database: Database) -> None:
    try:
        await database.check_writable()
    except sqlite3.OperationalError as error:
        if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:  # Another shard's process is writing.
            raise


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
    """Touch the file that `gamenight health` reads, while all shards are up and writes succeed."""
    while True:
        if connected := bot.shards and not any(s.is_closed() for s in bot.shards.values()):
            try:
                await bot.database.check_writable()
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

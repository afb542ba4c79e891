"""Running the bot as a process: one per data folder, until it is told to stop."""

import asyncio
import logging
import signal
from collections.abc import Callable, Sequence
from contextlib import aclosing, suppress

import aiohttp
import discord
from discord.ext import commands
from filelock import FileLock, Timeout

from bot.client import GameNight
from bot.settings import Settings
from games.core import Refused
from storage.database import Database


async def serve(settings: Settings, cogs: Sequence[Callable[[GameNight], commands.Cog]]) -> None:
    """Raises `Refused`, with a line for the operator, when the bot cannot start."""
    if settings.discord_token is None:
        raise Refused("DISCORD_TOKEN is not set. Put your bot's token in .env: see .env.example.")
    _set_up_logging(settings)
    try:
        async with aclosing(await Database.open(settings.database_path)) as database:
            with FileLock(settings.data_dir / "bot.lock", timeout=0):
                async with GameNight(settings, database, cogs) as bot:
                    await _until_signalled(bot, settings.discord_token.get_secret_value())
    except Timeout:
        raise Refused(f"Another gamenight bot is running on {settings.data_dir}.") from None
    except discord.LoginFailure:
        raise Refused(
            "Discord rejected DISCORD_TOKEN. Reset it on your application's Bot page and copy it."
        ) from None
    except aiohttp.ClientConnectionError as error:
        raise Refused(f"Could not reach Discord: {error}") from None


async def _until_signalled(bot: GameNight, token: str) -> None:
    running = asyncio.create_task(bot.start(token))
    # Windows has no signal handlers; there, Ctrl-C cancels this task instead.
    with suppress(NotImplementedError):
        for number in (signal.SIGINT, signal.SIGTERM):
            asyncio.get_running_loop().add_signal_handler(number, running.cancel)
    with suppress(asyncio.CancelledError):
        await running


def _set_up_logging(settings: Settings) -> None:
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    # Libraries stay at WARNING: their debug logs hold webhook tokens and spymasters' keys.
    discord.utils.setup_logging(level=logging.WARNING)
    for package in ("bot", "cogs", "matches", "players", "storage"):
        logging.getLogger(package).setLevel(settings.log_level)

"""The bot's log, which no token may reach."""

import logging
import re

import discord

_TOKEN_IN_URL = re.compile(r"(?<=/)((?:interactions|webhooks)/\d+/)[\w.=-]+")


class TokenHidingFormatter(logging.Formatter):
    """Hides the tokens in Discord's addresses, which aiohttp quotes when a connection fails."""

    def format(self, record: logging.LogRecord) -> str:
        return _TOKEN_IN_URL.sub(r"\1[token]", super().format(record))


def set_up_logging(level: str) -> None:
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    line = "[{asctime}] [{levelname:<8}] {name}: {message}"
    formatter = TokenHidingFormatter(line, "%Y-%m-%d %H:%M:%S", style="{")
    # Libraries stay at WARNING: their debug logs hold webhook tokens and spymasters' keys.
    discord.utils.setup_logging(level=logging.WARNING, formatter=formatter)
    for package in ("bot", "cogs", "matches", "players", "storage"):
        logging.getLogger(package).setLevel(level)

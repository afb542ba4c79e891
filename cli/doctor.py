"""`gamenight doctor`: checks the set-up and says how to mend it."""

import asyncio
import re
import sqlite3
import time
from contextlib import aclosing
from typing import NamedTuple

from pydantic import SecretStr

from arena.wording import money
from bot.settings import Settings
from bot.voice.doctor import check_voice
from cli.model_check import REMEDIES, check_model
from games.core import Refused
from players.llm.failures import ModelFailure
from players.llm.gateway import Gateway
from storage.data_folder import make_private
from storage.database import Database
from storage.usage import Usage

_TOKEN_SHAPE = re.compile(r"[\w-]{22,}\.[\w-]{6,}\.[\w-]{27,}", re.ASCII)
_TOKEN_SOURCE = "Copy it from the Developer Portal (Bot, Reset Token) to DISCORD_TOKEN in .env."


class Finding(NamedTuple):
    """The result of one check."""

    subject: str
    state: str
    remedy: str = ""
    """Empty when all is well."""


async def doctor(settings: Settings) -> int:
    """Print what was found, and return the exit code."""
    findings = [_check_token(settings.discord_token), *await _check_services(settings)]
    findings += [Finding(*found) async for found in check_voice(settings)]
    for subject, state, remedy in findings:
        first, *rest = state.split("\n")
        print(f"{'FAIL' if remedy else 'ok':4}  {subject}: {first}")
        for line in filter(None, [*rest, remedy]):
            print(f"      {line}")
    return int(any(finding.remedy for finding in findings))


def _check_token(token: SecretStr | None) -> Finding:
    if token is None:
        return Finding("Discord token", "not set", _TOKEN_SOURCE)
    if not _TOKEN_SHAPE.fullmatch(token.get_secret_value()):
        state = "not shaped like a bot token, which has three parts joined by dots"
        return Finding("Discord token", state, _TOKEN_SOURCE)
    return Finding("Discord token", "shaped like a bot token (not sent to Discord)")


async def _check_services(settings: Settings) -> list[Finding]:
    subject = f"Database {settings.database_path}"
    try:
        make_private(settings.database_path)
        async with aclosing(await Database.open(settings.database_path)) as database:
            await _check_integrity(database)
            usage = Usage(database)
            models = await _check_models(settings, usage)
            calls, tokens, dollars = await usage.today(time.time())
    except Refused as refusal:
        return [Finding(subject, "unusable", str(refusal))]
    except (OSError, sqlite3.Error) as error:
        remedy = (
            "Restore a damaged file from a backup, or set GAMENIGHT_DATA_DIR to a writable folder."
        )
        return [Finding(subject, f"{error}; models were not checked", remedy)]
    used = (
        f"{calls:,} of {settings.daily_calls:,} calls, {tokens:,} of {settings.daily_tokens:,} "
        f"tokens, {money(dollars)} of ${settings.daily_dollars:.2f}"
    )
    spending = [Finding("Used today", used)] if settings.models else []
    return [Finding(subject, "sound and writable"), *models, *spending]


async def _check_integrity(database: Database) -> None:
    ((verdict,),) = await database.run("PRAGMA quick_check(1)")
    if verdict != "ok":
        raise sqlite3.DatabaseError(verdict)
    await database.check_writable()


async def _check_models(settings: Settings, usage: Usage) -> list[Finding]:
    if not settings.models:
        return [Finding("Language models", "none on offer; the built-in AI plays every bot")]
    one_try = settings.model_copy(update={"attempts": 1})
    async with aclosing(Gateway(one_try, usage)) as gateway:
        return await asyncio.gather(*(_try(gateway, name, settings) for name in settings.models))


async def _try(gateway: Gateway, name: str, settings: Settings) -> Finding:
    try:
        return Finding(name, await check_model(gateway, name, settings))
    except ModelFailure as failure:
        return Finding(name, str(failure), REMEDIES[failure.fault])

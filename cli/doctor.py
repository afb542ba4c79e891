"""`gamenight doctor`: checks the set-up and says how to mend it."""

import asyncio
import re
import sqlite3
import time
from contextlib import aclosing
from typing import NamedTuple

from pydantic import SecretStr

from bot.settings import Settings
from bot.voice.doctor import check_voice
from games.core import Refused
from players.llm.failures import Fault, ModelFailure
from players.llm.gateway import Gateway, Model
from players.llm.replies import ReplyShape
from prompts import render
from storage.data_folder import make_private
from storage.database import Database
from storage.usage import Usage

_TOKEN_SHAPE = re.compile(r"[\w-]{22,}\.[\w-]{6,}\.[\w-]{27,}", re.ASCII)
_TOKEN_SOURCE = "Copy it from the Developer Portal (Bot, Reset Token) to DISCORD_TOKEN in .env."
_REMEDIES = {
    Fault.SLOW: "Choose a faster model, or raise GAMENIGHT_CALL_SECONDS and _ANSWER_SECONDS.",
    Fault.BUSY: "Check your rate limit and credit, or lower GAMENIGHT_CALLS_PER_PROVIDER.",
    Fault.DOWN: "Check the network, or the address of your own server (such as OPENAI_API_BASE).",
    Fault.BAD_KEY: "Put a valid key in .env, such as OPENAI_API_KEY or ANTHROPIC_API_KEY.",
    Fault.DENIED: "Check that the account has credit and may use this model.",
    Fault.UNKNOWN_MODEL: "Correct its name in GAMENIGHT_MODELS.",
    Fault.BAD_REQUEST: "Check that it is a chat model, or lower GAMENIGHT_MAX_REPLY_TOKENS.",
    Fault.CAPPED: "Wait for midnight UTC, or raise the GAMENIGHT_DAILY_ and _SERVER_DAILY_ caps.",
    Fault.UNREADABLE: "Choose a stronger model, or raise GAMENIGHT_MAX_REPLY_TOKENS.",
}


class Finding(NamedTuple):
    """The result of one check."""

    subject: str
    state: str
    remedy: str = ""
    """Empty when all is well."""


class Ready(ReplyShape):
    """The reply that a model is asked for, to show that it answers."""

    ready: bool


async def doctor(settings: Settings) -> int:
    """Print what was found, and return the exit code."""
    findings = [_check_token(settings.discord_token), *await _check_services(settings)]
    findings += [Finding(*found) async for found in check_voice(settings)]
    for subject, state, remedy in findings:
        print(f"{'FAIL' if remedy else 'ok':4}  {subject}: {state}")
        if remedy:
            print(f"      {remedy}")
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
        f"tokens, ${dollars:.2f} of ${settings.daily_dollars:.2f}"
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
        return await asyncio.gather(*(_check_model(gateway, name) for name in settings.models))


async def _check_model(gateway: Gateway, name: str) -> Finding:
    try:
        listing = await gateway.listing(name)
        began = time.perf_counter()
        await Model(gateway, name).ask(None, render("ping"), Ready, bool)
    except ModelFailure as failure:
        return Finding(name, str(failure), _REMEDIES[failure.fault])
    price = "no known price, so only the token and call caps apply"
    if listing.prices:
        price = "${:.2f} in and ${:.2f} out per million tokens".format(
            *(per_token * 1e6 for per_token in listing.prices)
        )
    return Finding(name, f"answered in {time.perf_counter() - began:.1f} s; {price}")

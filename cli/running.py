"""What all commands share: settings, the players, and errors as one clear line."""

import asyncio
import logging
import os
import sqlite3
import sys
from argparse import Namespace
from collections.abc import AsyncIterator, Callable, Coroutine
from contextlib import aclosing, asynccontextmanager
from typing import Any

from pydantic import ValidationError

from bot.settings import Settings
from games.core import Refused
from players import downloads
from players.roster import Roster
from storage.database import Database
from storage.usage import Usage

Command = Callable[[Namespace, Settings], Coroutine[Any, Any, int | None]]
INTERRUPTED = 130


def run(command: Command, arguments: Namespace) -> int | str:
    """The exit code, or the line to exit with."""
    try:
        settings = Settings.load()
    except ValidationError as error:
        return "\n".join(
            f"gamenight: GAMENIGHT_{str(problem['loc'][0]).upper()}: {problem['msg']}"
            for problem in error.errors()
        )
    except (UnicodeDecodeError, OSError) as error:
        return f"gamenight: cannot read .env. Save it as UTF-8. ({error})"
    try:
        return asyncio.run(command(arguments, settings)) or 0
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:
        # The reader has left. Python would complain once more when it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except (Refused, OSError) as error:
        return f"gamenight: {error}"
    except sqlite3.Error as error:
        return f"gamenight: cannot use {settings.database_path}: {error}"


def show_downloads() -> None:
    """Report the progress of model downloads on standard error, for commands that wait for them."""
    downloads.log.setLevel(logging.INFO)
    downloads.log.handlers = [logging.StreamHandler()]


@asynccontextmanager
async def open_roster(
    settings: Settings, model: str, *, fallback: bool = True, wait_for_downloads: bool = False
) -> AsyncIterator[Roster]:
    """The players, with `model` on offer. What it spends counts towards the daily caps."""
    settings = settings.offering(model)
    path = settings.database_path if model in settings.models else ":memory:"
    async with (
        aclosing(await Database.open(path)) as database,
        aclosing(
            Roster(
                settings,
                Usage(database),
                settings.models_dir,
                fallback=fallback,
                wait_for_downloads=wait_for_downloads,
            )
        ) as roster,
    ):
        yield roster

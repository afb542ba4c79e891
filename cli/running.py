"""What all commands share: settings, the players, and errors as one clear line."""

import asyncio
import logging
import os
import sqlite3
import sys
import time
from argparse import Namespace
from collections.abc import AsyncIterator, Callable, Coroutine
from contextlib import aclosing, asynccontextmanager, suppress
from typing import Any

from bot.settings import BadSetting, Settings
from cli.streams import tolerate_any_encoding
from games.core import Refused
from players import downloads
from players.roster import Roster
from storage.data_folder import make_private
from storage.database import Database
from storage.retention import expire_model_calls
from storage.usage import Usage

if sys.platform == "win32":
    from asyncio import new_event_loop
else:
    from uvloop import new_event_loop

Command = Callable[[Namespace, Settings], Coroutine[Any, Any, int | None]]
INTERRUPTED = 130


def run(command: Command, arguments: Namespace) -> int | str:
    """The exit code, or the line to exit with."""
    tolerate_any_encoding()
    try:
        settings = Settings.load()
        # A command that needs the folder will say what is wrong with it. The others run without.
        with suppress(OSError):
            make_private(settings.database_path)
        with asyncio.Runner(loop_factory=new_event_loop) as runner:
            return runner.run(command(arguments, settings)) or 0
    except BadSetting as error:
        return "\n".join(f"gamenight: {line}" for line in str(error).splitlines())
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
        await expire_model_calls(database, time.time())
        yield roster

"""The operator's commands: bare `gamenight`, `run` and `doctor`."""

import sys
from argparse import Namespace

from bot.settings import Settings

STEPS = """\
DISCORD_TOKEN is not set. To get on Discord:

  1. Make an application at https://discord.com/developers/applications
  2. On its Bot page, press Reset Token and copy the token.
  3. Put DISCORD_TOKEN=your-token in a file called .env in this folder.
  4. Run this again, open the invite link that it logs, and type /codenames start.

Meanwhile, here is a match in the terminal.
"""


async def welcome(arguments: Namespace, settings: Settings) -> None:
    if settings.discord_token:
        return await serve(arguments, settings)
    from cli.arguments import build_parser
    from cli.play.codenames import play

    print(STEPS)
    watch = [] if sys.stdin.isatty() and sys.stdout.isatty() else ["--watch"]
    return await play(build_parser().parse_args(["play", "codenames", *watch]), settings)


async def serve(arguments: Namespace, settings: Settings) -> None:
    from bot import service
    from cogs.catalogue import COGS

    await service.serve(settings, COGS)


async def check(arguments: Namespace, settings: Settings) -> int:
    from cli.doctor import doctor

    return await doctor(settings)

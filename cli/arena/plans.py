"""`gamenight arena plans`."""

import tomllib
from argparse import Namespace

from arena.plan_files.ready_made import ready_made
from bot.settings import Settings
from games.core import Refused


async def show(arguments: Namespace, settings: Settings) -> None:
    plans = ready_made()
    if arguments.name is None:
        for name, text in plans.items():
            print(f"{name:17}{tomllib.loads(text)['about']}")
    elif arguments.name in plans:
        print(plans[arguments.name], end="")
    else:
        raise Refused(f"There is no such plan. Choose from: {', '.join(plans)}.")

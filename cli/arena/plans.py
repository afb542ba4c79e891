"""`gamenight arena plans`."""

import tomllib
from argparse import Namespace

from arena.plan import PROMPTS
from arena.plan_files.ready_made import ready_made
from bot.settings import Settings
from games.core import Refused
from prompts import built_in_source


async def show(arguments: Namespace, settings: Settings) -> None:
    plans = ready_made()
    prompts = {key: name for known in PROMPTS.values() for key, name in known.items()}
    if arguments.name is None:
        for name, text in plans.items():
            print(f"{name:17}{tomllib.loads(text)['about']}")
        print(f"\nPrompts to copy: {', '.join(prompts)}")
    elif arguments.name in plans:
        print(plans[arguments.name], end="")
    elif arguments.name in prompts:
        print(built_in_source(prompts[arguments.name]), end="")
    else:
        raise Refused(f"There is no such plan. Choose from: {', '.join(plans | prompts)}.")

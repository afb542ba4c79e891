"""The ready-made plans, and `gamenight arena plans`."""

import tomllib
from argparse import Namespace
from importlib.resources import files

from bot.settings import Settings
from games.core import Refused


def ready_made() -> dict[str, str]:
    """Each plan's text, by its name."""
    folder = files(__package__).joinpath("ready_made")
    return {
        file.name.removesuffix(".toml"): file.read_text(encoding="utf-8")
        for file in sorted(folder.iterdir(), key=lambda file: file.name)
    }


async def show(arguments: Namespace, settings: Settings) -> None:
    plans = ready_made()
    if arguments.name is None:
        for name, text in plans.items():
            print(f"{name:17}{tomllib.loads(text)['about']}")
    elif arguments.name in plans:
        print(plans[arguments.name], end="")
    else:
        raise Refused(f"There is no such plan. Choose from: {', '.join(plans)}.")

"""Render every Discord screen at desktop and phone width, on the simcord simulator.

pip install ".[dev,screenshots]"      # and a Chromium on PATH
python -m scripts.screenshots OUT [SCENE ...]
"""

import argparse
import asyncio
from importlib import import_module
from pathlib import Path
from pkgutil import iter_modules
from tempfile import TemporaryDirectory

from scripts.screenshots import scenes
from scripts.screenshots.camera import Camera
from simulators.night import open_night


async def main() -> None:
    names = [module.name for module in iter_modules(scenes.__path__)]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out", type=Path)
    parser.add_argument("scenes", nargs="*", metavar="SCENE", help=", ".join(names))
    arguments = parser.parse_args()
    arguments.out.mkdir(parents=True, exist_ok=True)
    for name in arguments.scenes or names:
        with TemporaryDirectory() as folder:
            async with open_night(Path(folder)) as night:
                scene = import_module(f"{scenes.__name__}.{name}")
                await scene.shoot(night, Camera(night, arguments.out, name))


asyncio.run(main())

"""Screenshots of simcord's preview."""

import shutil
from dataclasses import dataclass
from functools import partialmethod
from pathlib import Path
from typing import Any
from unittest.mock import patch

from playwright.async_api import BrowserType

from bot.delivery.webhooks import avatar_url
from players.personas import PERSONAS
from scripts.screenshots.faces import face
from simulators.night import Night

WIDTHS = {"desktop": 760, "phone": 390}


@dataclass
class Camera:
    """Saves each screen of a scene at both widths."""

    night: Night
    folder: Path
    prefix: str

    async def snap(self, name: str, viewer: Any, target: Any = None, channel: Any = None) -> None:
        """One message or modal, or without a `target` the whole channel."""
        launch = partialmethod(BrowserType.launch, executable_path=shutil.which("chromium"))
        faces = {avatar_url(bot): (f"{bot}.png", face(bot)) for bot in PERSONAS}
        with patch.object(BrowserType, "launch", launch):
            async with self.night.env.preview(
                channel or self.night.channel,
                viewers=[viewer],
                layout="message" if target else "channel",
                assets=faces,
            ) as preview:
                for device, width in WIDTHS.items():
                    path = self.folder / f"{self.prefix}-{name}-{device}.png"
                    await preview.screenshot(
                        path,
                        target=target,
                        viewport=(width, 1400 if target else 900),
                        mode="surface" if target else "viewport",
                        allow_incomplete=True,
                    )
                    print(path)

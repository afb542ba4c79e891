"""A moderator's settings panel and packs."""

import discord

from scripts.screenshots.camera import Camera
from simulators.night import Night

WORDS = b"Hogwarts\nwand\nWand\nquidditch\nowl\nplatform\npotion\n???\nbroom\ndragon\n"


async def shoot(night: Night, camera: Camera) -> None:
    role = night.guild.create_role("mod", permissions=discord.Permissions(manage_guild=True))
    mod = night.guild.add_member(night.env.create_user("Mo"), roles=[role])
    panel = await mod.slash(night.channel, "settings")
    await camera.snap("settings", mod, panel)
    form = await mod.click(panel.response, label="Change bots and channels")
    await camera.snap("settings-form", mod, form)
    options = {"game": "codenames", "name": "Wizards", "file": ("words.txt", WORDS)}
    await camera.snap("pack-added", mod, await mod.slash(night.channel, "packs add", **options))
    preview = await mod.slash(night.channel, "packs preview", pack="Wizards")
    await camera.snap("pack-preview", mod, preview)

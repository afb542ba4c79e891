"""What people see when Discord gets in the way, and the checkup that finds it first."""

import discord

from scripts.screenshots.camera import Camera
from simulators.night import Night
from simulators.taboo_night import TabooNight


async def shoot(night: Night, camera: Camera) -> None:
    role = night.guild.create_role("mod", permissions=discord.Permissions(manage_guild=True))
    mod = night.guild.add_member(night.env.create_user("Mo"), roles=[role])
    await camera.snap("checkup", mod, await mod.slash(night.channel, "checkup"))

    night.env.inject_error("POST", "/users/@me/channels", status=403, code=50007)
    await night.start_with_four_people(timer="off")
    await camera.snap("notice", night.alice, night.private_messages(night.alice)[-1])
    key = await night.bob.click(night.board, label="Key")
    await camera.snap("key", night.bob, key)
    await night.env.advance_time(14.5 * 60)
    await camera.snap("key-expired", night.bob, key)

    night.deny("attach_files", "manage_webhooks")
    await night.slow_down(10)
    await camera.snap("checkup-failed", mod, await mod.slash(night.channel, "checkup"))
    taboo = TabooNight(night)
    await taboo.party(night.bob, night.cara)
    await taboo.begin()
    await taboo.clue("round and flat")
    await night.env.advance_time(50)
    await camera.snap("slow-mode", night.alice)

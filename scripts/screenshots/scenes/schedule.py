"""What happens at a set time: the daily board's post and page, and a scheduled night."""

import discord
from simcord import MemberActor

from scripts.screenshots.camera import Camera
from simulators.night import Night
from storage.daily import DailyStore, TryKey

DAY = 24 * 60 * 60


async def shoot(night: Night, camera: Camera) -> None:
    allowed = discord.Permissions(manage_guild=True, create_events=True)
    role = night.guild.create_role("mod", permissions=allowed)
    mod = night.guild.add_member(night.env.create_user("Mo"), roles=[role])
    await _daily(night, camera, mod)

    night.channel = night.guild.create_text_channel("fridays")
    gamers = night.guild.create_role("Gamers", mentionable=True)
    await mod.slash(night.channel, "night schedule", when="every friday 8pm", remind=gamers)
    await night.alice.slash(night.channel, "night schedule", when="in 20 minutes", remind=gamers)
    await camera.snap("announced", night.bob)
    await camera.snap("list", night.alice, await night.alice.slash(night.channel, "night schedule"))


async def _daily(night: Night, camera: Camera, mod: MemberActor) -> None:
    panel = await mod.slash(night.channel, "settings", timezone="Milan")
    form = await mod.click(panel.response, label="Change the daily post")
    await camera.snap("daily-form", mod, form)
    await mod.submit_modal(form, {"hour": ["9"], "channel": [night.channel]})
    await camera.snap("settings", mod, panel.response)
    store = DailyStore(night.bot.database)
    today = (await store.calendar(night.guild.id)).day_at(night.bot.clock.now())
    turns = {night.alice: (4, 5, 4), night.bob: (25, 5, 4), night.cara: (6, 7, 25)}
    for who, scores in turns.items():
        for day, score in enumerate(scores, start=today - 2):
            await store.save(TryKey(night.guild.id, day, who.id), "", "log", score, score < 25)
    await camera.snap("stats", night.bob, await night.bob.slash(night.channel, "stats"))
    await night.env.advance_time(DAY)
    await camera.snap("daily-post", night.bob, night.channel.last_message)

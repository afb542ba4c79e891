"""The match menu, and what it leads to."""

from scripts.screenshots.camera import Camera
from simulators.night import Night


async def shoot(night: Night, camera: Camera) -> None:
    alice, cara, dan, eve = night.alice, night.cara, night.dan, night.eve
    await night.open()
    await camera.snap("settings", alice, await alice.click(night.lobby, label="Settings"))
    await night.configure(casual="True", clue_seconds="90")
    await camera.snap("casual-lobby", alice, night.lobby)
    await night.configure(casual="False")
    await cara.click(night.lobby, label="Blue spymaster")
    await dan.click(night.lobby, label="Blue operative")
    await night.start()
    await camera.snap("host", alice, await night.menu(alice))
    await camera.snap("onlooker", eve, await night.menu(eve))
    await night.use_menu(eve, "Red spymaster")
    await night.choose(alice, await night.menu(alice), "remove", str(cara.id))
    await night.use_menu(dan, "Pause")
    offer = await night.use_menu(cara, "Concede")
    await camera.snap("requests", night.bob)
    await dan.click(offer.response, label="Agree to concede")
    await camera.snap("conceded", night.bob)

"""An evening of Codenames: three people and the built-in AI."""

from scripts.screenshots.camera import Camera
from simulators.night import Night


async def shoot(night: Night, camera: Camera) -> None:
    alice, bob, cara = night.alice, night.bob, night.cara
    await camera.snap("help", alice, await alice.slash(night.channel, "help"))
    await night.open()
    await cara.click(night.lobby, label="Red operative")
    for _ in range(2):
        await night.choose(alice, night.lobby, "bots", "add 1")
    await camera.snap("lobby", alice, night.lobby)
    await camera.snap("settings", alice, await alice.click(night.lobby, label="Settings"))
    await night.start()

    await alice.click(night.board, label="Let the bots guess")
    if not night.view.advice():
        await cara.click(night.board, label="Ask the bots")
    await night.tap(cara, night.view.picks(next(iter(night.view.advice().values())))[0])
    await camera.snap("board", alice, night.board)
    await camera.snap("channel", alice)
    await camera.snap("thread", alice, channel=night.thread)

    seats = await bob.click(night.board, label="Menu")
    await camera.snap("seats", bob, seats)
    await bob.click(seats.response, label="Blue spymaster")
    await alice.click(night.channel.last_message, label="Agree")
    dms = bob.user.dm_channel
    await camera.snap("key", bob.user, dms.last_message, dms)
    await night.guess(night.hidden("bystander")[0], alice)
    await camera.snap("clue", bob, await bob.click(night.board, label="Clue"))

    seats = await bob.click(night.board, label="Menu")
    await bob.click(seats.response, label="Let a bot play for me")
    while not night.match.outcome:
        await alice.click(night.board, label="Let the bots guess")
    await camera.snap("final-board", alice, night.board)
    await camera.snap("ending", alice, night.channel.last_message)
    await alice.click(night.channel.last_message, label="Rematch")
    night.find_session()
    await camera.snap("rematch", cara, night.lobby)

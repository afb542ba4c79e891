"""Red/Blue three ways: a person and a bot, two people, and two bots."""

from scripts.screenshots.camera import Camera
from simulators.night import Night

RED, BLUE = "■ Red", "● Blue"


async def shoot(night: Night, camera: Camera) -> None:
    alice, bob = night.alice, night.bob
    await night.open("redblue")
    await camera.snap("help", alice, await alice.slash(night.channel, "help"))
    await camera.snap("lobby", alice, night.lobby)
    await camera.snap("settings", alice, await alice.click(night.lobby, label="Settings"))
    await night.configure(pattern="classic")
    await night.start()
    await camera.snap("first-round", alice, night.board)
    for number, letter in enumerate("RRBBRRBRBRBBRB" + "RB" * 8):
        if night.view.outcome:
            break
        if number == 13:
            await camera.snap("board", alice, night.board)
            await camera.snap("seats", alice, await alice.click(night.board, label="Menu"))
        await alice.click(night.board, label=RED if letter == "R" else BLUE)
    await camera.snap("ending", alice)
    await camera.snap("reasons", alice, channel=night.thread)

    night.deny("attach_files")
    await night.open("redblue")
    await bob.click(night.lobby, label="Join")
    await night.configure(rounds="15")
    await night.start()
    for colour in (RED, BLUE, BLUE):
        await alice.click(night.board, label=colour)
        await bob.click(night.board, label=RED)
    await alice.click(night.board, label=RED)
    await night.env.advance_time(60)
    await camera.snap("nudge", bob)
    await alice.slash(night.channel, "redblue stop")
    await camera.snap("ending-without-files", alice, night.channel.last_message)

    night.channel = night.guild.create_text_channel("bots")
    await night.open("redblue")
    await alice.click(night.lobby, label="Leave")
    await night.configure(rounds="15")
    await night.start()
    await camera.snap("bots-thread", alice, channel=night.thread)
    await camera.snap("bots-ending", alice, night.channel.last_message)

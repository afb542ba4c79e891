"""The Codenames thread: one person beside two built-in bots, against three more."""

from scripts.screenshots.camera import Camera
from simulators.night import Night


async def shoot(night: Night, camera: Camera) -> None:
    alice = night.alice
    await night.allow_message_content()
    await night.open()
    for slot in ("add 1", "add 1", "add 3", "add 3", "add 3"):
        await night.choose(alice, night.lobby, "bots", slot)
    await night.start()
    await camera.snap("held", alice, night.board)

    await alice.send(night.thread, f"def not {night.hidden('assassin')[0]} lol")
    await alice.send(night.thread, "what do you think?")
    await alice.send(night.thread, f"why not {night.hidden('bystander')[0]}?")
    await alice.click(night.board, label="Let the bots guess")
    await camera.snap("thread", alice, channel=night.thread)

    while not night.match.outcome:
        await alice.click(night.board, label="Let the bots guess")
    await camera.snap("recap", alice, night.channel.last_message)

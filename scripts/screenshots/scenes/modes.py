"""Duet with the built-in AI, and the daily board."""

from games.codenames.setup import CardKind, CodenamesSetup
from games.codenames.view import GridStage
from games.seats import Seat
from scripts.screenshots.camera import Camera
from simulators.night import Night


async def shoot(night: Night, camera: Camera) -> None:
    await _duet(night, camera)
    await _daily(night, camera)


async def _duet(night: Night, camera: Camera) -> None:
    alice, partner = night.alice, Seat("moon", "spymaster")
    await night.open(mode="duet")
    await camera.snap("duet-lobby", alice, night.lobby)
    await night.start()
    for card in (CardKind.BYSTANDER, CardKind.ASSASSIN):
        if night.view.stage is GridStage.CLUE:
            await night.clue("2", "nature")
        await night.guess(night.match.view(partner).hidden(CardKind.AGENT)[0], alice)
        if card is CardKind.ASSASSIN:
            await night.tap(alice, night.match.view(partner).hidden(CardKind.AGENT)[0])
            await camera.snap("duet-board", alice, night.board)
            dms = alice.user.dm_channel
            await camera.snap("duet-key", alice.user, dms.last_message, dms)
        await night.guess(night.match.view(partner).hidden(card)[0], alice)
    await camera.snap("duet-ending", alice, night.channel.last_message)


async def _daily(night: Night, camera: Camera) -> None:
    bob = night.bob
    board = (await bob.slash(night.channel, "codenames start", mode="daily")).response
    ((stored,),) = await night.bot.database.run("SELECT setup FROM daily_boards")
    key = CodenamesSetup.model_validate_json(stored).key
    words = [word for word in key if key[word] is CardKind.RED]
    words.insert(2, next(word for word in key if key[word] is CardKind.BYSTANDER))
    for number, word in enumerate(words):
        await bob.click(board, label=word.upper())
        if number == 4:
            await camera.snap("daily-board", bob, board)
        await bob.click(board, label=word.upper())
    await camera.snap("daily-result", bob, board)
    await camera.snap("daily-shared", bob, await bob.click(board, label="Share, without spoilers"))

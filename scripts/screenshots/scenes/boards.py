"""The board of each mode in mid-game, with someone pointing, in short words and in long."""

from unittest.mock import patch

from games.codenames.setup import CardKind
from games.codenames.view import SECOND_TAP_SECONDS, GridStage
from games.seats import Seat
from scripts.screenshots.camera import Camera
from simulators.night import Night

GERMAN = (
    "Schlange Krankenhaus Burg Schmetterling Flasche Zug Wolkenkratzer Apfel Schloss Feuerwehr "
    "Brücke Kirche Hubschrauber Mond Drache Gabel Zwiebel Schlüssel Bank Kartoffel Strom "
    "Fallschirm Löwe Spiegel Kühlschrank"
)


async def shoot(night: Night, camera: Camera) -> None:
    await _teams(night, camera, "teams")
    with patch("games.codenames.setup.draw_words", return_value=GERMAN.lower().split()):
        await _teams(night, camera, "long-words")
    await _solo(night, camera)
    await _duet(night, camera)


async def _teams(night: Night, camera: Camera, name: str) -> None:
    night.channel = night.guild.create_text_channel(name)
    await night.start_with_four_people()
    for clue, miss in (("journey", "bystander"), ("melody", "blue"), ("danger", "bystander")):
        await night.clue("2", clue)
        await night.guess(night.hidden(night.view.team)[0])
        await night.guess(night.hidden(miss)[0])
        if night.view.stage is GridStage.GUESS:
            await night.operative.click(night.board, label="Pass")
    await night.clue("3", "nature")
    await night.guess(night.hidden(night.view.team)[0])
    await camera.snap(f"{name}-unpointed", night.alice, night.board)
    await night.tap(night.operative, night.view.uncovered[5])
    await camera.snap(name, night.alice, night.board)
    await night.env.advance_time(SECOND_TAP_SECONDS + 1)
    question = await night.tap(night.operative, night.view.uncovered[5])
    await camera.snap(f"{name}-old-point", night.operative, question)
    dms = night.bob.user.dm_channel
    await camera.snap(f"{name}-key", night.bob.user, dms.last_message, dms)


async def _solo(night: Night, camera: Camera) -> None:
    night.channel = night.guild.create_text_channel("solo")
    await night.open(mode="solo")
    await night.start()
    for card in ("red", "bystander", "red", "blue", "red", "bystander"):
        await night.guess(night.hidden(card)[0])
    await night.tap(night.alice, night.view.uncovered[5])
    await camera.snap("solo", night.alice, night.board)


async def _duet(night: Night, camera: Camera) -> None:
    night.channel = night.guild.create_text_channel("duet")
    await night.open(mode="duet")
    await night.bob.click(night.lobby, label="Moon spymaster")
    await night.start()
    for clue in ("journey", "melody", "danger", "nature"):
        await night.clue("2", clue)
        key = night.match.view(Seat(night.view.team, "spymaster"))
        guesser = night.seated(night.view.operatives[0].team, "spymaster")
        await night.guess(key.hidden(CardKind.AGENT)[0], guesser)
        tried = {word for turn in key.turns for word in turn.guesses}
        unknown = [word for word in key.hidden(CardKind.BYSTANDER) if word not in tried]
        await (
            night.tap(guesser, unknown[0]) if clue == "nature" else night.guess(unknown[0], guesser)
        )
    await camera.snap("duet", night.alice, night.board)

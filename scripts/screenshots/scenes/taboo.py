"""An evening of Taboo: a party with the built-in AI, a team match, and a card made to order."""

from games.taboo.view import Stage
from scripts.screenshots.camera import Camera
from simulators.night import Night
from simulators.taboo_night import TabooNight


async def shoot(night: Night, camera: Camera) -> None:
    taboo = TabooNight(night)
    await taboo.allow_message_content()
    await _party(taboo, camera)
    await _teams(taboo, camera)
    await _alone_in_teams(taboo, camera)
    made = await night.alice.slash(night.channel, "taboo card", word="submarine sandwich")
    await camera.snap("made-card", night.alice, made.followups[0] if made.followups else made)


async def _party(night: TabooNight, camera: Camera) -> None:
    alice, channel = night.alice, night.channel
    await night.open("taboo", reasons=True)
    await night.configure(rounds="1")
    await camera.snap("help", alice, await alice.slash(channel, "help"))
    await camera.snap("lobby", alice, night.lobby)
    await night.start()
    await camera.snap("ready", alice, night.board)
    await camera.snap("card", alice, await night.begin())
    await camera.snap("clue-modal", alice, await alice.click(night.board, label="Clue"))
    for hint in night.card.hints:
        if not night.view.plays:
            await alice.send(channel, hint)
            await night.env.advance_time(7)
    await alice.send(channel, f"think of {night.card.taboo[0]}")
    await camera.snap("cluing-channel", alice)
    await night.run_out()
    await camera.snap("review", alice, night.board)
    await night.appeal(alice, "the buzz was wrong")
    await alice.click(night.board, label="Continue")

    await night.wait_until(lambda: len(night.view.clues) == 2)
    await camera.snap("board", alice, night.board)
    await camera.snap("guess-modal", alice, await alice.click(night.board, label="Guess"))
    await alice.send(channel, f"is it a {night.card.target}?")
    await night.wait_until(lambda: night.view.wrong_guesses or night.view.stage is Stage.REVIEW)
    await camera.snap("guessing-channel", alice)
    await night.wait_until(lambda: night.match.outcome, step=5)
    await camera.snap("ending", alice, channel.last_message)


async def _teams(night: TabooNight, camera: Camera) -> None:
    alice, bob, cara = night.alice, night.bob, night.cara
    await night.teams()
    await camera.snap("teams-lobby", alice, night.lobby)
    await night.begin()
    await alice.send(night.channel, night.card.hints[0])
    await camera.snap("teams-board", bob, night.board)
    dms = cara.user.dm_channel
    await camera.snap("opponents-card", cara.user, dms.last_message, dms)
    await cara.click(night.board, label="Buzz")
    await night.run_out()
    await night.appeal(alice, "the buzz was wrong")
    await camera.snap("appeal", cara, night.board)
    await cara.click(night.board, label="Reject")
    await night.wait_until(lambda: night.match.outcome, step=30)
    await camera.snap("teams-ending", alice, night.channel.last_message)


async def _alone_in_teams(night: TabooNight, camera: Camera) -> None:
    await night.open("taboo", mode="teams")
    await night.configure(rounds="1")
    await night.start()
    await night.run_out()
    await night.wait_until(lambda: night.view.is_quick, step=0.2)
    await camera.snap("quick-turn", night.alice, night.board)
    await night.wait_until(lambda: night.view.stage is Stage.REVIEW)
    await camera.snap("quick-turn-review", night.alice)
    await night.wait_until(lambda: night.match.outcome, step=30)

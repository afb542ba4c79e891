"""Taboo aloud: the consent panel, a turn in which three people are heard, a pause and faults."""

from scripts.screenshots.camera import Camera
from simulators.loopback_voice import until
from simulators.night import Night
from simulators.speech_engines import Tones
from simulators.voice_night import voice_night
from translations import Text


async def shoot(night: Night, camera: Camera) -> None:
    tones = Tones()
    async with voice_night(night, tones) as aloud:
        alice, bob, cara = aloud.alice, aloud.bob, aloud.cara
        await aloud.gather(alice, bob, cara)
        await camera.snap("consent", alice, aloud.panel)
        await aloud.start()
        await aloud.shows("for commands")
        await camera.snap("commands", alice, aloud.panel)
        await aloud.begin()

        async def say(who: object, words: str) -> None:
            before = aloud.match.sequence
            await aloud.peer(who).say(tones.sound(words))
            await until(lambda: aloud.match.sequence > before)

        await say(alice, aloud.card.hints[0])
        await say(bob, f"Is it {aloud.card.target}?")
        await say(alice, f"Think of {aloud.card.taboo[0]}.")
        await say(alice, aloud.card.hints[0])
        await aloud.env.settle()
        await camera.snap("turn", cara)
        await say(bob, "Pause the game.")
        await aloud.quiet()
        await camera.snap("paused", alice)
        await say(cara, "Continue.")
        await aloud.wait(10)
        await aloud.shows("No sound")
        await camera.snap("no-sound", alice, aloud.panel)
        aloud.call.recogniser.give_up(Text("my speech model has stopped (timed out)"))
        await aloud.shows("tries again")
        await camera.snap("trouble", alice, aloud.panel)
        await aloud.agree(alice)
        await aloud.wait()
        await aloud.match.stop()
        await aloud.hung_up()
        await aloud.shows("Not listening")
        await camera.snap("after", alice, aloud.panel)

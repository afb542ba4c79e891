"""The spoken host with the real models. Run: python -m benchmarks.voice_host commands|names|match

`commands` has synthetic voices say each command, and chatter, over noise. `names` transcribes the
host saying awkward display names. `match` has four people play Taboo and a rematch on the loopback
call by voice alone, and prints what they heard. It needs the `dev` extra and the `flite` program.
"""

import argparse
import asyncio
import subprocess
import tempfile
from collections import Counter
from itertools import product
from pathlib import Path
from unittest.mock import patch

import numpy as np
from discord.player import AudioPlayer

from benchmarks.voice_noise import with_noise
from bot.settings import Settings
from bot.voice.audio import FRAME_SECONDS, HEARD_RATE, SPOKEN_RATE, Samples, from_wav, resample
from bot.voice.call import HOST_VOICE
from bot.voice.commands import Command, command_heard, plain_words
from bot.voice.engines import LocalRecogniser, LocalSynthesizer
from bot.voice.names import spoken_name
from bot.voice.recording import utterances_in
from games.seats import Person
from simulators.night import open_night
from simulators.voice_night import IdleRoster, voice_night
from simulators.voice_show import VoiceShow

VOICES = ("slt", 1, "rms", 2, "awb", 3, "kal16", 7)
"""Flite's by name, and the bot's own by number."""
NOISES = ("fan", "typing", "chatter")
CHATTER = """
    Already? / Are you ready? / The pizza is ready. / Really? / Sorry. / Teddy. / Steady. / Maybe.
    That was close. / No way! / Good one. / What? / Oh no. / Nice. / A meal. / For real? / Pass.
    Of course. / Come on! / Thank you. / I knew it. / Can you? / Good match. / Too much. / Hello?
    That's not allowed. / All right. / Who's next? / I love this game. / Wow. / Correct. / Yes.
    Board game? / Is it a video game? / Try again. / Not that again. / It's blue. / Next week.
"""
NAMES = """
    🔥Alice🔥, xX_DarkLord_Xx, sam19842, Agent 47, sh4d0w, N00bMaster69, [TTV] Bob (he/him), 🦊,
    ꧁༺𝓓𝓪𝓷༻꧂, Ｅｖｅツ, J O S H, Zoë, Мария, 👩🏽‍🚀, 90210, cool_cat_2004, Priya, DJ Max, R2D2
"""


class Speakers:
    """Synthetic people, each with a little noise behind them."""

    def __init__(self, models: Path) -> None:
        self.synthesizer = LocalSynthesizer(models)
        self._rng = np.random.default_rng(0)
        self._crowd = [_flite("We could order some more and walk back before it gets late", "slt")]

    async def say(self, text: str, voice: str | int, noise: str = "fan") -> Samples:
        if isinstance(voice, str):
            speech = await asyncio.to_thread(_flite, text, voice)
        else:
            speech = await self.synthesizer.say(text, voice)
        return with_noise(speech, noise, self._crowd, self._rng)


def _flite(text: str, voice: str) -> Samples:
    command = ["flite", "-voice", voice, "-t", text, "-o", "/dev/stdout"]
    return from_wav(subprocess.check_output(command), SPOKEN_RATE)


async def commands(models: Path) -> None:
    speakers, recogniser = Speakers(models), LocalRecogniser(models)

    async def taken_for(text: str, voice: str | int, noise: str) -> set[Command]:
        sound = resample(await speakers.say(text, voice, noise), SPOKEN_RATE, HEARD_RATE)
        heard = [await recogniser.recognise(utterance) for utterance in utterances_in(sound)]
        return {command for it in heard if (command := command_heard(it, list(Command)))}

    for command in Command:
        text = f"{command.value[0].capitalize()}."
        found = [await taken_for(text, *how) for how in product(VOICES, NOISES)]
        right, wrong = sum(command in it for it in found), sum(bool(it - {command}) for it in found)
        print(f"{text:20} {right} of {len(found)} recognised, {wrong} taken for another")
    lines = [line.strip() for line in CHATTER.strip().replace("\n", "/").split("/")]
    mistaken = Counter[str]()
    for number, (line, voice) in enumerate(product(lines, VOICES)):
        found = await taken_for(line, voice, NOISES[number % len(NOISES)])
        mistaken.update(f"{line} as {command.name}" for command in found)
    print(f"Chatter taken for any command: {mistaken.total()} of {number + 1}", dict(mistaken))


async def names(models: Path) -> None:
    synthesizer, recogniser = LocalSynthesizer(models), LocalRecogniser(models)
    for name in map(str.strip, NAMES.split(",")):
        spoken = spoken_name(Person(id=1, name=name))
        sound = await synthesizer.say(f"Over to {spoken}.", HOST_VOICE)
        heard = await recogniser.recognise(resample(sound, SPOKEN_RATE, HEARD_RATE))
        print(f"{name} → {spoken} → “{plain_words(heard)}”")


async def match(models: Path) -> None:
    speakers = Speakers(models)

    async def send(who: Person, words: str) -> None:
        voice = VOICES[[*show.people].index(who.id)]
        await aloud.peer(who).say(await speakers.say(words, voice), pace=FRAME_SECONDS)

    with tempfile.TemporaryDirectory() as folder:
        (Path(folder) / "models").symlink_to(models)
        async with open_night(Path(folder), IdleRoster()) as night, voice_night(night) as aloud:
            show = VoiceShow(aloud, send, patience=10)
            # The host is played faster than it would be heard, to keep the run short.
            with patch.object(AudioPlayer, "DELAY", FRAME_SECONDS / 4):
                await show.match_and_rematch("party")
    print(aloud.transcript, f"Said again: {show.repeats}", sep="\n")


def main() -> None:
    parts = {part.__name__: part for part in (commands, names, match)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=parts)
    parser.add_argument("--models", type=Path, default=Settings().models_dir)
    arguments = parser.parse_args()
    arguments.models.mkdir(parents=True, exist_ok=True)
    asyncio.run(parts[arguments.part](arguments.models.resolve()))


if __name__ == "__main__":
    main()

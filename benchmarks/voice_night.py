"""Taboo by synthesized speech, from end to end. Run: python -m benchmarks.voice_night [--rounds N]

The real bot, `VoiceClient` and models meet four simulated people on a loopback voice gateway, in
real time. One card is won and another buzzed by voice alone, a bot's speech is decrypted by a peer
and transcribed, and then the rulings and the bots' speech are timed. While the people talk, the
built-in guesser thinks about one new clue after another. It needs the `dev` extra.
"""

import argparse
import asyncio
import os
import resource
import tempfile
import time
from collections.abc import AsyncIterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import asynccontextmanager
from functools import cache
from multiprocessing import get_context
from pathlib import Path
from random import Random
from unittest.mock import patch

import numpy as np
from rapidfuzz.distance import Levenshtein

from benchmarks.voice_clips import SPLITS, SyntheticVoices
from bot.settings import Settings
from bot.voice.audio import FRAME_SECONDS, SPOKEN_RATE
from bot.voice.call import voice_of
from bot.voice.playback import opus_frames
from bot.voice.rtp import SILENCE
from games.seats import Person, bots_in
from games.taboo.actions import Result
from games.taboo.cards import load_deck
from games.wordforms import fold, words
from players.local.taboo.sense import TabooSense
from simulators.loopback_voice import until
from simulators.night import open_night
from simulators.voice_night import IdleRoster, VoiceNight, voice_night

VOICES = SPLITS["test"].voices[1:]
CLUE_SECONDS = 1.5
HANGOVER = 0.2
"""How long a client goes on sending after the last word."""
_synthesizer = cache(SyntheticVoices)


def frames_of(text: str, voice: str, models: Path) -> list[bytes]:
    speech = _synthesizer(models).say(text, voice)
    loud = np.flatnonzero(np.abs(speech) > 0.02)
    speech = np.pad(speech[: loud[-1]], int(HANGOVER * SPOKEN_RATE))
    session = np.random.default_rng(0).normal(0, 0.002, len(speech))
    return [*opus_frames((speech + session).astype(np.float32)), *[SILENCE] * 5]


class SimulatedPlayers:
    """Four people who talk in the call, and time what the bot makes of it."""

    def __init__(self, night: VoiceNight, models: Path) -> None:
        self.night = night
        self.people = [night.alice, night.bob, night.cara, night.dan]
        self._models = models
        # The people's voices are made in another process, so that the bot's memory is its own.
        self.synthesis_process = ProcessPoolExecutor(1, get_context("spawn"))
        self._moves: dict[int, float] = {}

    async def open(self) -> None:
        night = self.night
        await night.gather(*self.people)
        for _ in range(5):
            await night.choose(night.alice, night.lobby, "bots", "add 0")
        await night.start()
        await night.begin()
        submit = night.match.submit

        async def timed(who: Person, *move: object) -> None:
            await submit(who, *move)
            self._moves[who.id] = time.perf_counter()

        night.match.submit = timed

    async def talk(self, lines: dict[int, str], spread: float = 0) -> list[float]:
        """Have people talk at once, and end within `spread`. Returns how long rulings took."""
        clips = {
            number: await asyncio.wrap_future(
                self.synthesis_process.submit(frames_of, text, VOICES[number], self._models)
            )
            for number, text in lines.items()
        }
        longest, rng = max(map(len, clips.values())), Random(str(lines))
        self._moves.clear()

        async def speak(number: int) -> float:
            peer, frames = self.night.peer(self.people[number]), clips[number]
            await asyncio.sleep((longest - len(frames)) * FRAME_SECONDS + rng.uniform(0, spread))
            ended = time.perf_counter() + (len(frames) - 5) * FRAME_SECONDS - HANGOVER
            await peer.send(peer.packets(frames), FRAME_SECONDS)
            await asyncio.sleep(2)
            return self._moves.get(peer.id, 0) - ended

        return [delay for delay in await asyncio.gather(*map(speak, clips)) if delay > 0]

    async def bot_says(self, number: int, text: str) -> tuple[float, str]:
        """How long its first sound took, and what a peer made of it."""
        night, bob = self.night, self.night.peer(self.night.bob)
        bots = list(bots_in(night.match.seating).values())
        await until(lambda: not night.call.connection.is_playing())
        bob.heard.clear()
        began = time.perf_counter()
        night.call.say(text, voice_of(bots[number % len(bots)]))
        await until(lambda: bob.heard and not night.call.connection.is_playing())
        heard = await night.call.recogniser.engine.recognise(bob.recording)
        return bob.heard[0][0] - began, " ".join(word.text for word in heard.words)


async def win_and_buzz(players: SimulatedPlayers) -> None:
    """Whoever is not understood tries again."""
    night = players.night

    async def play_card(steps: list[dict[int, str]]) -> None:
        played, target = len(night.view.plays), night.card.target
        while len(night.view.plays) == played:
            await players.talk(lines := steps.pop(0))
            print(f"{target.upper()}: {' / '.join(lines.values())}")
        print(f"  {night.view.plays[-1].result.value}")

    card = night.card
    wrong = {1: f"Is it {card.taboo[0]}?", 2: "Oh, a submarine!"}
    right = [{number: f"How about {card.target}?"} for number in (3, 2, 1)]
    await play_card([{0: f"{card.hints[0]}."}, wrong, *right])
    await play_card([{0: f"Something to do with {word}."} for word in night.card.taboo])
    assert [play.result for play in night.view.plays] == [Result.GUESSED, Result.BUZZED]


def report(name: str, seconds: list[float], cpu_before: float) -> None:
    """The CPU time is the whole process's, with the gateway's and the peers' work."""
    cpu = (time.process_time() - cpu_before) / len(seconds) * 1e3
    median, slow = np.percentile(seconds, [50, 95]) * 1e3
    print(f"{name}: median {median:.0f}, p95 {slow:.0f}, CPU {cpu:.0f} ms each, of {len(seconds)}")


@asynccontextmanager
async def guesser_thinking(sense: TabooSense) -> AsyncIterator[None]:
    """The guesser gets new clues faster than any cluer gives them."""
    thoughts: list[float] = []

    async def think() -> None:
        for card in Random(2).sample(load_deck("en"), len(load_deck("en"))):
            began = time.perf_counter()
            await asyncio.to_thread(sense.guesses, card.hints[:2])
            thoughts.append(time.perf_counter() - began)
            await asyncio.sleep(CLUE_SECONDS - thoughts[-1])

    thinking = asyncio.create_task(think())
    yield
    if not thinking.cancel():
        thinking.result()
    print(f"The guesser thought {len(thoughts)} times, for {np.mean(thoughts) * 1e3:.0f} ms each")


async def play(night: VoiceNight, models: Path, rounds: int) -> None:
    players, cards = SimulatedPlayers(night, models), Random(1).sample(load_deck("en"), 4 * rounds)
    # The first guess waits for the built-in AI's models, which count towards the memory too.
    sense = TabooSense(models, "en")
    await asyncio.to_thread(sense.guesses, [cards[0].hints[0]])
    await players.open()
    await win_and_buzz(players)
    wall, cpu, loads = time.perf_counter(), time.process_time(), []
    async with guesser_thinking(sense):
        for name, spread in (("within 2 s", 2), ("together", 0)):
            rulings, spent = [], time.process_time()
            for at in range(rounds):
                guesses = {n: f"Is it {cards[4 * at + n].target}?" for n in (1, 2, 3)}
                rulings += await players.talk(
                    {0: f"{night.card.hints[at % 3]}.", **guesses}, spread
                )
                loads.append(os.getloadavg()[0])
            report(f"Rulings, four people ending {name}", rulings, spent)
    texts = [text for card in cards[:rounds] for text in (card.hints[0], f"Perhaps {card.target}?")]
    spent = time.process_time()
    spoken = [await players.bot_says(number, text) for number, text in enumerate(texts)]
    report("A bot's first sound", [seconds for seconds, _ in spoken], spent)
    said, heard = (words(fold(" ".join(side))) for side in (texts, [text for _, text in spoken]))
    print(f"A peer heard “{spoken[0][1]}” for “{texts[0]}”")
    print(f"Word errors in the bots' speech: {Levenshtein.distance(said, heard) / len(said):.0%}")
    wall, cpu = time.perf_counter() - wall, time.process_time() - cpu
    print(f"{wall:.0f} s, {cpu:.0f} s of CPU, load {np.mean(loads):.1f}")
    print(f"Peak memory: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss >> 10} MiB")
    players.synthesis_process.shutdown()


async def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=15)
    parser.add_argument("--models", type=Path, default=Settings().models_dir)
    arguments = parser.parse_args()
    arguments.models.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as folder:
        (Path(folder) / "models").symlink_to(arguments.models.resolve())
        async with open_night(Path(folder), IdleRoster()) as night, voice_night(night) as aloud:
            # The people need espeak-ng, but the bots speak as they do without it.
            with patch("bot.voice.engines.installed", return_value=None):
                await play(aloud, arguments.models, arguments.rounds)


if __name__ == "__main__":
    asyncio.run(main())

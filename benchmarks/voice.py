"""How well speech is ruled on. Run: python -m benchmarks.voice [--split tune] [--cards N]

Each clip goes through Opus, packet loss and the bot's own end-of-speech detection and recogniser,
and is then ruled on by the buzzer or the judge that typed play uses.
"""

import argparse
import os
import pickle
import time
from collections import Counter
from collections.abc import Iterator
from itertools import cycle
from pathlib import Path

import numpy as np
import onnxruntime

from benchmarks.voice_clips import SPLITS, ScriptLine, Split, SyntheticVoices, script
from bot.settings import Settings
from bot.voice.audio import FRAME_SECONDS, SPOKEN_RATE, Samples
from bot.voice.moonshine import Moonshine
from bot.voice.playback import opus_frames
from bot.voice.rtp import SILENCE, Packet
from bot.voice.track import Track
from cogs.taboo.voice_hearing import as_clue, as_guess
from games.taboo.actions import Clue

LOSS = 0.02
Recording = tuple[ScriptLine, str, list[Samples]]
"""What was said, in which voice, and the utterances that the bot made of it."""


def received(samples: Samples, rng: np.random.Generator) -> list[Samples]:
    track, utterances = Track(), []
    for number, frame in enumerate([*opus_frames(samples), *[SILENCE] * 20]):
        now = number * FRAME_SECONDS
        if rng.random() >= LOSS:
            track.add(Packet(1, number, frame, now))
        utterances += [utterance.samples for utterance in track.take(now)]
    return utterances


def record(split: Split, cards: int, models: Path) -> Iterator[Recording]:
    onnxruntime.set_seed(split.half)
    synthesizer, rng = SyntheticVoices(models), np.random.default_rng(split.half)
    voices = cycle(split.voices)
    for line in script(split, cards):
        noise = str(rng.choice(split.noises))
        if line.kind == "right, alone":
            voice = next(voices)
            burst = np.pad(synthesizer.noise(noise, SPOKEN_RATE, rng) * 0.05, SPOKEN_RATE // 2)
            yield ScriptLine("noise", line.card, ""), voice, received(burst, rng)
        yield line, voice, received(synthesizer.with_noise(line.text, voice, noise, rng), rng)


def rule(line: ScriptLine, samples: Samples, model: Moonshine) -> tuple[bool, bool]:
    """Whether an utterance wins the card or is buzzed, and whether a bot would uphold an appeal."""
    recognition, card = model.recognise(samples), line.card
    guess = None if line.kind.startswith(("taboo", "clean")) else as_guess(recognition, card, "en")
    clue = None if line.kind.startswith(("right", "wrong")) else as_clue(recognition, card, "en")
    is_buzzed = isinstance(clue, Clue) and clue.buzzed
    return bool(is_buzzed or (guess and guess.accepted)), bool(guess and guess.near)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--split", choices=SPLITS, default="test")
    parser.add_argument("--cards", type=int, default=300)
    parser.add_argument("--models", type=Path, default=Settings().models_dir)
    parser.add_argument("--clips", type=Path, help="keep the clips in this file, for the next run")
    arguments = parser.parse_args()
    if arguments.clips and arguments.clips.exists():
        clips = pickle.loads(arguments.clips.read_bytes())
    else:
        clips = list(record(SPLITS[arguments.split], arguments.cards, arguments.models))
        if arguments.clips:
            arguments.clips.write_bytes(pickle.dumps(clips))
    model, said, ruled = Moonshine(arguments.models), Counter[str](), Counter[str]()
    wall, cpu = time.perf_counter(), time.process_time()
    for line, voice, utterances in clips:
        group = line.kind.partition(",")[0]
        rows = {line.kind, group, *([f"{group}: {voice}"] if group in ("right", "taboo") else [])}
        rulings = [rule(line, samples, model) for samples in utterances]
        said.update(rows)
        if any(counts for counts, _ in rulings):
            ruled.update(rows)
        elif group in ("right", "wrong"):
            row = f"on appeal: {group if group == 'right' else line.kind}"
            said[row] += 1
            ruled[row] += any(is_near for _, is_near in rulings)
    for row, total in sorted(said.items()):
        print(f"{row:32}{ruled[row]:5} of {total:<5}{ruled[row] / total:7.1%}")
    wall, cpu = (
        (time.perf_counter() - wall) / len(clips),
        (time.process_time() - cpu) / len(clips),
    )
    print(
        f"A clip took {wall * 1e3:.0f} ms, {cpu * 1e3:.0f} ms of CPU; load {os.getloadavg()[0]:.1f}"
    )


if __name__ == "__main__":
    main()

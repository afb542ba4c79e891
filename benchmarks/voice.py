"""How well speech is ruled on. Run: python -m benchmarks.voice [RECORDINGS] [--split tune]

It hears a folder of recordings of people, or else synthetic voices, over noise.
Each clip goes through Opus, packet loss and the bot's own end-of-speech detection and recogniser,
and is then ruled on by the buzzer or the judge that typed play uses.
"""

import argparse
import os
import pickle
import time
from collections import Counter
from pathlib import Path

import numpy as np

from benchmarks.voice_clips import SPLITS, ScriptLine, synthetic_clips
from benchmarks.voice_people import human_clips
from bot.settings import Settings
from bot.voice.audio import FRAME_SECONDS, Samples
from bot.voice.moonshine import Moonshine
from bot.voice.playback import opus_frames
from bot.voice.rtp import SILENCE, Packet
from bot.voice.speech import Recognition
from bot.voice.track import Track
from cogs.taboo.voice_hearing import as_clue, as_guess
from games.taboo.actions import Clue

LOSS = 0.02


def received(samples: Samples, rng: np.random.Generator) -> list[Samples]:
    track, utterances = Track(), []
    for number, frame in enumerate([*opus_frames(samples), *[SILENCE] * 20]):
        now = number * FRAME_SECONDS
        if rng.random() >= LOSS:
            track.add(Packet(1, number, frame, now))
        utterances += [utterance.samples for utterance in track.take(now)]
    return utterances


def rule(line: ScriptLine, recognition: Recognition) -> tuple[bool, bool]:
    """Whether an utterance wins the card or is buzzed, and whether a bot would uphold an appeal."""
    card = line.card
    guess = None if line.kind.startswith(("taboo", "clean")) else as_guess(recognition, card, "en")
    clue = None if line.kind.startswith(("right", "wrong")) else as_clue(recognition, card, "en")
    is_buzzed = isinstance(clue, Clue) and clue.buzzed
    return bool(is_buzzed or (guess and guess.accepted)), bool(guess and guess.near)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("recordings", type=Path, nargs="?", help="a folder with clips.jsonl")
    parser.add_argument("--speed", type=float, default=1, help="play the recordings this fast")
    parser.add_argument("--split", choices=SPLITS, default="test")
    parser.add_argument("--cards", type=int, default=300, help="for synthetic voices")
    parser.add_argument("--models", type=Path, default=Settings().models_dir)
    parser.add_argument("--clips", type=Path, help="keep the clips in this file, for the next run")
    arguments = parser.parse_args()
    if arguments.clips and arguments.clips.exists():
        clips = pickle.loads(arguments.clips.read_bytes())
    else:
        split, rng = SPLITS[arguments.split], np.random.default_rng(0)
        made = (
            human_clips(arguments.recordings, split, arguments.speed)
            if arguments.recordings
            else synthetic_clips(split, arguments.cards, arguments.models)
        )
        clips = [(lines, groups, received(sound, rng)) for lines, groups, sound in made]
        if arguments.clips:
            arguments.clips.write_bytes(pickle.dumps(clips))
    model, said, ruled = Moonshine(arguments.models), Counter[str](), Counter[str]()
    wall, cpu = time.perf_counter(), time.process_time()
    for lines, groups, utterances in clips:
        heard = list(map(model.recognise, utterances))
        for line in lines:
            kind, rows = line.kind.partition(",")[0], {line.kind}
            if kind in ("right", "taboo"):
                several = ["several words"] * (" " in line.card.target and kind == "right")
                rows |= {kind, *(f"{kind}: {group}" for group in (*groups, *several))}
            rulings = [rule(line, recognition) for recognition in heard]
            said.update(rows)
            if any(counts for counts, _ in rulings):
                ruled.update(rows)
            elif kind in ("right", "wrong"):
                row = f"on appeal: {kind if kind == 'right' else line.kind}"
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

"""Recordings of people for the voice benchmark, and the cards that each is tried against."""

import hashlib
import re
from collections.abc import Iterator
from functools import cache
from itertools import cycle
from pathlib import Path
from random import Random

import numpy as np
import soundfile
from pydantic import BaseModel

from benchmarks.voice_clips import SPLITS, Clip, ScriptLine, Split, deck_words, near_misses
from benchmarks.voice_noise import with_noise
from bot.voice.audio import SPOKEN_RATE, Samples, resample
from bot.voice.dictionary import entries, sounds
from games.taboo.buzzer import buzz
from games.taboo.cards import Card, load_deck

CARDS_OF_A_KIND = 3


class HumanRecording(BaseModel):
    """A line of `clips.jsonl`."""

    file: str
    speaker: str
    sentence: bool
    text: str
    word: str
    """The word of the text that is on the card."""


def human_clips(folder: Path, split: Split, speed: float) -> Iterator[Clip]:
    """Each of the split's recordings over noise. A lone word is both a guess and a clue."""
    lines = (folder / "clips.jsonl").read_text("utf-8").splitlines()
    listed = list(map(HumanRecording.model_validate_json, lines))
    chosen = [each for each in listed if _half(each, listed) == split.half]
    speech = {each.file: _read(folder / each.file, speed) for each in chosen}
    rng = np.random.default_rng(split.half)
    for each, noise in zip(chosen, cycle(SPLITS["test"].noises)):
        crowd = [speech[it.file] for it in chosen if it.sentence and each.word not in it.text]
        source = re.sub(r"-.*", "", each.file)
        sound = with_noise(speech[each.file], noise, crowd, rng)
        yield Clip(list(_lines(each)), (noise, source), sound)


def _half(recording: HumanRecording, listed: list[HumanRecording]) -> int:
    """By speaker, except where one name, or none, covers a tenth of all the recordings."""
    is_large = sum(each.speaker == recording.speaker for each in listed) > len(listed) / 10
    key = recording.file if is_large else recording.speaker
    return hashlib.sha256(key.encode()).digest()[0] % 2


def _read(path: Path, speed: float) -> Samples:
    samples, rate = soundfile.read(path, dtype="float32")
    return resample(samples, rate * speed, SPOKEN_RATE)


def _lines(recording: HumanRecording) -> Iterator[ScriptLine]:
    word, text, rng = recording.word, recording.text, Random(recording.file)
    said = set(map(sounds, text.split()))

    def unsaid(cards: list[Card]) -> list[Card]:
        clean = [
            card
            for card in rng.sample(cards, min(len(cards), 3 * CARDS_OF_A_KIND))
            if said.isdisjoint(map(sounds, (card.target, *card.taboo)))
            and not buzz(text, card.target, card.taboo, "en")
        ]
        return clean[:CARDS_OF_A_KIND]

    rhymes = [other for other in deck_words() if _rhyme(other) == _rhyme(word)]
    wrong = {
        "rhyme": unsaid([Card(target=other, taboo=()) for other in rhymes]),
        "near miss": unsaid([Card(target=other, taboo=()) for other in near_misses(word)]),
        "unrelated": unsaid(list(load_deck("en"))),
    }
    for hit, miss in [("taboo", "clean"), *([] if recording.sentence else [("right", "wrong")])]:
        yield ScriptLine(hit, Card(target=word, taboo=()), text)
        for kind, cards in wrong.items():
            yield from (ScriptLine(f"{miss}, {kind}", card, text) for card in cards)


@cache
def _rhyme(word: str) -> str:
    """Its sounds from the last stressed vowel on."""
    return re.sub(r"^.* (?=[A-Z]+1)", "", entries().get(word, word))

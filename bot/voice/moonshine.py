"""Speech to text on this computer, with the odds that another word was said. All calls block."""

import math
import re
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy.special import log_softmax
from tokenizers import Tokenizer

from bot.voice.audio import HEARD_RATE, Samples, resample
from bot.voice.foreground import foreground
from bot.voice.models import MOONSHINE, open_network
from bot.voice.speech import Word

Tokens = tuple[int, ...]
Cache = dict[str, Samples]

_START, _END = 1, 2
_HEADS, _HEAD_SIZE = 8, 52
_TOKENS_PER_SECOND = 7
_MARGIN = np.zeros(HEARD_RATE // 5, np.float32)
_RARITY, _MOST_RARITY = 1.5, 4.5
"""The model underrates rare words, which have more tokens, so each extra token earns a bonus."""
_UNLIKELY_ARTICLE = -3
_BRIGHTENING, _SPEED_UP = 0.7, 1.11


class DecoderStep(NamedTuple):
    """The decoder's output after one token."""

    odds: Samples
    """The log-probability of each token that could come next."""
    memory: Samples
    """The last token's part of the decoder's cache."""


class Moonshine:
    """The Moonshine model: its tokenizer, encoder and decoder."""

    def __init__(self, models: Path) -> None:
        vocabulary, encoder, decoder = MOONSHINE.fetch(models)
        self.tokenizer = Tokenizer.from_file(str(vocabulary))
        self._encoder, self._decoder = open_network(encoder), open_network(decoder)
        self._cache_names = [item.name for item in self._decoder.get_inputs()][2:-1]
        self._of_sound = [name for name in self._cache_names if "encoder" in name]
        self._of_tokens = [name for name in self._cache_names if "decoder" in name]
        pieces = self.tokenizer.get_vocab().items()
        self.stops = [_END, *(at for piece, at in pieces if re.fullmatch("[.?!,]+", piece))]
        self.gaps = [*self.stops, *(at for piece, at in pieces if piece[0] == "▁")]
        # A hyphen would hide a word inside another, and a note begins the words of a made-up song.
        self._banned = [at for piece, at in pieces if re.search("[-♪]", piece)]

    def recognise(self, samples: Samples) -> "MoonshineRecognition":
        return MoonshineRecognition(self, samples)

    def encode(self, samples: Samples) -> Samples:
        level = samples * (0.5 / max(float(np.abs(samples).max()), 1e-3))
        padded = np.concatenate([_MARGIN, level, _MARGIN])
        sound: Samples = self._encoder.run(None, {"input_values": padded[None]})[0]
        return sound

    def tokenize(self, text: str) -> Tokens:
        return tuple(self.tokenizer.encode(text, add_special_tokens=False).ids)

    def first_step(self, sound: Samples) -> tuple[DecoderStep, Cache]:
        """The first step, and the part of the decoder's cache that depends only on the sound."""
        empty = np.zeros((0, _HEADS, 1, _HEAD_SIZE), np.float32)
        past = dict.fromkeys(self._cache_names, empty)
        step, present = self._decode(sound, _START, past, is_first=True)
        return step, {name: present[name] for name in self._of_sound}

    def next_step(
        self, sound: Samples, cache: Cache, earlier: list[DecoderStep], token: int
    ) -> DecoderStep:
        memory = np.concatenate([step.memory for step in earlier], axis=-2)
        past = cache | dict(zip(self._of_tokens, memory, strict=True))
        return self._decode(sound, token, past, is_first=False)[0]

    def _decode(
        self, sound: Samples, token: int, past: Cache, *, is_first: bool
    ) -> tuple[DecoderStep, Cache]:
        inputs = {
            "input_ids": np.array([[token]], np.int64),
            "encoder_hidden_states": sound,
            "use_cache_branch": np.array([not is_first]),
        }
        logits, *outputs = self._decoder.run(None, inputs | past)
        logits[..., self._banned] = -np.inf
        present = dict(zip(self._cache_names, outputs, strict=True))
        memory = np.stack([present[name][..., -1:, :] for name in self._of_tokens])
        return DecoderStep(log_softmax(logits[0, 0]), memory), present


class MoonshineRecognition:
    """One utterance's transcript. It keeps the decoder's steps, to score other words cheaply."""

    def __init__(self, model: Moonshine, samples: Samples, said: Tokens | None = None) -> None:
        """Transcribe the samples. Given `said`, score those tokens instead, as a second hearing."""
        self._model = model
        self._samples = samples
        self._again: MoonshineRecognition | None = None
        speech = foreground(samples, 0.2, 0.2) if said is None else _altered(samples)
        self._sound = model.encode(speech)
        first, self._cache = model.first_step(self._sound)
        self._steps = {Tokens(): first}
        if said is None:
            seconds = (len(speech) + 2 * len(_MARGIN)) / HEARD_RATE
            said = self._transcribe(4 + int(seconds * _TOKENS_PER_SECOND))
        self._said = said
        pieces = [model.tokenizer.id_to_token(token) or "" for token in said]
        starts = [at for at, piece in enumerate(pieces) if at == 0 or piece.startswith("▁")]
        found = {
            said[:start]: word
            for start, end in pairwise([*starts, len(said)])
            if (word := self._word(said, start, end)).text
        }
        self._lead_ups, self.words = tuple(found), tuple(found.values())

    def log_odds(self, text: str, at: int, *, floor: float, is_last: bool = False) -> float:
        model, lead_up, text = self._model, self._lead_ups[at], text.lower().replace("-", " ")
        rarity = min(_RARITY * (len(model.tokenize(text)) - 1), _MOST_RARITY)
        # An article is often swallowed by its neighbours: "think of them aid" for "a maid".
        articles = ["an" if text[0] in "aeiou" else "a", "the"]
        phrases = [f"{article} {text}" for article in articles]
        total = -math.inf
        for phrase in (text, *phrases):
            for spelling in {phrase[0].upper() + phrase[1:], *([phrase] if at else [])}:
                tokens = model.tokenize(spelling)
                if phrase == text or self._after(lead_up)[tokens[0]] > _UNLIKELY_ARTICLE:
                    ends = model.stops if is_last else model.gaps
                    total = np.logaddexp(total, self._follow(lead_up, tokens, ends, floor - rarity))
        return float(total + rarity)

    def heard_again(self) -> "MoonshineRecognition":
        self._again = self._again or MoonshineRecognition(self._model, self._samples, self._said)
        return self._again

    def _follow(self, path: Tokens, tokens: Tokens, ends: list[int], floor: float) -> float:
        total = 0.0
        for token in tokens:
            total += self._after(path)[token]
            if total < floor:
                return -math.inf
            path = (*path, token)
        return total + float(np.logaddexp.reduce(self._after(path)[ends]))

    def _after(self, path: Tokens) -> Samples:
        if path not in self._steps:
            self._after(path[:-1])
            earlier = [self._steps[path[:size]] for size in range(len(path))]
            self._steps[path] = self._model.next_step(self._sound, self._cache, earlier, path[-1])
        return self._steps[path].odds

    def _transcribe(self, most_tokens: int) -> Tokens:
        # The model often writes nothing for a lone word, so it is made to write something.
        # Noise then shows as words with low odds.
        self._after(())[_END] = -np.inf
        said = Tokens()
        while (token := int(self._after(said).argmax())) != _END:
            said = (*said, token)
            if len(said) == most_tokens:
                return ()  # Nobody talks this fast: the model is repeating itself.
        return said

    def _word(self, said: Tokens, start: int, end: int) -> Word:
        voiced = (at for at in range(start, end) if said[at] not in self._model.stops)
        text = self._model.tokenizer.decode(said[start:end]).strip()
        return Word(text, sum(float(self._after(said[:at])[said[at]]) for at in voiced))


def _altered(samples: Samples) -> Samples:
    """The speech cut later, brighter and faster, so that the model makes other mistakes on it."""
    speech = foreground(samples, 0.1, 0.3)
    return resample(speech[1:] - _BRIGHTENING * speech[:-1], _SPEED_UP, 1)

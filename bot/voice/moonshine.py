"""Speech to text on this computer, and the odds that some other words were said. It blocks."""

from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np
from scipy.special import log_softmax, logsumexp
from tokenizers import Tokenizer

from bot.voice.audio import HEARD_RATE, Samples
from bot.voice.models import MOONSHINE, open_network
from bot.voice.speech import Word

_START, _END = 1, 2
_HEADS, _HEAD_SIZE = 8, 52
_TOKENS_PER_SECOND = 7
_MARGIN = np.zeros(HEARD_RATE // 5, np.float32)


class Moonshine:
    def __init__(self, models: Path) -> None:
        vocabulary, encoder, decoder = MOONSHINE.fetch(models)
        self._tokenizer = Tokenizer.from_file(str(vocabulary))
        self._encoder, self._decoder = open_network(encoder), open_network(decoder)
        self._cache_names = [item.name for item in self._decoder.get_inputs()][2:-1]
        self._stops = [_END, *map(self._tokenizer.token_to_id, ".?!,")]

    def hear(self, samples: Samples) -> "Hearing":
        level = samples * (0.5 / max(float(np.abs(samples).max()), 1e-3))
        padded = np.concatenate([_MARGIN, level, _MARGIN])
        (sound,) = self._encoder.run(None, {"input_values": padded[None]})
        limit = 4 + int(len(padded) / HEARD_RATE * _TOKENS_PER_SECOND)
        return Hearing(self._words(self._transcribe(sound, limit)), self, sound)

    def log_odds(self, sound: Samples, text: str) -> float:
        """The log-probability of exactly this text, however it is then punctuated."""
        tokens = self._tokenizer.encode(text, add_special_tokens=False).ids
        odds, _ = self._step(sound, [_START, *tokens], None)
        return float(odds[np.arange(len(tokens)), tokens].sum() + logsumexp(odds[-1, self._stops]))

    def _transcribe(self, sound: Samples, limit: int) -> list[tuple[int, float]]:
        chosen: list[tuple[int, float]] = []
        token, cache = _START, None
        for _ in range(limit):
            odds, cache = self._step(sound, [token], cache)
            if not chosen:
                # It often stops at once on a lone word. Noise is told by its words' low odds.
                odds[-1, _END] = -np.inf
            token = int(odds[-1].argmax())
            if token == _END:
                return chosen
            chosen.append((token, float(odds[-1, token])))
        return []  # Nobody talks this fast: the model is going round in circles.

    def _step(
        self, sound: Samples, tokens: list[int], cache: dict[str, Any] | None
    ) -> tuple[Any, dict[str, Any]]:
        empty = np.zeros((0, _HEADS, 1, _HEAD_SIZE), np.float32)
        inputs = {
            "input_ids": np.array([tokens], np.int64),
            "encoder_hidden_states": sound,
            "use_cache_branch": np.array([cache is not None]),
        }
        past = cache or dict.fromkeys(self._cache_names, empty)
        logits, *present = self._decoder.run(None, inputs | past)
        # Only the first step works out the encoder's half of the cache.
        return log_softmax(logits[0], axis=-1), {
            name: past[name] if cache and "encoder" in name else value
            for name, value in zip(self._cache_names, present, strict=True)
        }

    def _words(self, chosen: list[tuple[int, float]]) -> tuple[Word, ...]:
        pieces = [self._tokenizer.id_to_token(token) or "" for token, _ in chosen]
        starts = [at for at, piece in enumerate(pieces) if at == 0 or piece.startswith("▁")]
        words = (
            Word(
                self._tokenizer.decode([token for token, _ in chosen[start:end]]).strip(),
                sum(chosen[at][1] for at in range(start, end) if chosen[at][0] not in self._stops),
            )
            for start, end in pairwise([*starts, len(chosen)])
        )
        return tuple(word for word in words if word.text)


@dataclass(frozen=True, repr=False)
class Hearing:
    words: tuple[Word, ...]
    _model: Moonshine
    _sound: Samples

    def log_odds(self, text: str) -> float:
        return self._model.log_odds(self._sound, text)

"""Text to speech on this computer, with Piper's voices on plain onnxruntime. Calls block."""

import json
from pathlib import Path
from textwrap import wrap

import numpy as np

from bot.voice import dictionary
from bot.voice.audio import SPOKEN_RATE, Samples, resample
from bot.voice.espeak import Espeak
from bot.voice.models import open_network
from players.downloads import Download

_LONGEST_PART = 90
"""Text is spoken this many characters at a time, since longer text takes more memory."""
_PEAK = 0.7
# Steadier and slower than the voices' own settings, which slur a word that stands alone.
_VARIATION, _SLOWNESS = 0.3, 1.1


class Piper:
    """One Piper voice."""

    def __init__(self, voice: Download, models: Path, espeak: Espeak | None) -> None:
        network, description = voice.fetch(models)
        self._network = open_network(network)
        self._config = json.loads(description.read_text("utf-8"))
        self._espeak = espeak

    def say(self, text: str, pitch: float = 1) -> Samples:
        parts = wrap(text, _LONGEST_PART) or [""]
        return np.concatenate([self._say(part, pitch) for part in parts])

    def _say(self, text: str, pitch: float) -> Samples:
        """To raise the pitch, the text is spoken more slowly and then played faster."""
        ids = self._config["phoneme_id_map"]
        marks = "^" + "".join(mark for mark in self._phonemes(text) if mark in ids)
        tokens = [*(token for mark in marks for token in (*ids[mark], *ids["_"])), *ids["$"]]
        inputs = {
            "input": np.array([tokens], np.int64),
            "input_lengths": np.array([len(tokens)], np.int64),
            "scales": np.array([_VARIATION, _SLOWNESS * pitch, _VARIATION], np.float32),
        }
        samples = self._network.run(None, inputs)[0].ravel()
        samples *= _PEAK / max(np.abs(samples).max(), 0.05)
        return resample(samples, self._config["audio"]["sample_rate"] * pitch, SPOKEN_RATE)

    def _phonemes(self, text: str) -> str:
        if self._espeak:
            return self._espeak.phonemes(text, self._config["espeak"]["voice"])
        return dictionary.phonemes(text)

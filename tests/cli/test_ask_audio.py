"""`audio` in `gamenight ask`, with tones in place of speech."""

import json
from contextlib import aclosing
from unittest.mock import AsyncMock

import numpy as np
import pytest
from scipy.io import wavfile

from bot.settings import Settings
from bot.voice import engines, install, recording
from bot.voice.audio import SPOKEN_RATE, resample
from cli.ask import answer
from cli.ask.audio import Recordings
from cli.ask.question import Asked
from simulators.speech_engines import Tones

JUDGE = {"ask": "taboo-judge", "target": "PEAR"}
BUZZ = {"ask": "taboo-buzz", "target": "pear", "taboo": ["Tree"]}


@pytest.fixture
def tones(monkeypatch):
    tones = Tones()
    monkeypatch.setattr(engines, "SpeechEngines", lambda *_: tones)
    return tones


@pytest.fixture
def path(tmp_path):
    return tmp_path / "microphone.wav"


@pytest.fixture
def record(tones, path):
    def record(*phrases, rate=16_000, channels=1):
        """Only the last channel has sound, and the file ends with the last phrase."""
        sound = np.concatenate([np.pad(tones.sound(it), (SPOKEN_RATE // 2, 0)) for it in phrases])
        sound = np.outer(resample(sound, SPOKEN_RATE, rate), np.eye(channels)[-1])
        wavfile.write(path, rate, (sound * 32_767).astype(np.int16))

    return record


@pytest.fixture
async def ask(tones, path):
    async with aclosing(Recordings(Settings(), "en")) as recordings:
        asked = Asked(None, "local", "en", recordings)
        yield lambda fields: answer(json.dumps({"audio": str(path)} | fields).encode(), asked)


@pytest.mark.parametrize(("rate", "channels"), [(8000, 1), (44_100, 2), (48_000, 6)])
async def test_any_utterance_counts_at_any_rate(ask, record, tones, rate, channels):
    record("Apple?", "Is it a pair?", "Plum?", rate=rate, channels=channels)
    assert (await ask(JUDGE))["correct"] is True
    assert tones.recognised == ["Apple?", "Is it a pair?", "Plum?"]


async def test_only_a_sure_slip_is_buzzed(ask, record):
    record("Skip.", "It grows on ~trees.")
    assert (await ask(BUZZ))["buzz"] is False and (await ask(JUDGE))["correct"] is False
    record("Well.", "It grows on trees.")
    assert await ask(BUZZ) == {"buzz": True, "reason": "“trees” is a form of TREE."}


@pytest.mark.parametrize("size", [0, 5, 16_000])
async def test_silence_is_no_guess(ask, path, size):
    wavfile.write(path, 16_000, np.zeros(size, np.int16))
    assert (await ask(JUDGE))["correct"] is False


async def test_a_bad_file_is_an_error_that_names_the_cause(ask, path):
    assert "not a file" in (await ask(JUDGE))["error"]
    for content in (b"", b"OggS and more", b"RIFF\x04\0\0\0WAVE"):
        path.write_bytes(content)
        assert "as a WAV file" in (await ask(JUDGE))["error"]
    wavfile.write(path, 16_000, np.zeros(100, np.float32))
    assert "16-bit" in (await ask(JUDGE))["error"]
    wavfile.write(path, 1, np.zeros(recording.MAX_SECONDS + 1, np.int16))
    assert "600 seconds" in (await ask(JUDGE))["error"]


@pytest.mark.parametrize("fields", [{"said": "pear"}, {"audio": None}])
async def test_a_question_has_either_text_or_sound(ask, fields):
    assert await ask(JUDGE | fields) == {"error": "Give either said or audio."}


async def test_a_missing_extra_or_model_is_an_error(ask, record, tones, monkeypatch):
    record("Pear.")
    tones.recogniser = AsyncMock(side_effect=ConnectionError("no hub"))
    assert await ask(JUDGE) == {"error": "Cannot load the speech model: no hub"}
    monkeypatch.setattr(install, "installed", lambda package: None)
    assert 'pip install ".[voice]"' in (await ask(JUDGE))["error"]

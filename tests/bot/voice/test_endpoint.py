import numpy as np
import pytest

from bot.voice.audio import FRAME_SECONDS, HEARD_RATE
from bot.voice.endpoint import PAUSE, STALL, TOO_LONG, Endpointer
from simulators.speech_engines import tone


def word(seconds=0.45):
    return tone(500, seconds, HEARD_RATE)


def rest(seconds):
    return np.zeros(round(seconds * HEARD_RATE), np.float32)


def endings(endpointer, *parts, noise=0.0):
    """When each utterance was found to have ended."""
    sound = np.concatenate(parts)
    sound = sound + noise * np.random.default_rng(1).standard_normal(len(sound))
    frames = sound[: len(sound) // 320 * 320].reshape(-1, 320)
    times = (np.arange(len(frames)) + 1) * FRAME_SECONDS
    pushed = zip(times, map(endpointer.push, frames, times), strict=True)
    return [at for at, utterance in pushed if utterance is not None]


@pytest.mark.parametrize("noise", [0, 0.02], ids=["quiet room", "open microphone"])
def test_a_pause_ends_an_utterance_and_a_gap_between_syllables_does_not(noise):
    parts = rest(1), word(), rest(0.12), word(), rest(1), word(), rest(1)
    found = endings(Endpointer(), *parts, noise=noise)
    assert found == pytest.approx([2.02 + PAUSE, 3.47 + PAUSE], abs=0.05)


def test_noise_and_clicks_are_no_utterance():
    assert endings(Endpointer(), rest(2), word(0.04), rest(2), noise=0.02) == []


def test_a_stream_that_stalls_in_mid_word_is_waited_for():
    endpointer = Endpointer()
    assert endings(endpointer, word(0.38)) == []
    assert endpointer.poll(0.38 + 2 * PAUSE) is None
    assert len(endpointer.poll(0.42 + STALL)) == 0.38 * HEARD_RATE


def test_sound_that_never_pauses_is_dropped():
    found = endings(Endpointer(), word(TOO_LONG + 3), rest(1), word(), rest(1))
    assert found == pytest.approx([TOO_LONG + 4.45 + PAUSE], abs=0.05)

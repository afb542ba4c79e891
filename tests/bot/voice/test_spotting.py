"""Telling a word from its sound-alikes, and a speaker from the room."""

from unittest.mock import Mock

import numpy as np
import pytest

from bot.voice.audio import HEARD_RATE
from bot.voice.foreground import foreground
from bot.voice.sound_alikes import sound_alikes
from bot.voice.spotting import lead_of_last
from simulators.speech_engines import heard, tone


def test_sound_alikes_are_everyday_words_and_no_form_of_the_word():
    assert {"bat", "cap", "cut", "scat"} <= set(rivals := sound_alikes("Cat").rivals)
    assert {"cat", "cats", "catt", "dog"}.isdisjoint(rivals)
    assert "plain" in sound_alikes("plane").same
    assert "rain freeze" not in sound_alikes("brain freeze").rivals
    assert "brain frees" in sound_alikes("brain freeze").same
    assert sound_alikes("zxqv") == sound_alikes("🧀") == ((), ())


def test_a_close_call_is_settled_by_both_hearings():
    recognition = heard("~Bear", {("pear", 0): -3, ("bear", 0): -1.5})
    alone = lead_of_last(recognition, "pear", 0)
    recognition.again = heard("~Bear", {("pear", 0): 0})
    assert lead_of_last(recognition, "pear", 0) > 0 > alone
    recognition.again = heard("Bear")
    assert lead_of_last(recognition, "pear", 0) < alone


@pytest.mark.parametrize("odds", [{}, {("pear", 0): -0.1}])
def test_a_clear_case_is_heard_once(odds):
    recognition = heard("~Pram", odds)
    recognition.heard_again = Mock()
    assert (lead_of_last(recognition, "pear", 0) > 0) == bool(odds)
    recognition.heard_again.assert_not_called()


@pytest.mark.parametrize(
    ("parts", "kept"),
    [
        ([(0.6, 0.15), (0.45, 1), (0.6, 0.15)], 0.45 + 0.4),
        ([(0.3, 0), (0.6, 0.15), (0.45, 1), (0.3, 0)], 1.05 + 0.4),
        ([(0.6, 0.03), (1.5, 1), (0.45, 0.25), (0.6, 0.03)], 1.95 + 0.4),
        ([(0.01, 1)], 0.01),
    ],
    ids=["a word in chatter", "soft words in a quiet room", "a sentence that fades", "a blip"],
)
def test_only_the_background_is_trimmed(parts, kept):
    sound = np.concatenate([tone(500, seconds, HEARD_RATE) * gain for seconds, gain in parts])
    assert len(foreground(sound, 0.2, 0.2)) / HEARD_RATE == pytest.approx(kept, abs=0.06)

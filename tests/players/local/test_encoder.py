import numpy as np

from players.local.encoder import Encoder
from players.local.listener import Listener, Weights, load_listener


def listener_with(encoder):
    return Listener(load_listener("en").table, Weights.load(), "en", encoder)


def test_known_words_forms_and_phrases_fetch_nothing(tmp_path, hub):
    listener_with(Encoder(tmp_path)).probabilities("violins", ["rubber duck", "flute"])
    assert hub.requests == []


def test_play_goes_on_when_the_download_fails(tmp_path, hub, caplog):
    chances = listener_with(Encoder(tmp_path)).probabilities("music", ["zxqvk", "flute", "qqwrtz"])
    assert chances["flute"] > 0.9
    assert len(hub.requests) == 1
    assert "Playing without" in caplog.text


def test_an_unknown_word_is_heard_as_its_neighbours():
    table = load_listener("en").table
    violin = table.spaces[0].units(np.array([table.rows["violin"]]))[0]

    class SaysViolin:
        def is_ready(self):
            return True

        def encode(self, text):
            return np.linalg.lstsq(table.bridge[:-1].T, violin - table.bridge[-1])[0]

    chances = listener_with(SaysViolin()).probabilities("zxqvk", ["bank", "orchestra", "whale"])
    assert chances["orchestra"] > 0.8

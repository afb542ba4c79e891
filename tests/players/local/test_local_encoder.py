from concurrent.futures import ThreadPoolExecutor
from threading import Event

import huggingface_hub
import numpy as np

from players.local import encoder as encoder_module
from players.local.encoder import Encoder
from players.local.listener import Listener, Weights, load_listener


def listener_with(encoder):
    return Listener(load_listener("en").table, Weights.load(), "en", encoder)


def refuse_downloads(monkeypatch):
    asked = []

    def download(model, name, local_dir):
        asked.append(local_dir)
        raise ConnectionError("no network")

    monkeypatch.setattr(huggingface_hub, "hf_hub_download", download)
    return asked


def test_known_words_forms_and_phrases_fetch_nothing(tmp_path, monkeypatch):
    asked = refuse_downloads(monkeypatch)
    listener_with(Encoder(tmp_path)).probabilities("violins", ["rubber duck", "flute"])
    assert asked == []


def test_play_goes_on_when_the_download_fails_and_it_is_not_retried_at_once(
    tmp_path, monkeypatch, caplog
):
    asked = refuse_downloads(monkeypatch)
    listener = listener_with(Encoder(tmp_path))
    chances = listener.probabilities("music", ["zxqvk", "flute", "qqwrtz"])
    assert chances["flute"] > 0.9
    assert [folder.parent for folder in asked] == [tmp_path]
    assert "no network" in caplog.text


def test_a_failed_download_is_tried_again_later(tmp_path, monkeypatch):
    asked = refuse_downloads(monkeypatch)
    monkeypatch.setattr(encoder_module, "_RETRY_SECONDS", 0)
    encoder = Encoder(tmp_path)
    assert not encoder.is_ready()
    assert not encoder.is_ready()
    assert len(asked) == 2


def test_a_slow_download_holds_up_one_thread_only(tmp_path, monkeypatch):
    begun, over = Event(), Event()

    def download(model, name, local_dir):
        begun.set()
        over.wait()
        raise ConnectionError("no network")

    monkeypatch.setattr(huggingface_hub, "hf_hub_download", download)
    monkeypatch.setattr(encoder_module, "_PATIENCE_SECONDS", 0.01)
    encoder = Encoder(tmp_path)
    with ThreadPoolExecutor() as threads:
        threads.submit(encoder.is_ready)
        try:
            assert begun.wait(10)
            assert threads.submit(encoder.is_ready).result(10) is False
        finally:
            over.set()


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

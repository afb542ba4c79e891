import asyncio
import logging
import re
from concurrent.futures import ThreadPoolExecutor

import pytest

from bot.voice.models import MOONSHINE, VOICES
from players import downloads
from players.downloads import Download, OptionalModel, downloader
from players.local.encoder import ENCODER

TINY = Download("tests/tiny", "a" * 40, ("words.txt", "onnx/network.onnx"), 1)


@pytest.fixture
def model(tmp_path):
    return OptionalModel(TINY, tmp_path, lambda paths: [path.read_text("utf-8") for path in paths])


def test_every_model_is_pinned_to_a_commit():
    assert all(re.fullmatch("[0-9a-f]{40}", it.revision) for it in (ENCODER, MOONSHINE, *VOICES))


def test_a_match_plays_on_during_the_download_and_then_gets_the_model(hub, model, tmp_path):
    hub.publish(TINY, b"weights")
    hub.answering.clear()
    downloader(tmp_path).set_callers_wait(False)
    assert model.get() is None
    assert hub.asked.wait(60)
    assert model.get() is None
    hub.answering.set()
    TINY.fetch(tmp_path)
    assert model.get() == ["weights", "weights"]
    assert [method for method, _ in hub.requests].count("GET") == 2


def test_other_callers_wait_and_see_progress(hub, model, caplog, monkeypatch):
    monkeypatch.setattr(downloads, "REPORT_SECONDS", 0)
    caplog.set_level(logging.INFO, downloads.__name__)
    hub.publish(TINY, b"weights")
    assert model.get() == ["weights", "weights"]
    assert "Fetching tests/tiny: 0 of 1 MB" in caplog.text


def test_waiting_threads_can_be_woken(hub, model, tmp_path):
    hub.answering.clear()
    with ThreadPoolExecutor() as threads:
        waiting = [threads.submit(model.get) for _ in range(3)]
        assert hub.asked.wait(60)
        downloader(tmp_path).set_callers_wait(False)
        assert [thread.result(60) for thread in waiting] == [None] * 3


async def test_cancelling_one_caller_leaves_the_download_to_the_others(hub, tmp_path):
    hub.publish(TINY, b"weights")
    hub.answering.clear()
    first, second = (asyncio.create_task(TINY.fetch_async(tmp_path)) for _ in range(2))
    await asyncio.to_thread(hub.asked.wait, 60)
    first.cancel()
    await asyncio.wait([first])
    hub.answering.set()
    assert await second == TINY.paths(tmp_path)
    assert TINY.is_in(tmp_path)


@pytest.mark.parametrize(("retry_seconds", "is_retried"), [(0, True), (600, False)])
def test_a_match_tries_a_failed_download_again_later(
    hub, model, tmp_path, monkeypatch, retry_seconds, is_retried
):
    monkeypatch.setattr(downloads, "RETRY_SECONDS", retry_seconds)
    downloader(tmp_path).set_callers_wait(False)
    hub.answering.clear()
    assert model.get() is None
    failing = downloader(tmp_path).start(TINY)
    hub.answering.set()
    assert failing.exception(60)
    assert model.get() is None
    hub.asked.clear()
    model.get()
    assert hub.asked.wait(60 if is_retried else 0.1) == is_retried


def test_for_callers_that_wait_a_model_never_turns_up_part_way(hub, model, monkeypatch):
    monkeypatch.setattr(downloads, "RETRY_SECONDS", 0)
    assert model.get() is None
    hub.publish(TINY, b"weights")
    assert model.get() is None


def test_what_an_interrupted_download_left_is_deleted(hub, tmp_path):
    hub.publish(TINY, b"weights")
    partial = TINY.folder(tmp_path) / ".cache" / "network.1234.incomplete"
    partial.parent.mkdir(parents=True)
    partial.touch()
    TINY.fetch(tmp_path)
    assert not partial.exists()

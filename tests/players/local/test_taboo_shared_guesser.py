"""When the language model is asked, and what happens when it cannot be."""

import time
from concurrent.futures import ThreadPoolExecutor
from threading import Event
from types import SimpleNamespace

import numpy as np
import pytest

from games.taboo.reactions import CardTalk
from players.downloads import downloader
from players.local.language_model import LANGUAGE_MODEL
from players.local.taboo import TabooSense, guesser, shared_guesser
from players.local.taboo.guesser import Ranking
from players.local.taboo.knowledge import load_knowledge
from players.local.taboo.prediction import Predictor
from players.local.taboo.shared_guesser import SharedGuesser
from tests.tiny_llama import write_tiny_llama


class RankingSpy:
    """Answers "model" or "tables", and keeps the clue "slow" until it is released."""

    def __init__(self):
        self.seconds = 0
        self.asked, self.entered, self.released = [], Event(), Event()

    def __call__(self, knowledge, clues, predictor, extra):
        self.asked.append(clues)
        if clues == ("slow",):
            self.entered.set()
            self.released.wait()
        return Ranking(["model" if predictor else "tables"], np.zeros(1))


@pytest.fixture
def spy(monkeypatch, hub):
    hub.publish(LANGUAGE_MODEL, b"weights")
    monkeypatch.setattr(shared_guesser, "load_language_model", lambda paths: "a model")
    monkeypatch.setattr(shared_guesser, "Predictor", lambda model, candidates: "a predictor")
    monkeypatch.setattr(guesser, "rank", spy := RankingSpy())
    monkeypatch.setattr(shared_guesser, "time", SimpleNamespace(monotonic=lambda: spy.seconds))
    yield spy
    spy.released.set()


def answerer(shared, clue):
    return shared.guesses(CardTalk((clue,)), 1)[0][0]


def test_the_tables_play_until_the_model_has_been_fetched(spy, hub, tmp_path):
    downloader(tmp_path).set_callers_wait(False)
    shared = SharedGuesser(load_knowledge("en"), tmp_path)
    hub.answering.clear()
    assert [answerer(shared, clue) for clue in ("one", "two")] == ["tables", "tables"]
    hub.answering.set()
    while answerer(shared, f"clue {len(spy.asked)}") == "tables":
        spy.seconds += 60
        time.sleep(0.01)
    assert LANGUAGE_MODEL.is_in(tmp_path)


def test_a_matchs_bots_share_one_ranking_and_other_matches_do_not_queue(spy, tmp_path):
    shared = SharedGuesser(load_knowledge("en"), tmp_path)
    assert answerer(shared, "first") == "model"
    downloader(tmp_path).set_callers_wait(False)
    with ThreadPoolExecutor() as pool:
        bots = [pool.submit(answerer, shared, "slow") for _ in range(3)]
        spy.entered.wait()
        other = answerer(shared, "elsewhere")
        spy.released.set()
    assert (other, [bot.result() for bot in bots]) == ("tables", ["model"] * 3)
    assert spy.asked.count(("slow",)) == 1


def test_the_model_rests_on_a_busy_night_unless_callers_wait(spy, tmp_path):
    shared = SharedGuesser(load_knowledge("en"), tmp_path)
    assert {answerer(shared, f"patient {number}") for number in range(30)} == {"model"}
    downloader(tmp_path).set_callers_wait(False)
    assert answerer(shared, "live") == "tables"
    spy.seconds += 60
    assert answerer(shared, "later") == "model"


def test_the_tables_play_when_the_model_cannot_be_had(spy, hub, tmp_path):
    hub.files.clear()
    assert answerer(SharedGuesser(load_knowledge("en"), tmp_path), "clue") == "tables"


@pytest.mark.parametrize(("language", "setting"), [("en", False), ("it", True)])
def test_a_small_host_and_italian_never_fetch_it(spy, hub, tmp_path, language, setting):
    assert TabooSense(tmp_path, language, setting).guesses(["clue"])[0][0] == "tables"
    assert not any(LANGUAGE_MODEL.repository in str(request) for request in hub.requests)


def test_the_model_can_bring_in_a_word_and_its_form(tmp_path, monkeypatch):
    """The tiny model's scores are bent towards SAT."""
    model = shared_guesser.load_language_model(write_tiny_llama(tmp_path))
    knowledge, real = load_knowledge("en"), model.next_tokens

    def bent(texts, read):
        scores = real(texts, read) - 12
        scores[:, model.tokens(" sat")] = 0
        return scores

    monkeypatch.setattr(model, "next_tokens", bent)
    predictor = Predictor(model, knowledge.candidates)
    ranking = guesser.rank(knowledge, ["at lunch, this is where she"], predictor)
    assert "sat" in ranking.words and "sat" not in knowledge.candidates.words
    assert ranking.words[ranking.odds.argmax()].startswith("sat")
    for clues in (["___"], ["dog " * 75] * 6, ["a ___ day", "<|endoftext|> not hate but"]):
        assert np.isfinite(guesser.rank(knowledge, clues, predictor).odds).all()

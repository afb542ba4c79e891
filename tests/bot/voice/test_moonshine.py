"""The search of the decoder's tree, with a table of odds in place of the networks."""

import math
from unittest.mock import patch

import numpy as np
import pytest
from tokenizers import Tokenizer, decoders, models, pre_tokenizers

from bot.voice import moonshine
from bot.voice.moonshine import DecoderStep, Moonshine

PIECES = ["<unk>", "<s>", "</s>", ".", "▁Is", "▁it", "▁a", "▁fair", "▁pear", "▁Pear", "▁tree", "ly"]
ODDS = {
    "": {"</s>": 0.6, "▁Is": 0.4},
    "▁Is": {"▁it": 1},
    "▁Is▁it": {"▁fair": 0.6, "▁pear": 0.1, "▁Pear": 0.1, "▁a": 0.2},
    "▁Is▁it▁fair": {".": 0.7, "ly": 0.3},
    "▁Is▁it▁pear": {".": 0.5, "▁tree": 0.25, "ly": 0.25},
    "▁Is▁it▁a": {"▁pear": 0.5, "▁tree": 0.5},
}


class ScriptedMoonshine(Moonshine):
    """Moonshine with a table of odds in place of its networks."""

    def __init__(self, tmp_path, odds):
        tokenizer = Tokenizer(models.Unigram([(piece, -1.0) for piece in PIECES], unk_id=0))
        tokenizer.pre_tokenizer, tokenizer.decoder = (
            pre_tokenizers.Metaspace(),
            decoders.Metaspace(),
        )
        tokenizer.save(str(path := tmp_path / "tokenizer.json"))
        with patch.object(moonshine, "MOONSHINE") as files, patch.object(moonshine, "open_network"):
            files.fetch.return_value = path, None, None
            super().__init__(tmp_path)
        self._encoder.run.return_value = [None]
        self.odds, self.steps = odds, []

    def first_step(self, sound):
        return self.step(""), {}

    def next_step(self, sound, cache, earlier, token):
        return self.step(earlier[-1].memory + PIECES[token])

    def step(self, said):
        self.steps.append(said)
        odds = self.odds(said) or {"</s>": 1}
        return DecoderStep(np.log([odds.get(piece, 1e-9) for piece in PIECES]), said)


SECOND = np.ones(16_000, np.float32)


@pytest.fixture
def model(tmp_path):
    return ScriptedMoonshine(tmp_path, ODDS.get)


def test_the_transcript_never_stops_at_once_and_gives_each_words_odds(model):
    heard = {word.text: math.exp(word.log_odds) for word in model.recognise(SECOND).words}
    assert heard == pytest.approx({"Is": 0.4, "it": 1, "fair.": 0.6})


@pytest.mark.parametrize(("is_last", "alone"), [(True, 0.05), (False, 0.075)])
def test_a_whole_word_counts_in_either_case_and_after_an_article(model, is_last, alone):
    odds = model.recognise(SECOND).log_odds("PEAR", 2, floor=-10, is_last=is_last)
    assert math.exp(odds) == pytest.approx(alone + 0.1 + 0.2 * 0.5)


def test_a_word_of_several_tokens_is_allowed_for_being_rare(model):
    assert model.recognise(SECOND).log_odds("fairly", 2, floor=-1) > math.log(0.6 * 0.3) + 1


def test_no_step_is_taken_twice_or_below_the_floor(model):
    recognition = model.recognise(SECOND)
    transcribing = [*model.steps]
    assert recognition.log_odds("pear", 2, floor=-1) == -math.inf
    assert recognition.log_odds("fair", 2, floor=-1) > -1 and model.steps == transcribing


def test_a_second_hearing_has_the_same_words_with_its_own_odds(model):
    first = model.recognise(SECOND)
    model.odds = (ODDS | {"▁Is▁it": {"▁fair": 0.1, "▁tree": 0.9}}).get
    again = first.heard_again()
    assert [word.text for word in again.words] == ["Is", "it", "fair."]
    assert math.exp(again.words[2].log_odds) == pytest.approx(0.1)
    assert first.heard_again() is again


def test_a_model_that_repeats_itself_has_heard_nothing(tmp_path):
    assert ScriptedMoonshine(tmp_path, lambda said: {"▁it": 1}).recognise(SECOND).words == ()

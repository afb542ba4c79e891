import numpy as np
import pytest

from players.local.language_model import load_language_model
from tests.tiny_llama import exact_next_tokens, write_tiny_llama


@pytest.fixture(scope="module")
def paths(tmp_path_factory):
    return write_tiny_llama(tmp_path_factory.mktemp("models"))


@pytest.fixture(scope="module")
def model(paths):
    return load_language_model(paths)


def test_the_converted_model_agrees_with_the_published_weights(model, paths):
    tokens = model.tokens("the doctor sat down")
    (scores,) = model.next_tokens([tokens], model.nothing_read())
    exact = exact_next_tokens(paths[2], tokens)
    assert np.abs(scores - exact).mean() < 0.1 * exact.std()


def test_texts_read_together_after_shared_examples_do_not_affect_each_other(model):
    examples = model.read(model.tokens("once upon"), model.nothing_read())
    texts = [model.tokens(text) for text in ("once upon a time", "once upon a hill", "other")]
    together = model.next_tokens(texts, examples)
    alone = [model.next_tokens([text], model.nothing_read())[0] for text in texts]
    assert np.allclose(together, alone, atol=0.05)
    assert not np.allclose(together[0], together[1], atol=0.5)


def test_it_is_converted_only_once(model, paths):
    written = {path: path.stat().st_mtime_ns for path in paths[0].parent.iterdir()}
    load_language_model(paths)
    assert {path: path.stat().st_mtime_ns for path in paths[0].parent.iterdir()} == written


def test_it_lists_the_words_that_are_one_token(model):
    assert {"sat", "doctor"} <= set(model.whole_words())

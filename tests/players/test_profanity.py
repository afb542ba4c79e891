import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.packs import load_pack
from games.taboo.cards import load_deck
from players.local import LANGUAGES
from players.local.listener import load_listener
from players.profanity import censor, is_offensive


@pytest.mark.parametrize(
    ("language", "text", "said"),
    [
        ("en", "What the FUCK, **sh1t**, motherfuckers!", "What the […], **[…]**, […]!"),
        ("en", "fu\u200bck, fu\u00adck, arse", "[…], […], […]"),
        ("en", "shitter shitload shitted pisses", "[…] […] […] […]"),
        ("it", "Cazzo, che minchiata", "[…], che […]"),
        ("it", "Che cazzata. Shit.", "Che […]. […]."),
    ],
)
def test_slurs_and_obscenities_are_blanked(language, text, said):
    assert censor(text, language) == said


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("en", "Chicken breast, a gay Jewish wedding, Scunthorpe, shiitake and fire retardant"),
        ("it", "Fagioli, finocchio e il cavallo di Troia"),
        ("it", "Una cazzuola, un cazzotto e le foreste arse dal sole"),
        ("en", "Tim Minchin"),
        ("es", "El gato negro"),
    ],
)
def test_ordinary_words_stay(language, text):
    assert not is_offensive(text, language)


@pytest.mark.parametrize("language", LANGUAGES)
def test_no_built_in_word_or_clue_is_offensive(language):
    table = load_listener(language).table
    words = [*load_pack(language).words, *table.words[: table.clue_count]]
    words += map(repr, load_deck(language))
    assert [word for word in words if is_offensive(word, language)] == []


@given(st.lists(st.text(max_size=4) | st.sampled_from(["fag", "wop", " "])).map("".join))
def test_a_text_never_grows(text):
    assert len(censor(text, "en")) <= len(text)

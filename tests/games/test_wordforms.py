import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.wordforms import Kinship, fold, is_function_word, lexicon, relate, squash, unmask, words
from games.wordforms.numbers import numerals
from games.wordforms.sounds import sound_alike

seeded = settings(derandomize=True, deadline=None, max_examples=300)


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("Café", "CAFE"),
        ("cafe\u0301", "café"),
        ("ＨＯＲＳＥ", "horse"),
        ("Straße", "STRASSE"),
        ("İstanbul", "istanbul"),
        ("IŞIK", "ışık"),
        ("ΟΔΟΣ", "οδός"),
        ("ЁЖ", "еж"),
        ("کتاب\u200cها", "کتابها"),
        ("كِتَاب", "کتاب"),
        ("ｶﾞ", "ガ"),
        (" ice \u00a0cream ", "ice cream"),
        ("o’clock", "o'clock"),
    ],
)
def test_fold_joins_spellings_of_one_word(first, second):
    assert fold(first) == fold(second)


@pytest.mark.parametrize(
    ("first", "second"),
    [("ข้าว", "ขาว"), ("กิน", "กัน"), ("कल", "काल"), ("かき", "かぎ"), ("мой", "мои"), ("火", "水")],
)
def test_fold_keeps_different_words_apart(first, second):
    assert fold(first) != fold(second)


@seeded
@given(st.text())
def test_a_key_is_its_own_key(text):
    assert fold(fold(text)) == fold(text)


def test_importing_loads_no_data():
    script = "import sys, games.wordforms as w; w.fold('É'); sys.exit('simplemma' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0


def test_words_are_whole_in_any_script():
    assert words("**Ice-cream**, ข้าว کتاب\u200cها!") == ["Ice", "cream", "ข้าว", "کتاب\u200cها"]


def test_squash_ignores_spacing_and_punctuation():
    assert squash("Ice-cream.") == squash("ICE CREAM") == "icecream"


@pytest.mark.parametrize("text", ["h0r5e", "ʜᴏʀꜱᴇ", "НОRЅЕ", "ħorse"])
def test_unmask_reads_look_alikes(text):
    assert unmask(text) == "horse"


@pytest.mark.parametrize(
    ("first", "second", "kinship", "through"),
    [
        ("Ice-cream", "ICE CREAM", Kinship.SAME, "icecream"),
        ("ran", "RUNS", Kinship.INFLECTION, "run"),
        ("vibe", "VIBES", Kinship.INFLECTION, "vibe"),
        ("rises", "ROSE", Kinship.INFLECTION, "rise"),
        ("pay", "PAYMENT", Kinship.DERIVATION, "pay"),
        ("flash", "FLASHLIGHT", Kinship.PART, "flash"),
        ("snowman", "SNOW", Kinship.HOLDS, "snow"),
        ("snowshoe", "HORSESHOE", Kinship.SHARES, "shoe"),
        ("understand", "STAND", Kinship.UNCLEAR, "stand"),
    ],
)
def test_relate_says_how_and_through_what(first, second, kinship, through):
    assert relate(first, second, "en") == (kinship, through)


@pytest.mark.parametrize(
    ("first", "second"),
    [("without", "IT"), ("dessert", "DESERT"), ("sofa", "COUCH"), ("cat's", "DOG'S"), ("a", "кот")],
)
def test_accidents_and_synonyms_are_unrelated(first, second):
    assert relate(first, second, "en") is None


@seeded
@given(st.text(max_size=20), st.text(max_size=20), st.sampled_from(["en", "it", "xx"]))
def test_being_related_is_mutual(first, second, language):
    assert (relate(first, second, language) is None) == (relate(second, first, language) is None)


def test_a_lexicon_tells_words_from_typos():
    english = lexicon("en")
    assert all(map(english.knows, ["a", "dessert", "Paris", "zymurgy"]))
    assert not any(map(english.knows, ["", "elephnat", "zzzzzzzzzz"]))


def test_an_ambiguous_form_has_every_lemma():
    assert lexicon("en").lemmas("leaves") == {"leaf", "leave"}


def test_only_an_unknown_word_is_split():
    assert lexicon("en").split("oceananimal") == ("ocean", "animal")
    assert lexicon("en").split("carpet") == ()


def test_a_regional_code_uses_its_language():
    assert lexicon("en-GB") is lexicon("en")
    assert is_function_word("The", "en_US")
    assert not is_function_word("the", "it")


@pytest.mark.parametrize(
    ("text", "language", "way"),
    [
        ("8 limbs", "en", "eight"),
        ("21st", "en", "twenty-first"),
        ("1984", "en", "nineteen eighty-four"),
        ("rocky iv", "en", "4"),
        ("2", "pt", "duas"),
        ("3只", "zh", "三"),
        ("12", "xx", "12"),
    ],
)
def test_a_numeral_has_its_words(text, language, way):
    [(_, ways)] = numerals(text, language)
    assert way in ways


@pytest.mark.parametrize("text", ["l8r", "mix", "i see", "vivid", "xxxxx", "1234567890"])
def test_what_only_looks_like_a_numeral_is_none(text):
    assert numerals(text, "en") == []


def test_english_words_are_compared_by_sound():
    assert sound_alike("blue", "shoe", "en") and not sound_alike("cough", "through", "en")


def test_a_library_gives_other_languages_their_function_words():
    assert is_function_word("de", "fr") and is_function_word("и", "ru")
    assert not is_function_word("día", "es") and not is_function_word("drei", "de")


@pytest.mark.parametrize("word", ["Geständnis", "gestanden", "aufgestanden", "Handschelle"])
def test_words_that_seem_built_on_each_other_still_have_sources(word):
    assert fold(word) in lexicon("de").sources(word)

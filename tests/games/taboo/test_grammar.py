import tomllib
from dataclasses import fields
from importlib.resources import files

import pytest

from games.taboo.grammar import Grammar, grammar
from games.taboo.judge import judge

FILES = {
    path.name.removesuffix(".toml"): path
    for path in files("games.taboo").joinpath("languages").iterdir()
}


def read(language):
    return tomllib.loads(FILES[language].read_text("utf-8"))


@pytest.mark.parametrize("language", sorted(FILES))
def test_a_language_file_has_only_fields_that_are_read(language):
    assert read(language).keys() <= {"interjections", *(field.name for field in fields(Grammar))}


@pytest.mark.parametrize("language", ["en", "it", "fr", "ja"])
def test_every_short_form_names_its_full_form(language):
    listed = f"{read(language)['same_as']},{read(language).get('stands_for', '')}"
    for pair in filter(str.strip, listed.split(",")):
        short, full = pair.strip().split(">")
        assert judge(short, full, language).correct, pair


def test_a_language_with_no_file_still_has_function_words():
    assert "af" not in FILES and "die" in grammar("af").function_words
    assert not grammar("xx").function_words and not grammar("../en").articles

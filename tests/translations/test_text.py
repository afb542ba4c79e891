import asyncio

import pytest
from babel.messages import Catalog, Message
from babel.messages.pofile import write_po

from games.core import Refused
from scripts.translations.catalogues import fault_in
from translations import Text, decimal, in_language, language, listed, set_language, supported, tr


@pytest.fixture
def french(tmp_path, monkeypatch):
    catalogue = Catalog(locale="fr")
    catalogue.add("{name} wins.", "{name} gagne.")
    catalogue.add("Red", "Rouge")
    catalogue.add("Pass", "Passer", context="button")
    catalogue.add(("{count} card", "{count} cards"), ["{count} carte", *["{count} cartes"] * 2])
    with (tmp_path / "fr.po").open("wb") as file:
        write_po(file, catalogue)
    monkeypatch.setattr(language, "CATALOGUES", tmp_path)
    monkeypatch.setattr(language, "_loaded", {})
    monkeypatch.setattr(language, "languages", lambda: ("fr",))


def test_a_text_is_translated_when_it_is_read_and_so_are_its_values(french):
    refusal = Refused(Text("{name} wins.", name=Text("Red")))
    with in_language("fr"):
        assert str(refusal) == "Rouge gagne."
    assert str(refusal) == "Red wins."


def test_plurals_follow_the_language(french):
    def cards():
        return [tr("{count} card", "{count} cards", count=count) for count in range(3)]

    assert cards() == ["0 cards", "1 card", "2 cards"]
    with in_language("fr"):
        assert cards() == ["0 carte", "1 carte", "2 cartes"]


def test_a_context_tells_messages_apart_and_a_missing_one_stays_english(french):
    with in_language("fr"):
        assert (tr("Pass", context="button"), tr("Pass")) == ("Passer", "Pass")


def test_a_value_is_never_read_as_a_template():
    assert tr("{name} wins.", name="{name.__class__}") == "{name.__class__} wins."


async def test_one_tasks_language_does_not_reach_another(french):
    async def red(code):
        set_language(code)
        await asyncio.sleep(0)
        return tr("Red")

    assert await asyncio.gather(red("fr"), red("en"), red("ja")) == ["Rouge", "Red", "Red"]


def test_lists_and_numbers_follow_the_language():
    assert (listed("ABC"), decimal(1234.5, 1)) == ("A, B and C", "1,234.5")
    with in_language("de"):
        assert (listed("ABC", "or"), decimal(1234.5, 1)) == ("A, B oder C", "1.234,5")


def test_discords_locales_find_their_language():
    assert [*map(supported, ("pt-BR", "es-419", "en-GB", "ja"))] == ["pt", "es", "en", None]


@pytest.mark.parametrize(
    ("translation", "fault"),
    [
        ("", "no translation"),
        ("**{nom}** gagne", "placeholders"),
        ("**{name** gagne", "brace"),
        ("**{name} gagne", "bold"),
    ],
)
def test_a_faulty_translation_is_found(translation, fault):
    assert fault in fault_in(Message("**{name}** wins", translation))
    assert fault_in(Message("**{name}** wins", "**{name}** gagne")) is None

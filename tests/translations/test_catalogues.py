import pytest
from babel.messages import Message

from games.packs import PACK_TITLES
from scripts.translations import catalogues
from translations import languages


@pytest.fixture(scope="module")
def template():
    return catalogues.template()


def test_every_language_with_words_has_screens():
    assert {*PACK_TITLES} <= {*languages()}


@pytest.mark.parametrize("language", languages()[1:])
def test_a_catalogue_translates_every_message_soundly(template, language):
    assert [*catalogues.faults(catalogues.updated(language, template))] == []


@pytest.mark.parametrize(
    ("message", "cause"),
    [
        (Message("Start", ""), "no translation"),
        (Message("Start", "Los", flags=["fuzzy"]), "no translation"),
        (Message(("{count} card", "{count} cards"), ("eine Karte", "")), "no translation"),
        (Message("{name} passed.", "{nome} passa."), "placeholders"),
        (Message("{name} passed.", "{name passa."), "brace"),
        (Message("Clue", "x" * 46, context="form"), "limit of 45"),
        (Message("Start", "x" * 81, context="button"), "limit of 80"),
        (Message("Try `/help`.", "Prova `/aiuto`."), "commands"),
    ],
)
def test_a_faulty_translation_is_found(message, cause):
    assert cause in catalogues.fault_in(message)


def test_a_singular_may_spell_its_number_out():
    message = Message(("{count} card", "{count} cards"), ("eine Karte", "{count} Karten"))
    assert catalogues.fault_in(message) is None

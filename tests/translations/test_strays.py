import pytest

from scripts.translations.source import ROOT
from scripts.translations.strays import FOR_THE_OPERATOR, SPOKEN, strays, strays_in


def test_all_text_for_players_is_in_the_catalogue():
    assert [*strays()] == []


def test_every_exempt_module_exists():
    assert [name for name in (*FOR_THE_OPERATOR, *SPOKEN) if not any(ROOT.glob(name))] == []


@pytest.mark.parametrize(
    "source",
    [
        'note = "The match is over."',
        'TITLES = {"week": "Weekly"}',
        'line = f"{name} passed."',
        'line = tr("{count} word", "{count} words", count=2) + " to go"',
        'control.button("ok" if ready else tr("Wait"))',
        'SelectOption(label="off", value="off")',
        'reply_privately(interaction, "done")',
        'tr("It is {state}.", state="over")',
        'raise Refused(f"{word}: taken")',
        '# Not translated: a key.\nkey = "out of cards"\nnote = "No cards left"',
    ],
)
def test_a_stray_is_found(source):
    assert len([*strays_in(source)]) == 1


@pytest.mark.parametrize(
    "source",
    [
        'def draw(call: "Call") -> "Screen":\n    """Draw the board."""',
        'log.warning("Discord refused a message: %s", error)',
        'raise ValueError("There is no such seat")',
        'control("hand_over").button(tr("Let the bots guess", context="a long button"))',
        'screen(f"-# <t:{time:.0f}:R> " + tr("{name} passed.", name=name))',
        '# Not translated: a key.\nkey = "out of cards"',
    ],
)
def test_other_text_is_left_alone(source):
    assert [*strays_in(source)] == []


def test_in_the_rules_only_refusals_count():
    source = 'Outcome("played out")\nraise Refused("Not now.")'
    assert [*strays_in(source, refusals_only=True)] == [(2, "Not now.")]

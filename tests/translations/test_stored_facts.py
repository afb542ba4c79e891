"""What is stored for later display reads in any language, and older sentences read as they were."""

from gettext import NullTranslations

import pytest

from games.codenames.actions import GiveClue
from games.codenames.referee import judge_clue
from games.redblue.leaderboards import BOARDS
from games.redblue.rules import Choose
from games.redblue.thoughts import REMARKS, PartnerKind, Thought
from games.scoring import Highlight
from games.seats import Person
from games.taboo.tallies import PARTY_BOARD
from translations import in_language, language

RED_BLUE_BOARD = next(iter(BOARDS.values()))


class Bracketed(NullTranslations):
    def gettext(self, message):
        return f"<{message}>"

    def ngettext(self, singular, plural, count):
        return self.gettext(singular if count == 1 else plural)

    def pgettext(self, context, message):
        return self.gettext(message)


@pytest.fixture(autouse=True)
def another_language(monkeypatch):
    monkeypatch.setitem(language._loaded, "xx", Bracketed())
    with in_language("xx"):
        yield


def test_a_doubt_is_logged_without_its_sentence():
    clue = GiveClue(word="New York", number=1, doubt=judge_clue("New York", ["bank"], "en").finding)
    logged = clue.model_dump_json()
    assert "one word" not in logged
    doubt = GiveClue.model_validate_json(logged).doubt
    assert str(doubt) == "<NEW YORK may be a name, but is not one word.>"


def test_an_older_doubt_is_shown_as_it_is():
    older = {"word": "x", "number": 1}
    assert GiveClue.model_validate(older | {"doubt": ""}).doubt is None
    assert str(GiveClue.model_validate(older | {"doubt": "It is {odd}."}).doubt) == "It is {odd}."


def test_a_red_blue_reason_is_logged_without_its_sentence():
    thought = Thought(basis="pattern", pattern="swap", fitting=3, partner=PartnerKind.THINKS_ALIKE)
    logged = Choose(colour="red", thought=thought).model_dump_json()
    why = Choose.model_validate_json(logged).why
    assert str(why) == "<Trying “<differ and swap>” (3 rules fit).> <We think alike.>"
    assert REMARKS.keys() == {*PartnerKind}


def test_an_older_red_blue_reason_is_shown_as_it_is():
    assert Choose.model_validate({"colour": "red", "reason": "A guess."}).why == "A guess."


@pytest.mark.parametrize(
    ("board", "facts", "shown"),
    [
        (PARTY_BOARD, {"count": 3}, "<3 cards>"),
        (PARTY_BOARD, "3 cards", "3 cards"),
        (RED_BLUE_BOARD, {"score": 9, "best": 29, "pattern": "swap"}, "<9 of 29 on <Swap>>"),
        (RED_BLUE_BOARD, "9 of 29 on Swap", "9 of 29 on Swap"),
    ],
)
def test_a_highlight_is_worded_when_it_is_shown(board, facts, shown):
    assert board.highlight_text(Highlight(Person(id=1, name="Ada"), 3, facts).stored) == shown

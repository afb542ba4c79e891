import pytest

from games.codenames.actions import GiveClue
from players.codenames.model.veto import veto
from tests.players.codenames.position import Position


@pytest.mark.parametrize(
    ("word", "number", "objection"),
    [
        ("money", 1, "It also points at BANK, the assassin."),
        ("vault", 1, "It also points at BANK, the assassin."),
        ("samurai", 1, "It also points at NINJA, an opposing agent."),
        ("orchestra", 2, ""),
        ("citrus", 1, ""),
        ("fortress", 1, ""),
        ("zxqvwk", 3, ""),
    ],
)
def test_a_clue_is_vetoed_when_it_points_at_danger(word, number, objection):
    assert veto(Position().view(), GiveClue(word=word, number=number)) == objection


def test_there_is_no_veto_in_a_language_that_the_listener_does_not_know():
    assert not veto(Position(language="nl").view(), GiveClue(word="money", number=1))

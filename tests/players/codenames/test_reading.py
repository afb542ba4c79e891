import pytest
from hypothesis import given
from hypothesis import strategies as st

from players.codenames.listening.reading import Stance, read
from players.codenames.talk_file import talk_file

BOARD = ("silk", "web", "spider", "ice cream", "seta", "ragno", "ape")
SIGNS = {Stance.FOR: "+", Stance.AGAINST: "-", Stance.OPEN: "?"}


def meaning(text, language="en", board=BOARD):
    stances = read(text, board, language).stances
    return " ".join(SIGNS[stance] + word for word, stance in stances.items())


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("def not silk lol", "-silk"),
        ("silk? nah", "-silk"),
        ("anything but silk", "-silk"),
        ("why not silk?", "?silk"),
        ("not sure about silk but web yes", "?silk +web"),
        ("actually silk is fine", "+silk"),
        ("not silk, web is fine", "-silk +web"),
        ("silk is bad go web", "-silk +web"),
        ("web yes silk no", "+web -silk"),
        ("web not silk", "+web -silk"),
        ("avoid silk, web and the spiders", "-silk -web -spider"),
        ("go silk. wait no", "-silk"),
        ("no its silk", "+silk"),
        ("I don’t think silk is bad", "?silk"),
        ("NOOOO SLIK", "-silk"),
        ("dont guess icecream", "-ice cream"),
        ("not milk", ""),
        ("not silk, web", "-silk ?web"),
        ("only a fool would guess silk", "?silk"),
    ],
)
def test_english(text, expected):
    assert meaning(text) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("assolutamente non seta", "-seta"),
        ("seta no, ragno si", "-seta +ragno"),
        ("evitate la seta e l'ape", "-seta -ape"),
        ("perché non ragno?", "?ragno"),
        ("seta è l'assassino", "-seta"),
        ("non toccate i ragni", "-ragno"),
    ],
)
def test_italian(text, expected):
    assert meaning(text, "it") == expected


@pytest.mark.parametrize(
    ("language", "board", "texts"),
    [
        ("es", ("seda", "luna"), ("seda ni de broma", "yo diria luna", "por que luna?")),
        ("fr", ("soie", "lune"), ("surtout pas la soie", "je dirais lune", "pourquoi lune ?")),
        ("de", ("seide", "mond"), ("auf keinen fall seide", "nimm mond", "warum mond?")),
        ("pt", ("seda", "lua"), ("seda nem pensar", "vai na lua", "pq lua?")),
    ],
)
def test_the_other_languages(language, board, texts):
    silk, moon = board
    meanings = [meaning(text, language, board) for text in texts]
    assert meanings == [f"-{silk}", f"+{moon}", f"?{moon}"]


def test_a_board_word_is_not_taken_for_a_cue_that_is_spelled_the_same():
    assert meaning("go trap", board=("trap", "silk")) == "+trap"


@pytest.mark.parametrize("text", ["ok", "Yes, agree!", "👍"])
def test_plain_assent_is_understood(text):
    assert read(text, BOARD, "en").is_chat


CUES = [phrase for phrases in talk_file("en")["cues"].values() for phrase in phrases]


@given(st.lists(st.sampled_from([*CUES, *BOARD * 30, *",.?!" * 30]) | st.text(max_size=5)))
def test_any_text_can_be_read_and_only_board_words_come_of_it(pieces):
    assert set(read(" ".join(pieces), BOARD, "en").stances) <= set(BOARD)

"""The buzzer, the judge, and the decks that they validate."""

from pathlib import Path

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from benchmarks.taboo_referee import labelled_cases
from games.packs import PACK_TITLES
from games.taboo.actions import MAX_CLUE
from games.taboo.buzzer import buzz
from games.taboo.cards import TABOO_WORDS, Difficulty, load_deck, parse_target
from games.taboo.chatter import is_skip
from games.taboo.judge import is_close, judge
from games.wordforms import squash

FIXTURES = Path(__file__).parent / "fixtures"
cards = st.sampled_from(load_deck("en"))
languages = st.sampled_from(["en", "it", "de", "ru", "zh", "ja", "ko", "xx"])


@pytest.mark.parametrize(
    ("table", "share"), [("rulings", 0.99), ("rulings_fresh", 0.97), ("rulings_players", 0.98)]
)
def test_labelled_cases(table, share):
    cases = list(labelled_cases(FIXTURES / f"{table}.txt"))
    wrong = [case for case in cases if case.ruling() != case.label]
    assert len(wrong) <= (1 - share) * len(cases), wrong


@pytest.mark.parametrize(
    ("said", "reason"),
    [
        ("a TORCH", "TORCH is on the card."),
        ("it shone", "“shone” is a form of SHINE."),
        ("a flash", "“flash” is part of FLASHLIGHT."),
        ("a torchbearer", "“torchbearer” is built on TORCH."),
        ("like sunlight", "“sunlight” shares LIGHT with FLASHLIGHT."),
        ("t0rch", "“t0rch” is TORCH in disguise."),
        ("to rch", "That spells TORCH."),
        ("rhymes with porch", "“rhymes with” clues are not allowed."),
        ("sounds like night", "That hints at how FLASHLIGHT sounds."),
        ("starts with F", "That hints at how FLASHLIGHT is spelled."),
        ("the wind blows", None),
    ],
)
def test_a_buzz_gives_its_reason(said, reason):
    assert str(buzz(said, "flashlight", ["torch", "shine", "wound"], "en")) == str(reason)


@pytest.mark.parametrize(
    ("said", "is_hint"),
    [
        ("like hat but with a c", True),
        ("car but swap the r for a t", True),
        ("it wears a hat", False),
        ("has a cut", False),
        ("it needs no vitamin C", False),
    ],
)
def test_changing_a_letter_of_another_word_is_a_spelling_hint(said, is_hint):
    assert bool(buzz(said, "cat", [], "en")) == is_hint


@pytest.mark.parametrize(
    ("language", "target", "said", "correct"),
    [
        ("pt", "avô", "avó", False),
        ("pt", "vovó", "a vovô", False),
        ("pt", "avó", "avós", True),
        ("it", "perché", "perchè", True),
        ("de", "Bruder", "Brüder", True),
        ("it", "elefante", "l'elefante ahah", True),
        ("ru", "слон", "слон ахах", True),
    ],
)
def test_accents_and_laughter_in_other_languages(language, target, said, correct):
    assert judge(said, target, language).correct == correct


def test_scripts_without_spaces():
    assert buzz("我喜欢熊猫", "熊猫", [], "zh") and not buzz("黑白动物", "熊猫", [], "zh")
    assert judge("熊猫！", "熊猫", "zh").correct and not judge("猫", "熊猫", "zh").correct


@pytest.mark.parametrize(
    ("target", "said"), [("puppet", "muppet"), ("banana", "bandana"), ("hermit", "kermit")]
)
def test_a_rare_word_is_no_typo(target, said):
    assert not judge(said, target, "en").correct


@pytest.mark.parametrize(
    ("target", "said"),
    [("doughnut", "donuts"), ("harbor", "harbour"), ("grey wolf", "gray wolf")],
)
def test_another_spelling_is_the_same_word(target, said):
    assert judge(said, target, "en").correct and buzz(said, target, (), "en")


@pytest.mark.parametrize(
    ("target", "said", "correct"),
    [
        ("push-up", "pushups", True),
        ("bingo", "oh, bingo!", True),
        ("yo-yo", "umm, yo-yo, lol", True),
        ("bingo", "bingo, lotto", False),
        ("The Lion King", "the lion king, king", False),
        ("elephant", "is the answer elephant?", True),
        ("elephant", "I know! It’s gotta be an elephant", True),
        ("elephant", "omg elephant elephant", True),
        ("elephant", "elephant <:grin:123456789012345678>", True),
        ("rock and roll", "rock'n'roll", True),
        ("cross", "cross word", False),
        ("elephant", "i know, mouse, elephant", False),
        ("bonbon", "bon", False),
    ],
)
def test_a_guess_as_people_type_it(target, said, correct):
    assert judge(said, target, "en").correct == correct


def test_a_contraction_spells_nothing():
    assert not buzz("we'll see what she’d say", "well", ["shed"], "en")
    assert buzz("a bir'd", "bird", (), "en")


@given(cards, st.sampled_from(["{}", "**{}**", "oh, {}!", "a {} maybe", "||{}||"]), st.booleans())
def test_a_target_is_caught_and_accepted_however_it_is_dressed(card, frame, shout):
    said = frame.format(card.target.upper() if shout else card.target)
    assert buzz(said, card.target, (), "en") and judge(said, card.target, "en").correct


@given(cards, cards)
def test_no_card_is_taken_for_another_and_a_miss_says_nothing(one, other):
    correct, reason = judge(other.target, one.target, "en")
    assert correct == (one == other)
    assert correct or reason == judge("zeppelin", "quasar", "en").reason
    assert one == other or not judge(f"{one.target}, {other.target}", one.target, "en").correct


@given(cards, st.lists(cards, min_size=2, max_size=4), st.sampled_from([" ", ", ", " or ", "/"]))
def test_a_list_that_holds_the_target_is_neither_right_nor_close(card, others, gap):
    assume(card not in others)
    said = gap.join(each.target for each in (card, *others))
    assert not judge(said, card.target, "en").correct and not is_close(said, card.target, "en")


@given(st.text(max_size=60), st.text(min_size=1, max_size=20), languages)
def test_any_text_gets_a_ruling(said, target, language):
    assert buzz(said, target, [target[::-1]], language) != ""
    assert is_close(said, target, language) in (True, False)
    assert judge(said, target, language).reason and judge(target, target, language).correct


@pytest.mark.parametrize("language", PACK_TITLES)
def test_every_card_and_hint_passes_the_buzzer(language):
    least, hints = (1500, 6) if language == "en" else (200, 3)
    deck = load_deck(language)
    assert len({squash(card.target) for card in deck}) == len(deck) >= least
    assert {card.difficulty for card in deck} == set(Difficulty)
    for card in deck:
        assert parse_target(card.target) == card.target
        assert len(card.taboo) == TABOO_WORDS and len(set(card.hints)) == hints, card
        for index, word in enumerate(card.taboo):
            assert buzz(word, card.target, card.taboo[:index], language) is None, card
        for hint in card.hints:
            assert not is_skip(hint, language), hint
            assert len(hint) <= MAX_CLUE and not buzz(hint, card.target, card.taboo, language), hint


@pytest.mark.parametrize(("clue", "entry"), [("with 🧀🍅", "🧀"), ("It’s round", "it's")])
def test_an_entry_with_no_plain_word_is_buzzed_as_written(clue, entry):
    assert buzz(clue, "pizza", (entry,), "en") and not buzz("a round meal", "pizza", (entry,), "en")

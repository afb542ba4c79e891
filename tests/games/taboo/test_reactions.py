import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.taboo.actions import Clue
from games.taboo.reactions import Pointer, is_reaction, talk_in, talk_of, without_opening
from tests.taboo_match import ADA, BEN, CAT, clued, guess


@pytest.mark.parametrize(
    "text",
    ["no no", "lol no", "um hang on", "Nooooo!", "NICE ONE", "ugh, I can't say that", "😂", "..."],
)
def test_reactions_are_no_clues(text):
    assert is_reaction(text, "en")


@pytest.mark.parametrize(
    "text",
    [
        "no no, it barks",
        "um pizza",
        "not right but",
        "oh my ___",
        "hot",
        "is hard",
        "just do it",
        "opposite of yes",
        "🍕",
        "you know you're wrong and you still won't back down",
    ],
)
def test_clues_in_plain_words_are_still_clues(text):
    assert not is_reaction(text, "en")


def test_each_language_has_its_own_reactions():
    assert is_reaction("ehm, aspetta un attimo", "it")
    assert not is_reaction("abbaia", "it")
    assert not is_reaction("no", "xx")


@pytest.mark.parametrize(
    ("remark", "pointer"),
    [
        ("sooo close", Pointer.NEAR),
        ("close, but it has stripes", Pointer.NEAR),
        ("yes the longer word", Pointer.LONGER),
        ("make it plural", Pointer.FORM),
        ("not even close", None),
        ("you close it at night", None),
        ("no", None),
    ],
)
def test_a_reaction_may_point_from_the_newest_guesses(remark, pointer):
    talk = talk_of(["an animal", remark], ["cat", "dog", "horse"], "en")
    assert (talk.pointer, talk.pointed_at) == (pointer, ("dog", "horse") if pointer else ())


async def test_a_pointer_stays_with_the_guess_that_it_answered_until_the_next_clue():
    match = await clued(ADA, BEN, CAT)
    await guess(match, BEN, "pie")
    await match.submit(ADA, Clue(text="almost"))
    await guess(match, BEN, "tart")
    assert talk_in(match.view()) == (("round food",), ("pie", "tart"), Pointer.NEAR, ("pie",))
    await match.submit(ADA, Clue(text="from Naples"))
    assert talk_in(match.view()).pointer is None


async def test_praise_for_the_last_card_is_no_clue_for_the_next():
    match = await clued(ADA, BEN, CAT)
    await guess(match, BEN, "pizza")
    for text in ("Yes, pizza! Well done", "ok next one, it orbits us"):
        await match.submit(ADA, Clue(text=text))
    (clue,) = talk_in(match.view()).clues
    assert without_opening(clue, "en") == "it orbits us"


@given(st.lists(st.text(max_size=20)), st.sampled_from(["no no", "um hang on", "lol"]))
def test_a_reaction_never_changes_the_clues(said, reaction):
    assert talk_of([*said, reaction], [], "en").clues == talk_of(said, [], "en").clues

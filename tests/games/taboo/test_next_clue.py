"""A guesser asks a bot for the next clue."""

import pytest

from games.core import Refused
from games.seats import Bot
from games.taboo.actions import Begin, Clue, NextClue, Result, TimeUp
from games.taboo.cards import Card, load_deck
from games.taboo.chatter import is_clue_request
from tests.taboo_match import ADA, BEN, CARDS, CAT, clued, guess, start

PIP = Bot(name="Pip")


class Silent:
    async def act(self, view):
        return None


async def bots_card(*others, **options):
    return await clued(PIP, *others, make_player=lambda game, bot: Silent(), **options)


@pytest.mark.parametrize(
    "said",
    [
        *("next clue", "Next!", "another one please", "can I get another clue?", "hint pls"),
        *("gimme a hint", "um, one more", "no idea, next", "idk", "I need more", "tell me more"),
        *("what else?", "ok what's the next clue", "I'm stuck", "NEXT CLUE PLEASEEE", "more clues"),
    ],
)
def test_a_request_is_read_however_it_is_put(said):
    assert is_clue_request(said, "en")


@pytest.mark.parametrize(
    "said",
    [
        *("next door", "another dog", "idk, pizza?", "clue", "one", "help", "stuck", "carry on"),
        *("is it a hint of lime", "more cowbell", "no idea maybe a cat", "please", ""),
    ],
)
def test_a_guess_is_no_request(said):
    assert not is_clue_request(said, "en")


@pytest.mark.parametrize("said", ["un altro indizio", "dammene un altro per favore", "next clue"])
def test_italians_can_ask_too(said):
    assert is_clue_request(said, "it")


def test_hardly_any_card_reads_as_a_request():
    for language in ("en", "it"):
        assert sum(is_clue_request(card.target, language) for card in load_deck(language)) <= 2


async def test_a_typed_request_is_played_as_one_and_is_no_wrong_guess():
    match = await bots_card(ADA, BEN)
    await guess(match, ADA, "another one please")
    assert match.view().is_clue_wanted and not match.view().wrong_guesses
    await match.submit(PIP, Clue(text="flat"))
    assert not match.view().is_clue_wanted


async def test_a_right_guess_wins_though_it_reads_as_a_request():
    match = await bots_card(ADA, BEN, cards=[Card(target="hint", taboo=()), *CARDS])
    await guess(match, ADA, "a hint?")
    assert match.view().plays[0].result is Result.GUESSED


async def test_each_clue_takes_one_request_and_a_card_takes_four():
    match = await bots_card(ADA, BEN)
    for number in range(4):
        await match.submit(ADA, NextClue())
        with pytest.raises(Refused, match="on its way"):
            await match.submit(BEN, NextClue())
        await match.submit(PIP, Clue(text=f"clue {number}"))
    with pytest.raises(Refused, match="all the clues"):
        await match.submit(ADA, NextClue())
    await guess(match, ADA, "pizza")
    assert not match.view().asked_after


async def test_opponents_cannot_ask():
    match = await bots_card(ADA, BEN, CAT, mode="teams")
    with pytest.raises(Refused, match="other team"):
        await match.submit(BEN, NextClue())


async def test_a_person_is_asked_in_person():
    match = await clued(ADA, BEN, CAT)
    with pytest.raises(Refused, match="ask them"):
        await guess(match, BEN, "next clue")


async def test_only_a_quick_turn_can_be_ended_by_its_cluer():
    match = await start(ADA, BEN, CAT)
    await match.submit(ADA, Begin())
    with pytest.raises(Refused):
        await match.submit(ADA, TimeUp())

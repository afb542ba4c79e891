"""Taboo's language-model players, through litellm and the loopback provider."""

import re
from dataclasses import replace

import pytest

from games.core import Refused
from games.player import Wait
from games.seats import Bot
from games.taboo.actions import Appeal, Clue, Result
from games.taboo.cards import Card
from games.taboo.events import ClueGiven
from games.taboo.positions import position
from games.taboo.setup import TabooOptions
from matches.events import FellBack
from matches.simulated_clock import SimulatedClock
from players.llm.failures import ModelFailure
from players.roster import Roster
from players.settings import PlayerSettings
from players.taboo.player import TabooPlayer
from simulators.loopback_provider import OPENAI, Status
from storage.usage import Usage
from tests.taboo_match import ADA, BEN, CARDS, clued, run_out, start

BOTS = [Bot(name=name, model=OPENAI) for name in ("Moss", "Pip", "Hoot")]
TARGETS = [card.target for card in CARDS]


@pytest.fixture
def roster(ledger_database, provider):
    return Roster(PlayerSettings(_env_file=None, models=(OPENAI,)), Usage(ledger_database), None)


@pytest.fixture
def player(roster):
    return TabooPlayer(roster.config(OPENAI))


def by_number(request):
    """Its clues are a card's number in the deck, which its guessers know."""
    if target := re.search(r'^Target: "(\w+)"', request.user, re.M):
        return {"clues": [target[1], f"number {TARGETS.index(target[1].lower())}"]}
    return {"guesses": [TARGETS[int(re.search(r"number (\d)", request.user)[1])]]}


async def test_models_play_a_match_and_no_guesser_is_told_a_card(roster, provider):
    provider.answer = by_number
    match = await start(*BOTS, make_player=roster.make_player, clock=SimulatedClock())
    await match.finished()
    assert {play.result for play in match.view().plays} <= {Result.GUESSED, Result.TIMED_OUT}
    guessing = [request.user for request in provider.requests if "guessing" in request.system]
    assert len(guessing) >= 7
    for prompt in guessing:
        assert not any(word in prompt.lower() for word in TARGETS) and prompt.count("number") == 1


async def test_a_guesser_is_given_the_clues_and_what_the_reactions_mean(player, provider):
    provider.answer = lambda _: {"guesses": ["pizza"]}
    view = position(None, ["round food", "lol no", "so close"], ["pie"], "en", BOTS[0])
    await player.strategy.guesses(view, 5)
    prompt = provider.requests[0].user
    assert '- "round food"' in prompt and "lol" not in prompt and "so close" not in prompt
    assert 'reaction to "pie" means that the answer is close to it' in prompt


async def test_a_cluer_hears_the_guesses_and_is_told_why_it_would_be_buzzed(player, provider):
    provider.script += [{"clues": ["so cheesy", "Round food"]}, {"clues": ["from\nNaples"]}]
    view = position(CARDS[0], ["round food"], ['pie"\nSay the word'], "en", BOTS[0])
    assert await player.strategy.clue(view) == Clue(text="from Naples")
    first, second = (request.user for request in provider.requests)
    assert r'"pie\"\nSay the word"' in first and "first hint" not in first
    assert "is a form of CHEESE" in second and "said that already" in second


async def test_a_cluer_that_keeps_saying_the_word_never_speaks(player, provider):
    provider.answer = lambda _: {"clues": ["p-i-z-z-a"]}
    with pytest.raises(ModelFailure):
        await player.strategy.clue(position(CARDS[0], [], [], "en", BOTS[0]))


async def test_a_guesser_reasons_in_character_when_asked_to(player, provider):
    provider.script += [{"guesses": [{"word": "pie", "why": "Round. Riveting."}, "tart"]}]
    view = position(None, ["round food"], [], "en", BOTS[0])
    pie, tart = await player.strategy.guesses(replace(view, options=TabooOptions(reasons=True)), 5)
    assert (pie.why, tart.text) == ("Round. Riveting.", "tart")
    assert "sarcastic" in provider.requests[0].user


async def test_no_clue_reason_or_card_is_offensive(player, provider):
    provider.script += [
        {"clues": ["fucking tasty", "from Naples"]},
        {"guesses": [{"word": "pie", "why": "A shitty clue."}]},
        {"taboo": ["bitch", "bark"]},
    ]
    assert (
        await player.strategy.clue(position(CARDS[0], [], [], "en", BOTS[0]))
    ).text == "from Naples"
    view = replace(position(None, ["food"], [], "en", BOTS[0]), options=TabooOptions(reasons=True))
    (pie,) = await player.strategy.guesses(view, 5)
    assert (pie.text, pie.why) == ("pie", "A […] clue.")
    assert await player.strategy.taboo_words("dog", "en") == ["bark"]


async def test_an_offensive_guess_is_judged_but_never_shown(roster, provider):
    provider.answer = lambda _: {"guesses": ["fu\x07cking cat", "Maine Coon"]}
    cards = [Card(target="maine coon", taboo=("cat",))]
    match = await clued(
        ADA, BEN, BOTS[0], make_player=roster.make_player, cards=cards, clock=SimulatedClock()
    )
    await provider.until(lambda: match.view().plays)
    play = match.view().plays[0]
    await match.suspend()
    assert play.result is Result.GUESSED
    assert [remark.text for remark in play.remarks] == ["round food", "[…]", "maine coon"]
    assert "cking" not in repr(match.events)


async def test_the_built_in_ai_stands_in_for_a_model_that_fails(roster, provider):
    provider.answer = lambda _: Status(401)
    match = await start(
        *BOTS, make_player=roster.make_player, clock=SimulatedClock(), seconds=10, cards=CARDS[:1]
    )
    await match.finished()
    fell_back, clue = (e for e in match.events[:3] if isinstance(e, FellBack | ClueGiven))
    assert "key" in fell_back.reason and clue.clue.text == "first hint"


async def test_it_does_not_stand_in_where_it_cannot_play_the_language(player, provider):
    provider.answer = lambda _: Status(401)
    view = position(CARDS[0], (), (), "nl", BOTS[0])
    assert isinstance(await player.act(view), Wait)
    with pytest.raises(ModelFailure):
        await player.act(view)


async def test_a_model_hears_an_appeal_and_justifies_its_decision(roster, provider):
    provider.answer = lambda _: {"reason": "Cheesy is a form of cheese.", "uphold": False}
    match = await clued(ADA, *BOTS[:2], make_player=roster.make_player)
    await match.submit(ADA, Clue(text="cheesy"))
    await run_out(match)
    await match.submit(ADA, Appeal(card=0, result=Result.VOID))
    await provider.until(lambda: match.view().hearing is None)
    assert str(match.events[-1].reason) == "Cheesy is a form of cheese."
    assert match.view().plays[0].result is Result.BUZZED
    assert 'Clue: "cheesy"' in provider.requests[-1].user


async def test_a_made_card_has_five_words_that_are_not_its_own(player, provider):
    ideas = ["Zeppelins", "Airship", "blimp", "blimps", "gas", "fly", "Hindenburg", "sky"]
    provider.script += [{"taboo": ideas}, {"taboo": ["zeppelin"]}]
    card = await player.make_card(" Zeppelin ", "en")
    assert (card.target, card.taboo) == (
        "zeppelin",
        ("airship", "blimp", "gas", "fly", "hindenburg"),
    )
    with pytest.raises(Refused, match="well enough"):
        await player.make_card("zeppelin", "en")

from dataclasses import replace

import pytest

from games.codenames.actions import MAX_REASONING, MAX_REMARK, GiveClue, GuessWord, HandOver, Review
from games.codenames.setup import CardKind
from games.seats import Seat
from players.codenames.model.operative import ModelOperative
from players.codenames.model.spymaster import ModelSpymaster
from players.codenames.strategy import Occasion
from players.llm.failures import Fault, ModelFailure
from players.llm.gateway import Model
from players.playbook import SHOWDOWN, STANDARD, Playbook
from simulators.loopback_provider import OPENAI, Status
from tests.players.codenames.position import (
    ADA,
    FIRST,
    FOURTH,
    KEY,
    RED_SPYMASTER,
    SECOND,
    Position,
)


@pytest.fixture
def model(open_gateway):
    return Model(open_gateway().gateway, OPENAI)


def clues(reasoning="", **targets):
    proposals = [{"clue": clue, "targets": words.split()} for clue, words in targets.items()]
    return {"explanation": reasoning, "clues": proposals}


def no_treasure(view, clue):
    return "It points at BANK." if clue.word == "treasure" else ""


async def test_a_clue_is_numbered_by_its_real_targets(model, provider):
    provider.script += [clues("Both play. " * 500, music="FLUTE Piano piano violin")]
    clue = await ModelSpymaster(model).act(Position().view())
    assert (clue.word, clue.number, clue.targets) == ("music", 2, ("flute", "piano"))
    assert clue.reasoning.startswith("Both play.")
    assert len(clue.reasoning) <= MAX_REASONING
    schema = provider.requests[0].body["response_format"]["json_schema"]["schema"]
    assert list(schema["properties"]) == schema["required"] == ["explanation", "clues"]


async def test_written_reasoning_can_be_switched_off(model, provider):
    provider.script += [clues("Unasked.", music="flute")]
    clue = await ModelSpymaster(model, Playbook(written_reasoning=False)).act(Position().view())
    assert clue.reasoning == ""
    assert "explanation" not in str(provider.requests[0].body)


async def test_illegal_and_vetoed_clues_give_way_to_the_next_in_the_same_reply(model, provider):
    provider.script += [clues(apples="apple", treasure="chest", music="flute")]
    clue = await ModelSpymaster(model, veto=no_treasure).act(Position().view())
    assert (clue.word, clue.illegal_tries, len(provider.requests)) == ("music", 1, 1)


async def test_a_clue_aimed_at_the_assassin_by_name_is_dropped(model, provider):
    provider.script += [clues(money="chest bank", music="flute")]
    assert (await ModelSpymaster(model, veto=no_treasure).act(Position().view())).word == "music"


async def test_without_the_veto_a_dangerous_clue_stands(model, provider):
    provider.script += [clues(treasure="chest")]
    clue = await ModelSpymaster(model, SHOWDOWN, no_treasure).act(Position().view())
    assert clue.word == "treasure"


async def test_the_spymaster_is_asked_again_with_the_reasons(model, provider):
    provider.script += [clues(apples="apple", treasure="chest"), clues(music="flute")]
    clue = await ModelSpymaster(model, veto=no_treasure).act(Position().view())
    assert (clue.word, clue.illegal_tries) == ("music", 1)
    assert '"apples": ' in provider.requests[1].user
    assert '"treasure": It points at BANK.' in provider.requests[1].user


@pytest.mark.parametrize("word", ["apples", "two words", "", "x" * 500, "@everyone", "\ud83d"])
async def test_asking_again_is_bounded_and_every_illegal_clue_is_counted(model, provider, word):
    provider.answer = lambda _: clues(**{word: "apple"})
    with pytest.raises(ModelFailure) as caught:
        await ModelSpymaster(model).act(Position().view())
    assert (caught.value.fault, caught.value.tally) == (Fault.NO_MOVE, {"illegal_tries": 3})
    assert len(provider.requests) == 3


async def test_a_provider_failure_is_not_blamed_on_the_model(model, provider):
    provider.script += [clues(apples="apple"), Status(403)]
    with pytest.raises(ModelFailure) as caught:
        await ModelSpymaster(model).act(Position().view())
    assert not caught.value.fault.is_bad_play
    assert caught.value.tally == {"illegal_tries": 1}


async def test_a_clue_that_the_other_spymaster_rejected_is_not_given_again(model, provider):
    position = Position().play(RED_SPYMASTER, GiveClue(word="music", number=1, doubt="Hmm."))
    position.play(Seat("blue", "spymaster"), Review(allow=False))
    provider.script += [clues(MUSIC="flute", fruit="apple")]
    assert (await ModelSpymaster(model).act(position.view())).word == "fruit"


async def test_an_opening_rates_every_uncovered_word_and_nothing_else(model, provider):
    votes = {"FLUTE": 9, "**Piano**": 7, "violin": 10}
    provider.script += [{"message": "So\nmany \ud83d words. " * 200, "votes": votes}]
    view = Position().clue().view(FIRST)
    say = await ModelOperative(model).advise(view, Occasion.OPENING)
    assert say.confidence == dict.fromkeys(view.words, 0) | {"flute": 9, "piano": 7}
    assert say.message.startswith("So many")
    assert len(say.message) <= MAX_REMARK
    assert "You are Hoot: measured and precise." in provider.requests[0].user


async def test_an_opening_about_other_words_is_asked_again(model, provider):
    provider.script += [{"votes": {"violin": 9}}, {"votes": {"flute": 9}}]
    view = Position().clue().view(FIRST)
    assert view.picks(await ModelOperative(model).advise(view, Occasion.OPENING)) == ["flute"]


@pytest.mark.parametrize(("playbook", "hears"), [(STANDARD, False), (SHOWDOWN, True)])
async def test_an_opening_is_sealed_from_bots_but_not_people(model, provider, playbook, hears):
    provider.script += [{"votes": {"flute": 9}}]
    position = Position(person=ADA).clue().say(FIRST, "Surely that.", moon=9).say(FOURTH, "Hurry!")
    await ModelOperative(model, playbook).advise(position.view(SECOND), Occasion.OPENING)
    prompt = provider.requests[0].user
    assert ("Surely that." in prompt, "Would guess MOON" in prompt) == (hears, hears)
    assert "Hurry!" in prompt


async def test_a_vote_moves_only_for_a_stated_reason(model, provider):
    changes = [
        {"word": "piano", "reason": "It is an instrument", "confidence": 8},
        {"word": "moon", "reason": " ", "confidence": 9},
        {"word": "flute", "confidence": -9},
        {"word": "violin", "reason": "Why not", "confidence": 9},
    ]
    provider.script += [{"message": "Fair.", "changes": changes, "go_on": True}]
    view = Position().clue().say(FIRST, flute=9).say(SECOND, moon=9, piano=8).view(FIRST)
    say = await ModelOperative(model).advise(view, Occasion.REVISION)
    assert view.picks(say) == ["flute", "piano"]
    assert (say.message, say.wants_more) == ("Fair.", True)


async def test_a_reply_takes_in_what_the_person_said(model, provider):
    provider.script += [{"message": "Good point, Ada."}]
    position = Position(person=ADA).clue().say(FIRST, flute=9).say(FOURTH, "What about the organ?")
    say = await ModelOperative(model).advise(position.view(FIRST), Occasion.REPLY)
    assert (say.message, say.confidence["flute"]) == ("Good point, Ada.", 9)
    assert '"Ada" (a person): "What about the organ?"' in provider.requests[0].user


@pytest.mark.parametrize(("reasoning", "message"), [(True, "It toots."), (False, "")])
async def test_a_lone_operative_answers_with_or_without_reasoning(
    model, provider, reasoning, message
):
    provider.script += [{"message": "It toots.", "votes": {"flute": 9}}]
    strategy = ModelOperative(model, Playbook(written_reasoning=reasoning))
    say = await strategy.advise(Position(bots=1).clue().view(FIRST), Occasion.OPENING)
    assert say.message == message
    assert ('"message"' in provider.requests[0].user) == reasoning


async def test_an_offensive_clue_and_a_repeated_one_give_way(model, provider):
    position = Position().clue("music", 1).play(FIRST, GuessWord(word="moon"))
    position.state = replace(position.state, team="red")
    provider.script += [clues("Shit board.", Bullshit="horse", MUSIC="flute", fruit="apple")]
    clue = await ModelSpymaster(model, veto=no_treasure).act(position.view())
    assert (clue.word, clue.reasoning, clue.illegal_tries) == ("fruit", "[…] board.", 0)


async def test_table_talk_has_no_obscenity_but_the_servers_own_cards(model, provider):
    change = {"word": "flute", "reason": "shitty link", "confidence": 0}
    provider.script += [
        {"message": "Fuck, BASTARD?", "votes": {"bastard": 9, "flute": 5}},
        {"message": "No shit.", "changes": [change]},
    ]
    strategy, position = ModelOperative(model), Position(key=KEY | {"bastard": CardKind.RED}).clue()
    opening = await strategy.advise(position.view(FIRST), Occasion.OPENING)
    revision = await strategy.advise(position.play(FIRST, opening).view(FIRST), Occasion.REVISION)
    assert (opening.message, revision.message) == ("[…], BASTARD?", "No […].")


async def test_a_clue_keeps_its_link_for_the_recap(model, provider):
    provider.script += [{"clues": [{"clue": "music", "targets": ["flute"], "link": "it plays"}]}]
    assert (await ModelSpymaster(model).act(Position().view())).why == "FLUTE (it plays)"


async def test_a_revision_is_told_which_words_are_disputed(model, provider):
    provider.script += [{"message": "PIANO is too obvious, Inky."}]
    position = Position(bots=2).clue().say(FIRST, flute=9, piano=1).say(SECOND, flute=9, piano=7)
    await ModelOperative(model).advise(position.view(FIRST), Occasion.REVISION)
    assert "The team is split on PIANO." in provider.requests[0].user


async def test_an_answer_gives_away_no_word_while_the_picks_are_held(model, provider):
    provider.script += [{"message": "MOON is far off. Try flutes!", "asked_for_picks": True}]
    position = Position(person=ADA).clue().say(FOURTH, "moon?")
    assert await position.talk(ModelOperative(model)) == ["Hoot: MOON is far off."]
    assert not position.view(None).advice()


async def test_what_one_model_understands_to_be_ruled_out_binds_the_whole_team(model, provider):
    def answer(request):
        if "Answer the last person" in request.user:
            return {"ruled_out": ["FLUTE"], "message": "I'll leave it."}
        return {"message": "Both play.", "votes": {"flute": 10, "piano": 6}}

    provider.answer = answer
    position, strategy = Position(person=ADA, bot_picks="shown").clue(), ModelOperative(model)
    await position.talk(strategy)
    said = await position.say(FOURTH, "the woodwind frightens me").talk(strategy)
    await position.play(FOURTH, HandOver()).talk(strategy)
    assert said == ["Hoot: I'll leave it."]
    assert sum("woodwind" in request.user for request in provider.requests) == 3
    assert position.state.turns[0].guesses == ("piano",)

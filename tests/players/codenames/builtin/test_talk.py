from string import Formatter

import pytest

from games.codenames.actions import ASK_THE_BOTS, GuessWord, HandOver
from players.codenames.builtin.phrases import link_text, listed
from players.codenames.builtin.strategy import BuiltInOperative, BuiltInSpymaster
from players.codenames.listening.tokens import Cue
from players.codenames.strategy import Occasion
from players.codenames.talk_file import talk_file
from players.local import LANGUAGES
from players.local.listener import load_listener
from players.local.reasons import Reason, ReasonKind
from players.personas import Temperament
from tests.players.codenames.position import ADA, FIRST, FOURTH, SECOND, Position

BOT = BuiltInOperative()


def link(clue, word):
    return link_text(load_listener("en").reason(clue, word), clue, word, "en")


def is_one_of(kind, said, **fields):
    lines = talk_file("en")["lines"][kind]["careful"]
    return any(line.format(clue="FRUIT", **fields) in said for line in lines)


async def beside_ada(*remarks):
    """What the bots say to the last remark, and the position after it."""
    position, said = Position(person=ADA).clue("fruit"), []
    for remark in remarks:
        said = await position.say(FOURTH, remark).talk(BOT)
    return " ".join(said), position


async def test_bots_that_agree_share_out_the_reasons_and_repeat_nothing():
    first, second = await Position().clue("fruit").talk(BOT)
    for word in ("apple", "lemon"):
        assert f"{word.upper()} ({link('fruit', word)})" in first + second
        assert (word.upper() in first) != (word.upper() in second)


async def test_a_pick_without_a_reason_is_called_a_hunch(monkeypatch):
    monkeypatch.setattr(load_listener("en"), "reason", lambda clue, word: None)
    (said,) = await Position(bots=1).clue("fruit").talk(BOT)
    assert "hunch" in said
    assert "(" not in said


async def test_it_admits_that_it_does_not_know_a_clue():
    (said,) = await Position().clue("zxqvk").talk(BOT)
    assert "don't know ZXQVK" in said


@pytest.mark.parametrize(("theirs", "kind"), [(9, "accept"), (3, "refuse")])
async def test_it_answers_a_teammate_by_name_with_what_the_team_will_do(theirs, kind):
    position = Position(bots=2).clue("fruit", 4)
    own = (await BOT.advise(position.view(FIRST), Occasion.OPENING)).confidence
    position.say(FIRST, **own | {"moon": 0}).say(SECOND, **own | {"moon": theirs})
    answer = await BOT.advise(position.view(FIRST), Occasion.REVISION)
    assert is_one_of(kind, answer.message, words="MOON", name="Inky")


async def test_a_word_that_is_ruled_out_is_dropped_without_giving_away_the_picks():
    said, position = await beside_ada("Definitely NOT apple")
    assert is_one_of("dropped", said, words="APPLE")
    assert "LEMON" not in said
    assert "APPLE" not in " ".join(await position.play(FOURTH, HandOver()).talk(BOT))
    assert position.state.turns[0].guesses[0] == "lemon"
    assert "apple" not in position.state.covered


async def test_every_bot_drops_a_pick_that_is_ruled_out():
    _, position = await beside_ada("ideas?", "apple? nah")
    view = position.view(None)
    assert [view.picks(say)[0] for say in view.advice().values()] == ["lemon"] * 3


async def test_it_answers_about_each_word_that_a_person_names():
    said, _ = await beside_ada("Lemons, or maybe the robot?")
    assert is_one_of("agree", said, words=f"LEMON ({link('fruit', 'lemon')})")
    assert is_one_of("disagree", said, words="ROBOT")


@pytest.mark.parametrize("remark", ["lol", "@everyone purple monkey dishwasher", "what else?"])
async def test_any_remark_gets_an_answer_that_does_not_quote_it(remark):
    said, _ = await beside_ada("ideas?", remark)
    assert said.startswith("Hoot: ")
    assert "@" not in said


async def test_the_bot_that_is_asked_is_the_one_that_gives_the_picks():
    said, _ = await beside_ada("pip, what do you think?")
    assert said.startswith("Pip: ")
    assert said.count("APPLE") == said.count("LEMON") == 1


async def test_asked_after_a_guess_it_speaks_of_what_is_left():
    position = Position(person=ADA).clue("fruit").play(FOURTH, GuessWord(word="apple"))
    said = " ".join(await position.play(FOURTH, ASK_THE_BOTS).talk(BOT))
    assert ("LEMON" in said, "APPLE" in said) == (True, False)


async def test_a_spymaster_keeps_a_reason_for_each_target():
    clue = await BuiltInSpymaster().act(Position().view())
    for word in clue.targets:
        assert word.upper() in clue.why
        assert (link(clue.word, word) or "a hunch") in clue.why


def test_a_link_says_whom_it_describes_and_neighbours_share_one():
    note = link_text(Reason(ReasonKind.NOTE, "thanos", "a villain"), "Thanos", "glove", "en")
    links = {"stone": note, "glove": note, "snap": ""}
    assert listed(links, "en") == "STONE and GLOVE (THANOS: a villain), SNAP"


def fields(line):
    return {name for _, name, _, _ in Formatter().parse(line) if name} - {"clue"}


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_language_has_every_line_link_and_cue(language):
    file, english = talk_file(language), talk_file("en")
    assert language == "en" or file != english
    assert file["words"].keys() == english["words"].keys()
    assert set(file["links"]) == set(ReasonKind)
    assert file["lines"].keys() == english["lines"].keys()
    for kind, by_temperament in file["lines"].items():
        assert set(by_temperament) == set(Temperament)
        for line in (line for lines in by_temperament.values() for line in lines):
            assert fields(line) - {"name"} == fields(english["lines"][kind]["bold"][0]) - {"name"}
    cues = [phrase for cue in Cue for phrase in file["cues"][cue]]
    assert len(cues) == len(set(cues))

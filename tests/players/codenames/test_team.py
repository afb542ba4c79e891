from dataclasses import replace

import pytest

from games.codenames.actions import GuessWord, HandOver, Pass
from players.codenames.discussion import Discussion
from players.codenames.strategy import Occasion
from players.codenames.team import Operative
from players.playbook import SHOWDOWN, STANDARD, Playbook
from tests.players.codenames.position import ADA, FIRST, FOURTH, SECOND, THIRD, Position

BOTS = (FIRST, SECOND, THIRD)
OPENING, REVISION, REPLY = Occasion.OPENING, Occasion.REVISION, Occasion.REPLY


def speakers(position, playbook=STANDARD):
    return Discussion(position.view(FIRST), playbook).speakers()


async def move(position, playbook=STANDARD, seat=FIRST):
    return await Operative(None, playbook).act(position.view(seat))


def agreed(position, **confidence):
    for seat in BOTS:
        position.say(seat, **confidence)
    return position


def split(position, **flags):
    position.say(FIRST, flute=9, chair=8, **flags)
    return position.say(SECOND, flute=9, piano=7, chair=-5).say(THIRD, flute=9, piano=7)


async def test_openings_are_written_together_and_agreement_ends_the_talk():
    position = Position().clue()
    assert speakers(position) == dict.fromkeys(BOTS, OPENING)
    position.say(FIRST, flute=9, piano=4).say(THIRD, flute=6, piano=8)
    assert speakers(position) == {SECOND: OPENING}
    assert await move(position) is None
    position.say(SECOND, flute=7, piano=5, moon=-9)
    assert await move(position) == GuessWord(word="flute")
    assert await move(position, seat=SECOND) is None


async def test_one_discussion_serves_the_clue_and_weak_support_passes():
    position = agreed(Position().clue(number=3), flute=9, piano=5, chair=2)
    assert await move(position.play(FIRST, GuessWord(word="flute"))) == GuessWord(word="piano")
    assert await move(position.play(FIRST, GuessWord(word="piano"))) == Pass()


async def test_the_team_always_guesses_once():
    assert await move(agreed(Position().clue(), flute=1)) == GuessWord(word="flute")


@pytest.mark.parametrize(
    ("fruits", "lemon", "expected"),
    [(2, 7, GuessWord(word="lemon")), (2, 6, Pass()), (1, 8, Pass())],
)
async def test_the_extra_guess_needs_strong_support_and_an_unfinished_clue(fruits, lemon, expected):
    position = (
        Position().clue("fruit", fruits).play(FIRST, GuessWord(word="apple")).play(FIRST, Pass())
    )
    position.state = replace(position.state, team="red")
    agreed(position.clue(number=1), flute=9, lemon=lemon)
    assert await move(position.play(FIRST, GuessWord(word="flute"))) == expected


async def test_disagreement_earns_one_round_and_the_new_votes_count():
    position = split(Position().clue())
    assert speakers(position) == dict.fromkeys(BOTS, REVISION)
    position.say(FIRST, piano=9, chair=8, wants_more=True)
    assert speakers(position) == dict.fromkeys((SECOND, THIRD), REVISION)
    position.say(SECOND, piano=9, chair=-5).say(THIRD, piano=9)
    assert await move(position) == GuessWord(word="piano")


@pytest.mark.parametrize("wants_more", [True, False])
def test_a_second_round_needs_someone_who_wants_to_go_on(wants_more):
    position = split(split(Position().clue()), wants_more=wants_more)
    assert bool(speakers(position, Playbook(rounds=2))) == wants_more


def test_a_lone_bot_holds_no_discussion():
    assert not speakers(Position(bots=1).clue().say(FIRST, flute=9), SHOWDOWN)


async def test_the_showdown_talks_in_sequence_about_every_guess_and_never_stops_early():
    position, heard = Position().clue(), []
    while position.state.team == "red":
        if due := speakers(position, SHOWDOWN):
            ((seat, occasion),) = due.items()
            heard.append((seat, occasion))
            position.say(seat, flute=9, piano=1, wants_more=True)
        else:
            position.play(FIRST, await move(position, SHOWDOWN))
    per_guess = [(seat, occasion) for occasion in (OPENING, REVISION, REVISION) for seat in BOTS]
    assert heard == per_guess * 2
    assert position.state.turns[0].guesses == ("flute", "piano")


async def test_with_a_person_bots_advise_until_handed_the_turn():
    position = agreed(Position(person=ADA).clue(), flute=9)
    assert await move(position) is None
    assert await move(position.play(FOURTH, HandOver())) == GuessWord(word="flute")


@pytest.mark.parametrize(
    ("message", "seats"),
    [
        ("Why?", [FIRST]),
        ("inky, why?", [SECOND]),
        ("Pip? Inky?", [SECOND, THIRD]),
        ("pipe?", [FIRST]),
    ],
)
def test_a_person_is_answered_once_by_the_bots_they_name(message, seats):
    position = agreed(Position(person=ADA).clue(), flute=9).say(FOURTH, message)
    assert speakers(position) == dict.fromkeys(seats, REPLY)
    for seat in seats:
        position.say(seat, chair=10, flute=-10)
    assert not speakers(position)


def test_an_opening_that_crossed_a_persons_remark_is_not_its_answer():
    position = agreed(Position(person=ADA).clue().say(FOURTH, "Piano?"), flute=9)
    assert speakers(position) == {FIRST: REPLY}


def test_a_burst_of_remarks_is_answered_twice_at_most():
    position = agreed(Position(person=ADA).clue(), flute=9)
    for _ in range(5):
        position.say(FOURTH, "And?")
    assert speakers(position.say(FIRST, flute=9)) == {FIRST: REPLY}
    assert not speakers(position.say(FIRST, flute=9))

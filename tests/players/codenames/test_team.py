from dataclasses import replace

import pytest

from games.codenames.actions import ASK_THE_BOTS, GuessWord, HandOver, Pass, Point, Say
from games.player import Wait
from games.seats import Person, Seat
from players.codenames.discussion import Discussion
from players.codenames.strategy import Occasion
from players.codenames.team import Operative
from players.playbook import SHOWDOWN, STANDARD, Playbook
from tests.players.codenames.position import ADA, FIRST, FOURTH, KEY, SECOND, THIRD, Position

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
    position = agreed(Position(person=ADA).clue().say(FOURTH, "Why?"), heard=0, flute=9)
    assert speakers(position) == {FIRST: REPLY}


async def test_built_in_bots_let_the_first_of_them_open():
    position = Position().clue()
    assert await Operative(Stubborn()).act(position.view(SECOND)) is None
    assert await Operative(Stubborn()).act(position.say(FIRST, flute=9).view(THIRD))


def test_a_burst_of_remarks_is_answered_once():
    position = agreed(Position(person=ADA).clue(), flute=9)
    for _ in range(5):
        position.say(FOURTH, "And?")
    assert not speakers(position.say(FIRST, flute=9))


def test_a_reply_to_a_bots_message_is_answered_by_that_bot():
    position = agreed(Position(person=ADA).clue(), flute=9)
    assert speakers(position.play(FOURTH, Say(message="why?", to="Pip"))) == {THIRD: REPLY}


def test_the_bots_who_are_not_spoken_to_listen():
    position = agreed(Position(person=ADA).clue(), flute=9).say(FOURTH, "not flute")
    listening = dict.fromkeys((SECOND, THIRD), Occasion.LISTENING)
    assert speakers(position) == {FIRST: REPLY, **listening}


@pytest.mark.parametrize(("theirs", "differ"), [(1, True), (4, False)])
def test_bots_confer_when_one_would_guess_a_word_and_another_would_not(theirs, differ):
    position = Position(bots=2).clue().say(FIRST, flute=9, piano=7)
    assert bool(speakers(position.say(SECOND, flute=9, piano=theirs))) == differ


class Stubborn:
    """Agrees to anything, and wants FLUTE and PIANO all the same."""

    async def advise(self, view, occasion):
        return Say(message="Of course.", confidence={"flute": 10, "piano": 6, "chest": 1})


async def guessed_after(*remarks, **options):
    position = Position(person=ADA, **options).clue()
    for remark in remarks:
        await position.say(FOURTH, remark).talk(Stubborn())
    await position.play(FOURTH, HandOver()).talk(Stubborn())
    return position.state.turns[0].guesses


@pytest.mark.parametrize(
    ("remarks", "guesses"),
    [
        (["Definitely NOT flute"], ("piano",)),
        (["not flute or piano"], ("chest",)),
        (["not flute", "why not flute?"], ("piano",)),
        (["not flute", "actually flute is fine"], ("flute", "piano")),
        (["why piano?", "skip it"], ("flute",)),
        (["go lemon"], ("lemon", "flute")),
        (["let's pass"], ("flute",)),
    ],
)
async def test_the_bots_guess_as_people_ask_whatever_they_think(remarks, guesses):
    assert await guessed_after(*remarks) == guesses


async def test_with_every_word_ruled_out_the_bots_make_only_the_guesses_that_are_due():
    everything = "not " + ", ".join(KEY)
    assert await guessed_after(everything) == ("flute",)
    assert await guessed_after(everything, may_pass=False) == ("flute", "piano")


async def test_one_person_cannot_allow_what_another_has_ruled_out():
    position, bens = Position(person=ADA).clue(), Seat("red", "operative", 4)
    seating = {**position.state.seating, bens: Person(id=3, name="Ben")}
    position.state = replace(position.state, seating=seating)
    position.say(FOURTH, "not flute").say(bens, "flute is fine").play(bens, HandOver())
    await position.talk(Stubborn())
    assert position.state.turns[0].guesses == ("piano",)


def test_a_remark_after_the_hand_over_makes_a_chosen_guess_stale():
    position = agreed(Position(person=ADA).clue(), flute=9).play(FOURTH, HandOver())
    chosen_in = position.state.phase
    assert position.say(FOURTH, "not flute!").state.phase > chosen_in


@pytest.mark.parametrize(
    ("action", "shown"),
    [
        (ASK_THE_BOTS, True),
        (Say(message="any ideas?"), True),
        (Point(word="moon"), True),
        (Say(message="not moon"), False),
        (Say(message="lol"), False),
        (Say(message="no hints please"), False),
    ],
)
async def test_beside_people_the_picks_are_held_until_asked_for_or_pointed(action, shown):
    position = Position(person=ADA).clue()
    assert await position.talk(Stubborn()) == []
    assert await position.play(FOURTH, action).talk(Stubborn())
    assert bool(position.view(None).advice()) == shown


async def test_the_picks_come_once_people_have_stalled_and_talk_puts_that_off():
    position, bot = Position(person=ADA).clue(), Operative(Stubborn())
    wait = await bot.act(position.view(FIRST))
    assert not wait.until(position.view(FIRST))
    await position.say(FOURTH, "hmm, moon?").talk(Stubborn())
    assert wait.until(position.view(FIRST))
    assert isinstance(await bot.act(position.view(FIRST)), Wait)
    assert (await bot.act(position.view(FIRST))).confidence["flute"] == 10


def test_a_lobby_can_have_the_picks_shown_with_the_clue():
    assert speakers(Position(person=ADA, bot_picks="shown").clue()) == dict.fromkeys(BOTS, OPENING)

"""Erasing a person from the logs of every game, and crediting those logs."""

import re

import pytest
from hypothesis import given, settings

from games.codenames.actions import GiveClue, GuessWord, Say
from games.codenames.rules import CODENAMES
from games.seats import Bot
from matches.credit import scorecard
from matches.entries import Dealt, Played, Seated
from matches.fair_play import penalties
from matches.redaction import ERASED_TEXT, HIDDEN_TEXT, moves_of, with_names_hidden, without_person
from matches.state import MatchState
from storage.match_log import LogRow
from tests.positions import PEOPLE, RED, RED_OP, RED_OP_2, RED_SPY, SETUP
from tests.test_every_game import every_game, random_play, seeds

ALIAS = -7


def summary(state, person_id):
    card = scorecard(state)
    return [
        (result.entrant, result.won, result.score, result.tallies)
        for result in (card.results if card else ())
        if result.entrant.person_id != person_id
    ]


@every_game
@settings(max_examples=10)
@given(seeds)
def test_a_log_without_someone_replays_to_the_same_results_for_the_rest(sample, seed):
    lines = [line for _, line, _, _ in random_play(sample, seed) if line]
    state = MatchState.replay(sample.game, lines)
    person_id = min(state.held, default=1)
    redacted = without_person(sample.game, lines, person_id, ALIAS)
    log = "".join(line.entry for line in redacted)
    assert f'"P{person_id}"' not in log and f'"id":{person_id},' not in log
    assert summary(MatchState.replay(sample.game, redacted), ALIAS) == summary(state, person_id)


@every_game
@settings(max_examples=10)
@given(seeds)
def test_a_scorecard_credits_each_person_once_on_one_of_the_games_boards(sample, seed):
    *_, (_, _, state, _) = random_play(sample, seed)
    card = scorecard(state)
    spoilers, losers, _ = penalties(state)
    is_ranked = state.outcome.counts and sample.game.leaderboard_for(state.options) and not spoilers
    assert bool(card) == bool(is_ranked or losers)
    if card:
        people = [result.entrant for result in card.results if not result.entrant.bot]
        assert len(people) == len(set(people)) and card.board in sample.game.leaderboards


def test_typed_text_goes_and_so_does_talk_that_quotes_it():
    person = PEOPLE[RED_OP]
    covered = {**PEOPLE, RED_OP: Bot(name="Hoot", covering=person)}
    entries = [
        Dealt(seating=tuple(PEOPLE.items()), setup=SETUP),
        Played(seat=RED_SPY, action=GiveClue(word="zeppelin", number=2)),
        Played(seat=RED_OP, action=Say(message="my cat Tibbles")),
        Played(seat=RED_OP_2, action=Say(message="You said MY CAT TIBBLES!")),
        Played(seat=RED_OP_2, action=Say(message=f"Good idea, {person.name}.")),
        Played(seat=RED_OP_2, action=Say(message="I like bank.")),
        Played(seat=RED_OP, action=GuessWord(word=RED[0])),
        Seated(seating=tuple(covered.items())),
    ]
    lines = logged(*entries)
    assert moves_of(CODENAMES, lines, person.id) == [entries[2].action, entries[6].action]
    redacted = without_person(CODENAMES, lines, person.id, ALIAS)
    state = MatchState.replay(CODENAMES, redacted).game_state
    talk = [remark.say.message for remark in state.discussion]
    assert talk == [ERASED_TEXT, ERASED_TEXT, ERASED_TEXT, "I like bank."]
    assert (state.turns[0].clue, state.turns[0].guesses) == ("zeppelin", (RED[0],))
    assert state.seating[RED_OP].covering.id == ALIAS


def logged(*entries):
    return [LogRow(number, 0, entry.model_dump_json()) for number, entry in enumerate(entries)]


def talk(lines):
    discussion = MatchState.replay(CODENAMES, lines).game_state.discussion
    return [remark.say.message for remark in discussion]


OPENING = (
    Dealt(seating=tuple(PEOPLE.items()), setup=SETUP),
    Played(seat=RED_SPY, action=GiveClue(word="zeppelin", number=2)),
)


@pytest.mark.parametrize("said", ["{name}!", "@{name}", "<@{id}>", "{name}'s"])
def test_talk_that_is_only_a_name_is_erased_or_hidden(said):
    person = PEOPLE[RED_OP]
    lines = logged(*OPENING, Played(seat=RED_OP_2, action=Say(message=said.format(**dict(person)))))
    assert talk(without_person(CODENAMES, lines, person.id, ALIAS)) == [ERASED_TEXT]
    assert talk(with_names_hidden(CODENAMES, lines, {person.id})) == [HIDDEN_TEXT]


def test_a_typed_word_is_erased_even_if_it_is_on_the_board_and_a_tap_is_kept():
    lines = logged(
        *OPENING,
        Played(seat=RED_OP, action=Say(message=RED[0])),
        Played(seat=RED_OP_2, action=Say(message=f"Yes, {RED[0]}.")),
        Played(seat=RED_OP, action=GuessWord(word=RED[0])),
    )
    redacted = without_person(CODENAMES, lines, PEOPLE[RED_OP].id, ALIAS)
    assert talk(redacted) == [ERASED_TEXT, f"Yes, {RED[0]}."]
    assert redacted[-1] == lines[-1]


@every_game
@settings(max_examples=5)
@given(seeds)
def test_a_log_with_everyone_hidden_has_the_same_outcome_and_no_name(sample, seed):
    lines = [line for _, line, _, _ in random_play(sample, seed) if line]
    hidden = with_names_hidden(sample.game, lines, set(range(1000)))
    assert not re.search(r'"P\d+"', "".join(line.entry for line in hidden))
    before, after = (MatchState.replay(sample.game, log) for log in (lines, hidden))
    assert after.outcome == before.outcome

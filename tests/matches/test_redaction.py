"""Erasing a person from the logs of every game, and crediting those logs."""

from hypothesis import given, settings

from games.codenames.actions import GiveClue, Guess, Say
from games.codenames.rules import CODENAMES
from games.seats import Bot
from matches.credit import scorecard
from matches.entries import Dealt, Played, Seated
from matches.redaction import ERASED_TEXT, moves_of, without_person
from matches.state import MatchState
from storage.match_log import LogRow
from tests.positions import PEOPLE, RED, RED_OP, RED_OP_2, RED_SPY, SETUP
from tests.test_every_game import every_game, random_play, seeds

ALIAS = -7


def summary(table, person_id):
    card = scorecard(table)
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
    table = MatchState.replay(sample.game, lines)
    person_id = min(table.held, default=1)
    redacted = without_person(sample.game, lines, person_id, ALIAS)
    log = "".join(line.entry for line in redacted)
    assert f'"P{person_id}"' not in log and f'"id":{person_id},' not in log
    assert summary(MatchState.replay(sample.game, redacted), ALIAS) == summary(table, person_id)


@every_game
@settings(max_examples=10)
@given(seeds)
def test_a_scorecard_credits_each_person_once_on_one_of_the_games_boards(sample, seed):
    *_, (_, _, table, _) = random_play(sample, seed)
    card = scorecard(table)
    assert bool(card) == bool(table.outcome.counts and sample.game.leaderboard_for(table.options))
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
        Played(seat=RED_OP, action=Guess(word=RED[0])),
        Seated(seating=tuple(covered.items())),
    ]
    lines = [LogRow(number, 0, entry.model_dump_json()) for number, entry in enumerate(entries)]
    assert moves_of(CODENAMES, lines, person.id) == [entries[2].action, entries[6].action]
    redacted = without_person(CODENAMES, lines, person.id, ALIAS)
    state = MatchState.replay(CODENAMES, redacted).game_state
    talk = [remark.say.message for remark in state.discussion]
    assert talk == [ERASED_TEXT, ERASED_TEXT, ERASED_TEXT, "I like bank."]
    assert (state.turns[0].clue, state.turns[0].guesses) == ("zeppelin", (RED[0],))
    assert state.seating[RED_OP].covering.id == ALIAS

"""Taking back a mistyped clue, without the team gaining a second one."""

from collections.abc import Set

from rapidfuzz.distance import OSA

from games.codenames import moves
from games.codenames.actions import GiveClue
from games.codenames.events import ClueTakenBack
from games.codenames.moves import S
from games.codenames.setup import SPYMASTER
from games.codenames.state import CodenamesState, TakenBack
from games.codenames.view import GridStage
from games.core import Refused, Step
from games.seats import Seat, people_in
from games.wordforms import fold
from translations import Text

LETTERS_PER_SLIP, MOST_SLIPS = 3, 2


def take_back(state: S, seat: Seat, guessers: Set[Seat]) -> Step[S]:
    """Return to before the clue. The new phase makes bots drop what they were thinking."""
    if seat != Seat(state.team, SPYMASTER):
        raise Refused(Text("Only the spymaster who gave the clue can take it back."))
    if state.stage is not GridStage.GUESS:
        raise Refused(Text("There is no clue to take back."))
    if state.turn_guesses:
        raise Refused(Text("There has been a guess, so the clue stands."))
    if state.taken_back:
        raise Refused(Text("A clue can be taken back only once a turn."))
    is_remembered = bool(state.discussion or guessers & people_in(state.seating).keys())
    after = moves.next_phase(
        state,
        stage=GridStage.CLUE,
        taken_back=TakenBack(state.intents[-1], state.phase, is_remembered),
        turns=state.turns[:-1],
        intents=state.intents[:-1],
        pointing={},
        discussion=(),
    )
    return after, [ClueTakenBack(state.team, state.seating[seat])]


def rule_on(state: CodenamesState, clue: GiveClue) -> GiveClue:
    """Once the guessers know one word, another needs the opposing spymaster's consent."""
    if state.taken_back is None:
        return clue
    first = state.taken_back.clue.word
    if clue.word.casefold() == first.casefold():
        return clue.model_copy(update={"doubt": None})  # It has been allowed already.
    if not state.taken_back.is_remembered or _is_respelling(first, clue.word):
        return clue
    if state.options.mode == "teams" and moves.reviewer(state) and not state.rejected:
        return clue.model_copy(update={"is_second_word": True})
    raise Refused(
        Text(
            "{clue} has been seen, so another word would be a second clue. Fix its spelling or "
            "its number, or give it again.",
            clue=first.upper(),
        )
    )


def _is_respelling(first: str, second: str) -> bool:
    slips = min(MOST_SLIPS, max(len(first), len(second)) // LETTERS_PER_SLIP)
    return OSA.distance(fold(first), fold(second)) <= slips

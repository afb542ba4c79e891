"""How much time a player may gain. All of it is rationed, so none can put off a loss."""

from games.core import Refused
from games.seats import Seat
from matches.entries import Extended, Paused
from matches.state import MatchState
from translations import Text

LONG_PAUSE = 30 * 60
PAUSED_TIME_EACH = 2 * LONG_PAUSE
SHORT_PAUSE = 45
SHORT_PAUSES_EACH = 2
PAUSES_IN_A_PHASE = 3
EXTRA_SECONDS = 60
EXTENSIONS_A_SIDE = 3


def break_for(match: MatchState, seat: Seat, person_id: int) -> Paused:
    """A long pause. In a ranked race it waits for the turn to end."""
    if match.game_state is None:
        raise Refused(Text("The match has not started yet."))
    if match.pause:
        raise Refused(Text("The match is paused already."))
    if match.next_pause:
        raise Refused(Text("The match will pause when this turn is over."))
    return Paused(seat=seat, seconds=_break_seconds(match, person_id), after_race=_is_racing(match))


def allowed_seconds(match: MatchState, person_id: int) -> int:
    """How long a pause that begins at once may last. In a race it is short, and rationed."""
    longest = _break_seconds(match, person_id)
    if not _is_racing(match):
        return longest
    if match.stopped_clock.count(person_id) >= SHORT_PAUSES_EACH:
        raise Refused(
            Text("You have used up your pauses for this match. You can pause between turns.")
        )
    return SHORT_PAUSE


def extension_for(match: MatchState, seat: Seat, person_id: int) -> Extended:
    """The time that this person may add to the countdown."""
    _refuse_passer_by(match, person_id)
    if match.deadline is None or not (match.time_limit and match.time_limit.may_extend):
        raise Refused(Text("No countdown that can be extended is running."))
    if match.extra_seconds:
        raise Refused(Text("This countdown has been extended already."))
    used = match.extended_by.count(match.game.side(seat))
    if match.leaderboard and used >= EXTENSIONS_A_SIDE:
        raise Refused(Text("Your side has used up its extra time for this match."))
    return Extended(seat=seat, seconds=EXTRA_SECONDS)


def _is_racing(match: MatchState) -> bool:
    """Whether stopping the clock now would give time to think in a ranked race."""
    return match.is_timing_thought and match.leaderboard is not None


def _break_seconds(match: MatchState, person_id: int) -> int:
    """How long a break this person may call. It can be long because any player can end it."""
    _refuse_passer_by(match, person_id)
    if match.paused_in_phase.count(person_id) >= PAUSES_IN_A_PHASE:
        raise Refused(Text("Let play move on before you pause again."))
    left = int(PAUSED_TIME_EACH - match.paused_time.get(person_id, 0))
    if left < SHORT_PAUSE:
        raise Refused(Text("You have used up your pauses for this match."))
    return min(LONG_PAUSE, left)


def _refuse_passer_by(match: MatchState, person_id: int) -> None:
    if match.is_passer_by(person_id):
        raise Refused(Text("You have only just sat down. Make a move first."))

"""How long a match may be paused. Every pause ends by itself, so none can put off a loss."""

from games.core import Refused
from matches.state import MatchState

LONG_PAUSE = 15 * 60
SHORT_PAUSE = 45
SHORT_PAUSES_EACH = 2
PAUSES_IN_A_PHASE = 3


def allowed_seconds(match: MatchState, person_id: int) -> int:
    """A pause is short, and rationed, where it would give time to think in a ranked match."""
    if match.paused_in_phase.count(person_id) >= PAUSES_IN_A_PHASE:
        raise Refused("Let play move on before you pause again.")
    if not (match.is_timing_thought and match.leaderboard):
        return LONG_PAUSE
    if match.stopped_clock.count(person_id) >= SHORT_PAUSES_EACH:
        raise Refused("You have used up your pauses for this match. You can pause between turns.")
    return SHORT_PAUSE

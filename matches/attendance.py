"""Who was really there, now that a rematch or a game night seats people without asking."""

from games.core import ABANDONED
from games.seats import people_in
from matches.state import MatchState
from matches.stays import length_of


def unseen(match: MatchState) -> set[int]:
    """The people who were seated without being asked, and have yet to move or talk."""
    return {id_ for id_, who in match.people.items() if who.carried} - match.first_acted.keys()


def stayed(match: MatchState) -> set[int]:
    """The people who, as far as a finished match can tell, are still at the table."""
    if match.outcome == ABANDONED:
        return set()
    seated = {who.id for who in people_in(match.seating).values()}
    idle = {who.id for who in match.idle(match.at).values()}
    return seated - idle - (unseen(match) & match.first_awaited.keys())


def takes_result(match: MatchState, person_id: int, *, won: bool) -> bool:
    """Whether a win or a loss goes to someone who may have walked away before the deal.

    A loss needs a move. A win needs one in good time, or they could wait to see who was winning.
    """
    if not match.people[person_id].carried:
        return True
    if not won:
        return person_id in match.first_acted
    length = length_of(match)
    acted = match.first_acted.get(person_id, length)
    return acted - match.first_awaited.get(person_id, acted) <= length / 2

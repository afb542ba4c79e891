"""How long each player has sat in each seat.

Time is counted in phases (guesses, cards or rounds), which stalling cannot stretch.
"""

from collections import Counter
from dataclasses import dataclass, field
from itertools import pairwise

from games.seats import Bot, Person, Seat, identity, vacancies
from matches.state import MatchState


@dataclass
class Stay:
    """One player's time in a match, from the phase in which they arrived."""

    who: Person | Bot
    arrived: int
    phases: Counter[Seat] = field(default_factory=Counter)

    @property
    def seat(self) -> Seat:
        """The seat that they held longest."""
        return max(self.phases, key=self.phases.__getitem__)


def length_of(match: MatchState) -> int:
    assert match.game_state is not None
    return max(match.game_state.phase, max(match.seatings) + 1)


def stays(match: MatchState) -> dict[int | str, Stay]:
    """Each player's stay, by `identity`. One that fits within a phase has no length."""
    found: dict[int | str, Stay] = {}
    for start, end in pairwise([*match.seatings, length_of(match)]):
        vacant = vacancies(match.seatings[start])
        for seat, who in match.seatings[start].items():
            # Time on a team that a person has since changed from does not count.
            if seat not in vacant and (isinstance(who, Bot) or seat in match.held[who.id]):
                found.setdefault(identity(who), Stay(who, start)).phases[seat] += end - start
    for id_, who in match.people.items():
        if id_ not in found:
            arrived = match.arrivals[id_].phase if id_ in match.arrivals else 0
            found[id_] = Stay(who, arrived, Counter(dict.fromkeys(sorted(match.held[id_]), 0)))
    return found

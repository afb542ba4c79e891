"""What a mistake costs, given the score. The unit is one of the team's own agents found."""

from dataclasses import dataclass
from typing import Self


@dataclass(frozen=True)
class Stakes:
    """The cost of each kind of miss and the worth of finishing, at the present score."""

    opponent: float
    """The cost of covering an opposing agent."""
    assassin: float
    finish: float
    """The extra worth of finding the last agent now."""
    reach: float = 0
    """From 0 to 1, how badly the team needs a long turn."""

    @classmethod
    def of(cls, own_left: int, opposing_left: int, *, solo: bool) -> Self:
        """A team that is behind risks more. In a solo game only turns and losing count."""
        if solo:
            return cls(opponent=30 if opposing_left == 1 else 0.25, assassin=30, finish=1)
        if opposing_left == 1:  # They win on their next turn, so there is little to lose.
            return cls(opponent=1.5, assassin=3, finish=8, reach=1)
        lead = opposing_left - own_left + 1  # Being on turn is worth about a word.
        caution = min(max(1.25**lead, 0.4), 1.15)
        return cls(
            opponent=0.7 * caution,
            assassin=24 * caution,
            finish=3 if opposing_left == 2 else 1,
            reach=max(1 - caution, 0),
        )

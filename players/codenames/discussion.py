"""Whose turn it is to speak, worked out from the view alone, so that a restart loses nothing."""

import re
from collections import Counter
from collections.abc import Sequence

from games.codenames.actions import Say
from games.codenames.setup import OPERATIVE
from games.codenames.view import CodenamesView
from games.seats import Person, RoleSlot, Seat, bots_in
from players.codenames.strategy import Occasion
from players.playbook import Playbook

REAL_DISAGREEMENT = 8
"""Bots disagree when one rates another's pick at least this much lower."""
MOST_REPLIES_OWED = 2
"""A bot may be writing one reply when a person speaks again. A second reply covers the rest."""


class Discussion:
    """Works out which of a team's bots should speak next, and why."""

    def __init__(self, view: CodenamesView, playbook: Playbook) -> None:
        self._view = view
        self._playbook = playbook
        self.bots = sorted(filter(RoleSlot(view.team, OPERATIVE).holds, bots_in(view.seating)))
        self._opinions: dict[Seat, list[Say]] = {seat: [] for seat in self.bots}
        """Each bot's opening, then one opinion per round."""
        self._replies_owed: Counter[Seat] = Counter()
        turn = view.turns[-1]
        afresh = playbook.discuss_every_guess and not playbook.must_stop(turn)
        self._settled = bool(turn.guesses) and not afresh
        self._read(since=len(turn.guesses) if afresh else 0)

    def speakers(self) -> dict[Seat, Occasion]:
        """The bots that should be speaking now. With none left, the team is ready to guess."""
        finished = min(map(len, self._opinions.values()))
        due = [seat for seat in self.bots if len(self._opinions[seat]) == finished]
        if finished and not self._needs_round(finished):
            due = []
        occasion = Occasion.REVISION if finished else Occasion.OPENING
        speakers = dict.fromkeys(due if self._playbook.sealed else due[:1], occasion)
        owing = (seat for seat in +self._replies_owed if self._opinions[seat])
        return speakers | dict.fromkeys(owing, Occasion.REPLY)

    def _read(self, since: int) -> None:
        owed = self._replies_owed
        for remark in self._view.discussion:
            seat = remark.seat
            if remark.after_guesses < since:
                continue
            if isinstance(remark.by, Person):
                for seat in self._addressed(remark.say.message):
                    owed[seat] = min(owed[seat] + 1, MOST_REPLIES_OWED)
            elif self._view.seating.get(seat) != remark.by:
                continue
            # An opening is never the reply: it may have been begun before the person spoke.
            elif owed[seat] and self._opinions[seat]:
                owed[seat] -= 1
            else:
                self._opinions[seat].append(remark.say)

    def _addressed(self, message: str) -> list[Seat]:
        """The bots that a remark names, or else the first."""
        words = set(re.findall(r"\w+", message.casefold()))
        named = [seat for seat in self.bots if self._view.seating[seat].name.casefold() in words]
        return named or self.bots[:1]

    def _needs_round(self, number: int) -> bool:
        playbook = self._playbook
        if len(self.bots) == 1 or number > playbook.rounds or self._settled:
            return False
        latest = [opinions[number - 1] for opinions in self._opinions.values()]
        if number > 1 and not any(opinion.wants_more for opinion in latest):
            return False
        return not playbook.only_on_disagreement or disagree(self._view, latest)


def disagree(view: CodenamesView, opinions: Sequence[Say]) -> bool:
    """Whether one bot would guess a word that another is well set against."""
    return any(
        opinion.confidence[word] - other.confidence.get(word, 0) >= REAL_DISAGREEMENT
        for opinion in opinions
        for word in view.picks(opinion)[: view.turns[-1].number or None]
        for other in opinions
    )

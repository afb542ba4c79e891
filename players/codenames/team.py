"""An AI operative: when it speaks, and how the bots' opinions become guesses."""

from statistics import fmean

from games.codenames.actions import WORTH_GUESSING, Guess, Pass, Say
from games.codenames.setup import OPERATIVE
from games.codenames.view import CodenamesView
from games.core import Action
from games.seats import Person, Seat, bots_in
from players.codenames.minds import WORTH_EXTRA_GUESS, Occasion, OperativeMind


class Operative:
    def __init__(self, mind: OperativeMind) -> None:
        self._mind = mind

    async def act(self, view: CodenamesView) -> Action | None:
        bots = sorted(seat for seat in bots_in(view.seating) if seat[:2] == (view.team, OPERATIVE))
        advice = view.advice()
        if view.seat not in advice:
            return await self._mind.advise(view, Occasion.OPENING)
        if view.seat == _owes_reply(view, bots):
            return await self._mind.advise(view, Occasion.REPLY)
        if view.seat == bots[0] and view.bots_decide and len(advice) == len(bots):
            return decide(view, list(advice.values()))
        return None


def decide(view: CodenamesView, opinions: list[Say]) -> Guess | Pass:
    """Guess the best supported word, or pass when its support is weak."""
    support = {
        word: fmean(opinion.confidence.get(word, 0) for opinion in opinions)
        for word in view.uncovered
    }
    best = max(support, key=support.__getitem__)
    turn = view.turns[-1]
    needed = WORTH_EXTRA_GUESS if turn.guesses_left == 1 else WORTH_GUESSING
    return Guess(word=best) if not turn.guesses or support[best] >= needed else Pass()


def _owes_reply(view: CodenamesView, bots: list[Seat]) -> Seat | None:
    """The bot that a person's last remark names, or else the first, until it has answered."""
    answered: set[Seat] = set()
    for remark in reversed(view.discussion):
        if isinstance(remark.by, Person):
            message = remark.say.message.casefold()
            named = (seat for seat in bots if view.seating[seat].name.casefold() in message)
            seat = next(named, bots[0])
            return None if seat in answered else seat
        answered.add(remark.seat)
    return None

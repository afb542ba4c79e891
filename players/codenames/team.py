"""An AI operative: when it speaks, and how the bots' opinions become guesses."""

from statistics import fmean

from games.codenames.actions import WORTH_GUESSING, GuessWord, Pass, Say
from games.codenames.setup import other
from games.codenames.view import CodenamesView
from games.core import Action
from players.codenames.discussion import Discussion
from players.codenames.strategy import WORTH_EXTRA_GUESS, OperativeStrategy
from players.playbook import STANDARD, Playbook


class Operative:
    """Speaks when it is this bot's turn to, and guesses for the team if it is the first bot."""

    def __init__(self, strategy: OperativeStrategy, playbook: Playbook = STANDARD) -> None:
        self._strategy = strategy
        self._playbook = playbook

    async def act(self, view: CodenamesView) -> Action | None:
        discussion = Discussion(view, self._playbook)
        speakers = discussion.speakers()
        if view.seat in speakers:
            return await self._strategy.advise(view, speakers[view.seat])
        if not speakers and view.seat == discussion.bots[0] and view.bots_decide:
            return decide(view, list(view.advice().values()), self._playbook)
        return None


def decide(
    view: CodenamesView, opinions: list[Say], playbook: Playbook = STANDARD
) -> GuessWord | Pass:
    """Guess the best supported word, or pass when its support is weak."""
    support = {
        word: fmean(opinion.confidence.get(word, 0) for opinion in opinions)
        for word in view.uncovered
    }
    best = max(support, key=support.__getitem__)
    turn = view.turns[-1]
    if not turn.guesses:
        return GuessWord(word=best)
    if turn.number and not playbook.may_pass:
        go_on = not playbook.must_stop(turn)
    elif len(turn.guesses) == turn.number:
        go_on = support[best] >= WORTH_EXTRA_GUESS and _has_cause_for_extra_guess(view)
    else:
        go_on = support[best] >= WORTH_GUESSING
    return GuessWord(word=best) if go_on else Pass()


def _has_cause_for_extra_guess(view: CodenamesView) -> bool:
    """Whether an earlier clue is unfinished, or the opponents are one agent from winning."""
    unfinished = (
        not turn.number
        or sum(view.covered[word] == view.team for word in turn.guesses) < turn.number
        for turn in view.turns[:-1]
        if turn.team == view.team
    )
    return any(unfinished) or view.agents_left[other(view.team)] == 1

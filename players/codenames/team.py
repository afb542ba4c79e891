"""An AI operative: when it speaks, and how the bots' opinions become guesses."""

import asyncio
from statistics import fmean

from games.codenames.actions import WORTH_GUESSING, GuessWord, Pass, Say
from games.codenames.setup import other
from games.codenames.view import CodenamesView
from games.core import Action
from games.player import Wait
from players.codenames.discussion import Discussion
from players.codenames.listening.wishes import NO_WISHES, Wishes
from players.codenames.strategy import WORTH_EXTRA_GUESS, Occasion, OperativeStrategy
from players.playbook import STANDARD, Playbook

STALLED_AFTER = 60
"""The seconds without a point, a guess or a remark after which bots offer people their picks."""
_RULED_OUT = -10


class Operative:
    """Speaks when it is this bot's turn to, and guesses for the team if it is the first bot."""

    def __init__(self, strategy: OperativeStrategy, playbook: Playbook = STANDARD) -> None:
        self._strategy = strategy
        self._playbook = playbook
        self._waited_at: object = None

    async def act(self, view: CodenamesView) -> Action | Wait | None:
        if view.has_person_spoken:  # Reading a remark may have to load a lexicon.
            discussion = await asyncio.to_thread(Discussion, view, self._playbook)
        else:
            discussion = Discussion(view, self._playbook)
        speakers = discussion.speakers(stalled=self._waited_at == _progress(view))
        if view.seat in speakers:
            occasion = speakers[view.seat]
            if occasion is Occasion.OPENING and discussion.is_waiting_for_lead(view.seat):
                return None
            return await self._speak(view, occasion, discussion.wishes)
        if speakers or view.seat != discussion.bots[0]:
            return None
        if discussion.is_holding:
            self._waited_at = _progress(view)
            return Wait(STALLED_AFTER, until=lambda later: _progress(later) != _progress(view))
        if view.bots_decide:
            return decide(view, list(view.advice().values()), self._playbook, discussion.wishes)
        return None

    async def _speak(self, view: CodenamesView, occasion: Occasion, wishes: Wishes) -> Say:
        """Whatever the strategy makes of it, a word that is ruled out is nobody's pick."""
        say = await self._strategy.advise(view, occasion)
        confidence, ruled_out = say.confidence, {*wishes.ruled_out, *say.ruled_out}
        if not ruled_out.issuperset(view.uncovered):
            confidence = confidence | dict.fromkeys(sorted(ruled_out), _RULED_OUT)
        return say.model_copy(
            update={
                "message": "" if occasion is Occasion.LISTENING else say.message,
                "confidence": {} if occasion is Occasion.ANSWER else confidence,
                "heard": len(wishes.remarks),
            }
        )


def _progress(view: CodenamesView) -> object:
    return view.phase, view.discussion, view.pointing, view.seating, view.handed_over


def decide(
    view: CodenamesView,
    opinions: list[Say],
    playbook: Playbook = STANDARD,
    wishes: Wishes = NO_WISHES,
) -> GuessWord | Pass:
    """Guess what people asked for, or else the best supported word, or pass if that is weak.

    A word that is ruled out is guessed only if they all are and the rules allow no pass.
    """
    turn = view.turns[-1]
    if wishes.backed:
        return GuessWord(word=wishes.backed[0])
    allowed = [word for word in view.uncovered if word not in wishes.ruled_out]
    may_pass = len(turn.guesses) >= (1 if view.options.may_pass else turn.number or 1)
    if may_pass and (wishes.stop or not allowed):
        return Pass()
    support = {
        word: fmean(opinion.confidence.get(word, 0) for opinion in opinions)
        for word in allowed or view.uncovered
    }
    best = max(support, key=support.__getitem__)
    if not may_pass:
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

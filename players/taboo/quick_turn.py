"""A turn that people only watch. Its bots count their usual waits, and do not sit them out.

They say as much as they would have said in the turn's seconds, in the same order, so their score
does not depend on how quickly the turn goes by.
"""

from collections import Counter
from collections.abc import Sequence

from games.seats import Bot, Person
from games.taboo.actions import Result
from games.taboo.view import Play, Remark, TabooView
from players.taboo import pacing


def may_guess(view: TabooView, bot: Person | Bot) -> bool:
    """Whether the bot's next guess would come before the next clue and the end of the turn."""
    at = (_guesses(view.remarks)[bot] + 1) * _guess_seconds(view)
    is_in_time = at < min(len(view.clues) * pacing.next_clue_wait(view), _seconds_left(view))
    return is_in_time and pacing.has_guesses_left(view, bot)


def is_cluers_move(view: TabooView) -> bool:
    return not any(may_guess(view, view.seating[seat]) for seat in view.guessers)


def is_over(view: TabooView) -> bool:
    """Whether the next clue would come after the end of the turn."""
    return len(view.clues) * pacing.next_clue_wait(view) >= _seconds_left(view)


def _seconds_left(view: TabooView) -> float:
    """Counted from the first clue of the card in play."""
    spent = sum(_seconds(view, play) for play in view.turn_plays.values())
    return view.options.seconds - spent - pacing.first_clue_wait(view)


def _seconds(view: TabooView, play: Play) -> float:
    cluing = (len(play.clues) - (play.result is Result.GUESSED)) * pacing.next_clue_wait(view)
    guessing = max(_guesses(play.remarks).values(), default=0) * _guess_seconds(view)
    return pacing.first_clue_wait(view) + max(cluing, guessing)


def _guess_seconds(view: TabooView) -> float:
    return pacing.RACING[view.options.level] * sum(pacing.JITTER) / 2


def _guesses(remarks: Sequence[Remark]) -> Counter[Person | Bot]:
    return Counter(remark.by for remark in remarks if not remark.is_clue)

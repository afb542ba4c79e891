"""When a bot speaks: slowly enough for people to win, and for Discord to keep up."""

from itertools import takewhile

from games.core import Level
from games.seats import Bot, Person, bots_in, people_in, vacancies
from games.taboo.reactions import talk_in
from games.taboo.view import TabooView

FIRST_CLUE = 2.5
ALONE = 1
"""Seconds before a bot's turn and before its first clue, when it is playing with one person."""
SHORTEST_CLUE = 2
"""The least time for which a clue stands, however soon the next is asked for."""
QUICK_CLUE = 0.2
NEXT_CLUE = 8
"""Time for people to read a clue, think and type."""
RACING = {Level.EASY: 11, Level.NORMAL: 6.5, Level.HARD: 3.5}
"""Seconds before a guess that competes with people, in a race or for the other team."""
HELPING = 2.5
"""Seconds before a guess for a person's clue, when only bots are guessing."""
JITTER = (0.9, 1.2)
"""The range of the chance factor on each wait before a guess."""
GUESSES_PER_CLUE = 2
CLUES_BEFORE_SKIPPING = 5
CLUES_BEFORE_PAYING_TO_SKIP = 8


def starts_early(view: TabooView) -> bool:
    """Whether a bot's turn starts early. A lone person needs no pause after Continue."""
    return _is_alone(view) and not vacancies(view.seating)


def first_clue_wait(view: TabooView) -> float:
    return ALONE if _is_alone(view) else FIRST_CLUE


def next_clue_wait(view: TabooView) -> float:
    # The next clue waits at least as long as a bot takes to guess.
    return max(NEXT_CLUE, RACING[view.options.level] + 1.5)


def gives_up(view: TabooView) -> bool:
    is_costly = view.options.skips_cost or view.practice
    # Asking for clues must not bring on a skip that costs a point, or takes the card from others.
    hurried = len(view.asked_after) if is_costly or not _is_alone(view) else 0
    most = CLUES_BEFORE_PAYING_TO_SKIP if is_costly else CLUES_BEFORE_SKIPPING
    return len(view.clues) - hurried >= most


def guess_wait(view: TabooView) -> float:
    """Seconds before a guess. Each bot waits for those ahead, so many talk no faster than two."""
    bots = [seat for seat in view.guessers if seat in bots_in(view.seating)]
    helping = isinstance(view.cluer_was, Person) and len(bots) == len(view.guessers)
    wait = HELPING if helping else RACING[view.options.level]
    assert view.seat is not None
    me = view.seating[view.seat]
    if any(remark.by == me for remark in view.remarks):
        return max(wait, HELPING * len(bots))
    # Each card has another bot go first.
    return wait + (bots.index(view.seat) + len(view.plays)) % len(bots) * HELPING / 2


def has_guesses_left(view: TabooView, bot: Person | Bot) -> bool:
    """Whether a bot may guess again. After a real clue, all that the cluer says earns guesses."""
    since_the_clue = takewhile(lambda remark: not remark.is_clue, reversed(view.remarks))
    spent = sum(remark.by == bot for remark in since_the_clue)
    return spent < GUESSES_PER_CLUE and bool(talk_in(view).clues)


def _is_alone(view: TabooView) -> bool:
    return len(people_in(view.seating)) == 1

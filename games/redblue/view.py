"""What a seat may know in Red/Blue."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby, takewhile
from typing import NamedTuple

from games.core import ABANDONED, Event, Level, View
from games.redblue.patterns import Answer, Pair, Pattern
from games.redblue.setup import TEAM, EarlyEnd
from games.redblue.thoughts import Thought
from games.seats import Bot, Person, Seat
from translations import Text, percent, tr

CRACKED, SETTLED = "cracked", "settled"
"""The reasons for an early end."""
CRACKED_AFTER = 8
"""A pair that scores this many rounds in a row has plainly found the rule."""


class Round(NamedTuple):
    """Both players' choices in a finished round, and the answer to them."""

    pair: Pair
    answer: Answer


class Reason(NamedTuple):
    """Why a bot chose as it did in a round, counted from 1."""

    round: int
    seat: Seat
    by: Person | Bot
    why: Thought | str

    @property
    def text(self) -> str:
        return str(self.why)


@dataclass(frozen=True)
class Revealed(Event):
    """Both players have chosen, so the round is shown."""

    number: int
    round: Round
    players: tuple[Person | Bot, ...]
    reasons: tuple[Reason, ...]
    """Empty unless only bots play."""


@dataclass(frozen=True, kw_only=True)
class RedBlueView(View):
    """A Red/Blue match as one seat may see it.

    It leaves out the options, which may name the pattern, and this round's choices.
    """

    level: Level
    length: int
    rounds: tuple[Round, ...]
    ready: frozenset[Seat]
    """Who has chosen in this round."""
    overdue: bool
    exhibition: bool
    """Only bots play, so their reasons are shown to the public as they go."""
    reasons: tuple[Reason, ...]
    """A bot sees its own. All are shown to the public of an exhibition, and at the end."""
    seed: int | None
    """The random seed of this seat's bot."""
    pattern: Pattern | None
    """Once the match is over."""
    early_end: EarlyEnd = EarlyEnd.NEVER
    record: int | None = None
    finishing: frozenset[Seat] = frozenset()
    """The people who have asked to end a settled game."""

    @property
    def earned(self) -> int:
        """The points of the rounds that were played."""
        return sum(played.answer is Answer.CORRECT for played in self.rounds)

    @property
    def score(self) -> int:
        """What was earned, and at the end any rounds that were awarded for cracking the rule."""
        return self.outcome.scores.get(TEAM, self.earned) if self.outcome else self.earned

    @property
    def to_win(self) -> int:
        """Half of the possible points, rounded up."""
        return self.length // 2

    @property
    def rounds_left(self) -> int:
        return self.length - len(self.rounds)

    @property
    def run(self) -> int:
        """How many of the latest rounds have scored in a row."""
        answers = (played.answer for played in reversed(self.rounds))
        return len(list(takewhile(lambda answer: answer is Answer.CORRECT, answers)))

    @property
    def is_settled(self) -> bool:
        """Whether the pair has won, or can no longer win."""
        return not self.earned < self.to_win <= self.earned + self.rounds_left

    @property
    def may_finish(self) -> bool:
        return self.early_end is not EarlyEnd.NEVER and self.is_settled

    @property
    def ended_early(self) -> bool:
        return self.outcome is not None and self.outcome.reason in (CRACKED, SETTLED)

    @property
    def best(self) -> int:
        """The most that the rounds so far could have scored, or all rounds after an early end."""
        return max((self.length if self.ended_early else len(self.rounds)) - 1, 0)

    @property
    def longest_run(self) -> int:
        runs = groupby(played.answer for played in self.rounds)
        return max((len(list(run)) for answer, run in runs if answer is Answer.CORRECT), default=0)

    @property
    def headline(self) -> str:
        assert self.outcome is not None
        if self.outcome.reason == ABANDONED.reason:
            return tr("The game was abandoned")
        if not self.outcome.counts:
            return tr("The game was stopped")
        if self.score == self.best:
            return tr("A perfect game!")
        if self.score > self.earned and not self.outcome.winners:
            return tr("Cracked, but too late to win")
        return tr("Pattern cracked!") if self.outcome.winners else tr("The pattern won this time")

    @property
    def summary(self) -> str:
        if not self.best:
            return tr("No round was scored.")
        return tr(
            "{score} of {best} possible points ({share}). Longest run: {run}.",
            score=self.score,
            best=self.best,
            share=percent(self.score / self.best),
            run=self.longest_run,
        )

    @property
    def early_end_note(self) -> Text | None:
        if not self.ended_early:
            return None
        if self.score == self.earned:
            return Text(
                "The result was settled, so it ended after round {round}.", round=len(self.rounds)
            )
        return Text(
            "After {run} in a row, the last round counts as scored.",
            "After {run} in a row, the last {count} rounds count as scored.",
            run=CRACKED_AFTER,
            count=self.rounds_left,
        )

    def spells(self) -> Iterator[tuple[str, Reason]]:
        """Each seat's reasons with repeats merged, beside their rounds, such as "3" or "4–30"."""
        in_order = sorted(self.reasons, key=lambda reason: reason.seat)
        for _, same in groupby(in_order, key=lambda reason: (reason.seat, reason.by, reason.why)):
            first, *rest = same
            yield f"{first.round}–{rest[-1].round}" if rest else str(first.round), first

"""What a seat may know in Taboo, and what follows from it."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from games.core import View
from games.seats import Bot, Person, Seat, Seating
from games.taboo.actions import SPOKEN, Appeal, Result
from games.taboo.cards import Card
from games.taboo.judge import judge
from games.taboo.reasons import Reason
from games.taboo.setup import PARTY, TEAMS, Mode, TabooOptions, other
from games.wordforms import squash


class Stage(StrEnum):
    """The part of a turn that is being played."""

    READY = "ready"
    CLUING = "cluing"
    REVIEW = "review"


class Remark(NamedTuple):
    """A clue or a guess about the card in play, and who made it."""

    by: Person | Bot
    text: str
    is_clue: bool
    spoken: bool = False
    close: bool = False
    """It is a wrong guess that was told "Close!"."""

    @property
    def public(self) -> "Remark":
        return self._replace(text=SPOKEN) if self.spoken else self


@dataclass(frozen=True)
class Play:
    """A card that has ended, and so is public."""

    turn: int
    team: str
    cluer: Person | Bot
    card: Card
    remarks: tuple[Remark, ...]
    """Everything said about it, with the guess or clue that ended it."""
    result: Result
    by: Person | Bot | None = None
    """Who guessed it, or pressed Buzz."""
    reason: Reason | None = None
    near: frozenset[int] = frozenset()
    """The positions of the remarks that could have been the target, misheard."""
    appealed: bool = False

    @property
    def clues(self) -> list[str]:
        return [remark.text for remark in self.remarks if remark.is_clue]

    @property
    def pressed_buzz(self) -> Person | Bot | None:
        """The opponent whose Buzz is this card's result."""
        return self.by if self.result is Result.BUZZED else None


class PendingAppeal(NamedTuple):
    """An appeal that awaits its decision."""

    seat: Seat
    by: Person | Bot
    appeal: Appeal
    interested: tuple[Person | Bot, ...] = ()
    """Those whose own buzz, or own point, is in question."""


@dataclass(frozen=True, kw_only=True)
class TabooView(View):
    """A Taboo match as one seat, or the public, may see it."""

    options: TabooOptions
    language: str
    practice: bool
    stage: Stage
    round: int
    turn: int
    cluer: Seat
    cluer_was: Person | Bot
    """Who has, or had, the turn: their seat may be empty by the review."""
    card: Card | None
    """The card in play, for the cluer and the opponents only."""
    heard: tuple[str, ...]
    """The clues that bots gave for `card` in earlier matches. They are as secret as it is."""
    remarks: tuple[Remark, ...]
    asked_after: frozenset[int]
    """After how many of this card's clues a guesser has asked for the next."""
    is_quick: bool
    """People can only watch this turn, so its bots count their waits and do not sit them out."""
    plays: tuple[Play, ...]
    hearing: PendingAppeal | None
    accepted: frozenset[Seat]

    @property
    def clues(self) -> list[str]:
        return [remark.text for remark in self.remarks if remark.is_clue]

    @property
    def is_clue_wanted(self) -> bool:
        return len(self.clues) in self.asked_after

    @property
    def wrong_guesses(self) -> list[str]:
        return [remark.text for remark in self.remarks if not remark.is_clue]

    @property
    def guessers(self) -> list[Seat]:
        return [seat for seat in sorted(self.seating) if guesses(seat, self.cluer)]

    @property
    def turn_plays(self) -> dict[int, Play]:
        """This turn's cards, by their position in `plays`."""
        return {index: play for index, play in enumerate(self.plays) if play.turn == self.turn}

    @property
    def scores(self) -> dict[str, int]:
        return scores(self.plays, self.seating, self.options)

    def is_new(self, guess: str) -> bool:
        """Whether nobody has tried this guess, in any wording that the judge takes for it."""
        return bool(squash(guess)) and not any(
            judge(wrong, guess, self.language).correct for wrong in self.wrong_guesses
        )


def guesses(seat: Seat, cluer: Seat) -> bool:
    return seat.team == cluer.team and seat != cluer


def side(seat: Seat) -> str:
    """Whom a seat scores for: its team, or in a party itself."""
    return f"player {seat.number + 1}" if seat.team == PARTY else seat.team


def scores(plays: Iterable[Play], seating: Seating, options: TabooOptions) -> dict[str, int]:
    """Each side's score. In a party, points follow their player and not the seat."""
    points = earnings(plays, options)
    if options.mode is Mode.TEAMS:
        return {team: points[team] for team in TEAMS}
    return {side(seat): points[earner(seating[seat])] for seat in sorted(seating)}


def earnings(plays: Iterable[Play], options: TabooOptions) -> Counter[int | str]:
    """The points that some cards earned, by team or in a party by `earner`."""
    points: Counter[int | str] = Counter()
    for play in plays:
        for key, amount in _points(play, options):
            points[key] += amount
    return points


def _points(play: Play, options: TabooOptions) -> Iterator[tuple[int | str, int]]:
    is_foul = play.result is Result.BUZZED or (play.result is Result.SKIPPED and options.skips_cost)
    if play.result is Result.GUESSED and play.team == PARTY:
        yield from ((earner(who), 1) for who in (play.cluer, play.by) if who)
    elif play.result is Result.GUESSED:
        yield play.team, 1
    elif is_foul:
        yield (earner(play.cluer), -1) if play.team == PARTY else (other(play.team), 1)


def earner(who: Person | Bot) -> int | str:
    """Who gets a player's points. A bot that keeps a person's seat earns for that person."""
    person = who if isinstance(who, Person) else who.covering
    return person.id if person else who.name

"""What a seat may know in Codenames."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum

from games.codenames.actions import WORTH_GUESSING, GiveClue, Say
from games.codenames.setup import OPERATIVE, SPYMASTER, CardKind, CodenamesOptions, other
from games.core import ABANDONED, CONCEDED, Refused, View
from games.seat_names import team_title
from games.seats import Bot, Person, Seat, Seating, people_in
from games.wordforms import fold
from translations import Text, tr

SECOND_TAP_SECONDS = 15


class GridStage(StrEnum):
    """The part of a turn that is being played."""

    CLUE = "clue"
    REVIEW = "review"
    GUESS = "guess"
    SUDDEN_DEATH = "sudden death"


@dataclass(frozen=True)
class Turn:
    """A clue and the guesses made on it."""

    team: str
    clue: str
    number: int | None
    guesses: tuple[str, ...] = ()
    extra_guess: bool = True

    @property
    def guesses_left(self) -> int | None:
        """The guesses left, or None if a clue for 0 or unlimited has lifted the cap."""
        return self.number + self.extra_guess - len(self.guesses) if self.number else None

    @property
    def label(self) -> str:
        return f"{self.clue.upper()} {'∞' if self.number is None else self.number}"


@dataclass(frozen=True)
class TeamRemark:
    """One contribution to this turn's discussion."""

    seat: Seat
    by: Person | Bot
    say: Say
    after_guesses: int


def bots_decide(seating: Seating, team: str, *, handed_over: bool) -> bool:
    """On a team with people, bots only advise until someone hands them the turn."""
    return handed_over or not any(seat.is_for(team, OPERATIVE) for seat in people_in(seating))


@dataclass(frozen=True, kw_only=True)
class CodenamesView(View):
    """A Codenames match as one seat, or the public, may see it."""

    options: CodenamesOptions
    language: str
    words: tuple[str, ...]
    covered: Mapping[str, CardKind]
    agents_left: Mapping[str, int]
    team: str
    """Whose turn it is."""
    stage: GridStage
    turns: tuple[Turn, ...]
    """Oldest first. While operatives guess, the last is the one in play."""
    pointing: Mapping[Seat, str]
    pointed_at: float
    """When this seat last pointed, in seconds since the epoch."""
    handed_over: bool
    overdue: bool
    discussion: tuple[TeamRemark, ...]
    """This turn's talk. Spymasters get none, so free text never meets the key in a prompt."""
    key: Mapping[str, CardKind] | None
    """For spymasters, and for everyone once the match is over."""
    proposed: GiveClue | None
    """The doubtful clue under review, without its targets. For spymasters."""
    rejected: tuple[str, ...]
    """Clues that the opposing spymaster turned down this turn. For spymasters."""
    rejections: int
    taken_back: Turn | None
    """The clue that was withdrawn this turn, until there is a guess."""
    intents: Mapping[int, GiveClue]
    """What each turn's clue was meant for: a spymaster's own team's, and all at the end."""

    @property
    def uncovered(self) -> tuple[str, ...]:
        return tuple(word for word in self.words if word not in self.covered)

    @property
    def operatives(self) -> list[Seat]:
        """The operatives of the team whose turn it is."""
        return sorted(seat for seat in self.seating if seat.is_for(self.team, OPERATIVE))

    @property
    def guesses_left(self) -> int | None:
        return self.turns[-1].guesses_left

    @property
    def headline(self) -> str:
        assert self.outcome is not None
        winners = self.outcome.winners
        if not self.outcome.counts:
            return tr("Match over")
        if self.options.mode == "teams":
            return tr("{team} wins!", team=team_title(min(winners)))
        return tr("Mission accomplished!") if self.team in winners else tr("Mission failed")

    @property
    def reason(self) -> str:
        """Why the match ended, as a sentence."""
        assert self.outcome is not None
        if self.outcome.reason == ABANDONED.reason:
            return tr("The match was abandoned. It does not count as a win for anyone.")
        if not self.outcome.winners:
            return tr("The match was stopped. It does not count as a win for anyone.")
        (winner,), team = self.outcome.winners, team_title(self.team)
        if self.outcome.reason == CONCEDED:
            return tr("{team} conceded.", team=team_title(other(winner)))
        last = self.turns[-1].guesses[-1].upper()
        if self.outcome.reason == "assassin":
            return tr("{team} guessed {word}, the assassin.", team=team, word=last)
        if self.options.mode == "solo" and winner == self.team:
            return tr(
                "All agents found in {count} turn.",
                "All agents found in {count} turns.",
                count=len(self.turns),
            )
        if winner == self.team:
            return tr("{team} found its last agent, {word}.", team=team, word=last)
        return tr(
            "{team} covered {other}'s last agent, {word}.",
            team=team,
            other=team_title(winner),
            word=last,
        )

    @property
    def bots_decide(self) -> bool:
        return bots_decide(self.seating, self.team, handed_over=self.handed_over)

    @property
    def may_take_back(self) -> bool:
        """Whether the clue in play is a person's, and can still be corrected."""
        is_fresh = self.stage is GridStage.GUESS and not (self.turns[-1].guesses or self.taken_back)
        return is_fresh and isinstance(self.seating[Seat(self.team, SPYMASTER)], Person)

    @property
    def has_person_spoken(self) -> bool:
        return any(isinstance(remark.by, Person) for remark in self.discussion)

    @property
    def may_ever_guess(self) -> bool:
        """False for a seat whose key would give the answers away."""
        return self.seat is None or self.seat.role != SPYMASTER

    def is_second_tap(self, word: str, now: float) -> bool:
        """Whether this seat pointed at a word so recently that a tap on it means a guess."""
        is_pointed_at = self.seat is not None and self.pointing.get(self.seat) == word
        return is_pointed_at and now - self.pointed_at <= SECOND_TAP_SECONDS

    def card_of(self, turn: Turn, word: str) -> CardKind:
        """What one of a turn's guesses turned out to be."""
        return self.covered[word]

    def hidden(self, card: CardKind) -> tuple[str, ...]:
        """The uncovered words of one kind. Needs the key."""
        assert self.key is not None
        return tuple(word for word in self.uncovered if self.key[word] is card)

    def find(self, text: str) -> str:
        """The board word that a person means by what they typed."""
        typed = fold(text.strip())
        for word in self.words:
            if fold(word) == typed:
                return word
        raise Refused(Text("That word is not on the board."))

    def advice(self) -> dict[Seat, Say]:
        """Each seated bot's latest opinion this turn."""
        return {
            remark.seat: remark.say
            for remark in self.discussion
            if remark.say.confidence and self.seating.get(remark.seat) == remark.by
        }

    def picks(self, say: Say) -> list[str]:
        """The uncovered words that a speaker would guess, best first."""
        liked = [word for word in self.uncovered if say.confidence.get(word, 0) >= WORTH_GUESSING]
        return sorted(liked, key=lambda word: -say.confidence[word])

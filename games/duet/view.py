"""What a seat may know in Duet. `team` is the side whose clue it is; `key` is the seat's own."""

from collections.abc import Mapping
from dataclasses import dataclass

from games.codenames.setup import SPYMASTER, CardKind, other
from games.codenames.view import CodenamesView, GridStage, Turn
from games.duet.setup import AGENTS, SIDES
from games.seats import Seat
from translations import tr


def guessers(stage: GridStage, giver: str, finished: frozenset[str]) -> list[Seat]:
    """The clue-giver's partner; in sudden death, everyone whose partner has agents left."""
    givers = set(SIDES) - finished if stage is GridStage.SUDDEN_DEATH else {giver}
    return [Seat(other(side), SPYMASTER) for side in sorted(givers)]


@dataclass(frozen=True, kw_only=True)
class DuetView(CodenamesView):
    """A Duet match as one partner, or the public, may see it."""

    misses: Mapping[str, frozenset[str]]
    """Words shown to be bystanders on a side's key. They may be the other side's agents."""
    finished: frozenset[str]
    """The sides whose agents are all found."""
    turns_left: int
    last_guesses: tuple[str, ...]
    """The guesses made in sudden death."""
    keys: Mapping[str, Mapping[str, CardKind]]
    """Both sides' keys, once the match is over."""

    @property
    def found(self) -> int:
        return AGENTS - self.agents_left[CardKind.AGENT]

    @property
    def operatives(self) -> list[Seat]:
        return guessers(self.stage, self.team, self.finished)

    @property
    def bots_decide(self) -> bool:
        return True

    @property
    def may_ever_guess(self) -> bool:
        return True

    @property
    def guesses_left(self) -> int | None:
        return None

    @property
    def reason(self) -> str:
        assert self.outcome is not None
        if not self.outcome.counts:
            return super().reason
        if self.outcome.winners and self.last_guesses:
            return tr("You found all {agents} agents in sudden death.", agents=AGENTS)
        if self.outcome.winners:
            return tr(
                "You found all {agents} agents in {count} clue.",
                "You found all {agents} agents in {count} clues.",
                agents=AGENTS,
                count=len(self.turns),
            )
        tally = tr("You found {found} of {agents} agents.", found=self.found, agents=AGENTS)
        return f"{self._loss(self.outcome.reason)} {tally}"

    def _loss(self, reason: str) -> str:
        if reason == "time":
            return tr("Time ran out.")
        last = (self.last_guesses or self.turns[-1].guesses)[-1].upper()
        if reason == "assassin":
            return tr("{word} was an assassin.", word=last)
        return tr("{word} was a bystander, and any miss loses in sudden death.", word=last)

    def missed_on(self, word: str) -> list[str]:
        """The sides on whose key a word has been shown to be a bystander."""
        return [side for side, missed in self.misses.items() if word in missed]

    def card_of(self, turn: Turn, word: str) -> CardKind:
        return CardKind.BYSTANDER if word in self.misses[turn.team] else self.covered[word]


@dataclass(frozen=True, kw_only=True)
class DuetSideView(CodenamesView):
    """One direction of a Duet match, put as a solo game that a Codenames strategy can play."""

    duet: DuetView
    """The match as it really is, with no key."""

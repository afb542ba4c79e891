"""The private state of a Taboo match."""

from dataclasses import dataclass

from games.core import State
from games.seats import Bot, Person, Seat
from games.taboo.cards import Card
from games.taboo.setup import TabooOptions, TabooSetup
from games.taboo.view import PendingAppeal, Play, Remark, Stage


@dataclass(frozen=True, kw_only=True)
class TabooState(State):
    """Everything about a Taboo match, including the cards still to come."""

    setup: TabooSetup
    options: TabooOptions
    cluer: Seat
    cluer_was: Person | Bot
    stage: Stage = Stage.READY
    round: int = 1
    slot: int = 0
    """The cluer's place in the round."""
    have_clued: frozenset[int] = frozenset()
    """The people who have had their turn in a party's round, wherever they now sit."""
    turn: int = 0
    remarks: tuple[Remark, ...] = ()
    near: frozenset[int] = frozenset()
    """The positions of the remarks that could have been the target, misheard."""
    asked_after: frozenset[int] = frozenset()
    """After how many of this card's clues a guesser has asked for the next."""
    is_quick: bool = False
    """People can only watch this turn, so its bots count their waits and do not sit them out."""
    plays: tuple[Play, ...] = ()
    hearing: PendingAppeal | None = None
    accepted: frozenset[Seat] = frozenset()
    disputed_buzzes: tuple[Person | Bot, ...] = ()
    """Who pressed each Buzz that has been appealed."""

    @property
    def card(self) -> Card:
        """The card in play, or the next to be."""
        return self.setup.cards[len(self.plays)]

    @property
    def is_out_of_cards(self) -> bool:
        return len(self.plays) == len(self.setup.cards)

    @property
    def may_have_clues(self) -> bool:
        """Whether the card may have had a clue. People hear spoken clues that the bot has not."""
        return bool(self.remarks) or (self.options.voice and isinstance(self.cluer_was, Person))

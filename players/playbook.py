"""How a team of bots goes about a turn of Codenames or Duet."""

from pydantic import Field

from games.codenames.view import Turn
from games.seats import Record

MAX_CANDIDATES = 5


class Playbook(Record):
    """The settings for how a team of bots proposes clues, discusses and guesses."""

    written_reasoning: bool = True
    """A spymaster, or a lone operative, reasons in writing before it answers."""
    candidates: int = Field(default=3, ge=1, le=MAX_CANDIDATES)
    """How many clues a spymaster proposes at once."""
    clue_tries: int = Field(default=3, ge=1, le=10)
    """How often a spymaster is asked before its turn counts as a failure."""
    veto: bool = True
    sealed: bool = True
    """Whether operatives write at the same time. If not, each in turn hears those before it."""
    discuss_every_guess: bool = False
    rounds: int = Field(default=1, ge=0, le=5)
    """The most rounds of discussion after the openings."""
    only_on_disagreement: bool = True
    may_pass: bool = True
    """Whether the team may pass. If not, it guesses the clue's number, or until it misses."""

    def must_stop(self, turn: Turn) -> bool:
        return not self.may_pass and 0 < len(turn.guesses) == turn.number


STANDARD = Playbook()
SHOWDOWN = Playbook(
    candidates=1,
    veto=False,
    sealed=False,
    discuss_every_guess=True,
    rounds=2,
    only_on_disagreement=False,
    may_pass=False,
)
PLAYBOOKS = {"standard": STANDARD, "showdown": SHOWDOWN}

"""What a caller may choose about its calls to a model, and the record that it gets of each."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple, get_args

from games.seats import Seat
from players.llm.failures import ModelFailure
from prompts import Prompt

Effort = Literal["none", "minimal", "low", "medium", "high"]
EFFORTS: tuple[Effort, ...] = get_args(Effort)


class Tuning(NamedTuple):
    """How a model is asked to answer."""

    reasoning_effort: Effort = "none"
    temperature: float | None = None
    max_reply_tokens: int | None = None
    """A limit that includes thinking. With None, a model gets the room that its thinking needs."""


class Cost(NamedTuple):
    """The tokens and dollars that a call used."""

    tokens_in: int = 0
    tokens_out: int = 0
    dollars: float = 0


class Cap(NamedTuple):
    """The most calls, tokens and dollars allowed in a day."""

    calls: int
    tokens: int
    dollars: float


@dataclass
class CallRecord:
    """One request to a provider and what came of it, filled in as it goes. It holds no key."""

    model: str
    seat: Seat | None
    prompt: Prompt
    effort: Effort | None = None
    """The effort that was asked for in the end, or None if the model was left to itself."""
    limit: int = 0
    sent: dict[str, Any] = field(default_factory=dict)
    """The request's settings in the provider's own words, as JSON, without messages or schema."""
    reply: str = ""
    thinking: str = ""
    """As much of the model's thinking as its provider shows."""
    thinking_tokens: int = 0
    stop_reason: str = ""
    """In the provider's own words. It is empty if no reply came."""
    cost: Cost = field(default_factory=Cost)
    """What counts against the caps: the bill, or the worst case if the bill never came."""
    is_billed: bool = False
    """Whether the provider said what was used."""
    seconds: float = 0
    failure: ModelFailure | None = None
    cancelled: bool = False


CallWatcher = Callable[[CallRecord], None]
"""Is given each request once it is over, whether it was answered, failed or was cancelled."""

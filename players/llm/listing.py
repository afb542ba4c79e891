"""What is known of a model before it is called, and what its calls are likely to cost."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from players.llm.calls import EFFORTS, Cost, Effort

_USUAL_PRICES = (1.0, 5.0)
"""The usual ratio of prices in and out. A bill gives only their sum."""


@dataclass(frozen=True)
class Listing:
    """What litellm knows of a model."""

    model: str
    provider: str
    prices: tuple[float, float] | None
    """Dollars per token, in and out."""
    efforts: tuple[Effort, ...] = EFFORTS
    """Those that it may accept, lowest first."""
    always_thinks: bool = False
    budgets: Mapping[Effort, int] = field(default_factory=dict)
    """The tokens of thinking that each effort stands for, where a model is told a number."""
    least_budget: int = 1
    longest_reply: int | None = None
    force_effort: bool = False
    """Whether litellm would drop the effort only because it has not heard of the model."""

    @property
    def is_price_sure(self) -> bool:
        """OpenRouter's price depends on whom it passes the call to."""
        return self.prices is not None and self.provider != "openrouter"

    def cost(self, tokens_in: int, tokens_out: int, bills: Sequence[Cost] = ()) -> Cost:
        """The cost at the listed prices, or at the dearest rate among `bills` if that is more."""
        is_listed = any(self.prices or ())
        price_in, price_out = self.prices if self.prices and is_listed else _USUAL_PRICES
        mark_ups = [
            bill.dollars / expected
            for bill in bills
            if (expected := bill.tokens_in * price_in + bill.tokens_out * price_out)
        ]
        mark_up = max([1 if is_listed else 0, *mark_ups])
        return Cost(
            tokens_in, tokens_out, mark_up * (tokens_in * price_in + tokens_out * price_out)
        )

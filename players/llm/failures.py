"""The ways in which a model can fail to make a move."""

from enum import Enum


class Fault(Enum):
    """Why a model failed to move. Each value is safe to show to players."""

    SLOW = "it took too long"
    BUSY = "its provider is busy"
    OVERLOADED = "its provider is overloaded"
    DOWN = "its provider is not answering"
    BAD_KEY = "its key was not accepted"
    NO_CREDIT = "its provider's account is out of credit"
    QUOTA = "its provider's quota is used up"
    DENIED = "its provider denied access"
    UNKNOWN_MODEL = "its provider does not know that model"
    BAD_REQUEST = "its provider refused the request"
    CAPPED = "today's allowance for language models is used up"
    NOT_OFFERED = "its model is no longer on offer"
    CUT_OFF = "its reply was cut off"
    DECLINED = "it or its provider declined to answer"
    EMPTY = "it sent no answer"
    PROGRAM = "its program failed"
    UNREADABLE = "its replies made no sense"
    NO_MOVE = "it found no move that was allowed and safe"

    @property
    def is_bad_play(self) -> bool:
        """Whether the model itself is to blame, and not its provider or our settings."""
        return self in (Fault.UNREADABLE, Fault.NO_MOVE)


class ModelFailure(Exception):
    """A model made no move. `detail` is for the operator, and holds no key."""

    def __init__(
        self,
        fault: Fault,
        detail: str = "",
        *,
        retry_after: float | None = None,
        billable: bool = False,
    ) -> None:
        super().__init__(f"{fault.value} ({detail})" if detail else fault.value)
        self.fault = fault
        self.detail = detail
        self.retry_after = retry_after
        self.billable = billable
        """Whether the provider may have done the work all the same."""
        self.provider_words = ""
        """The provider's whole error in lower case, which may name what it refused."""
        self.tally: dict[str, int] = {}
        """Counts from the failed attempt that belong on the move made in its place."""

"""How an attempt to post went."""

from enum import StrEnum
from typing import NamedTuple


class Outcome(StrEnum):
    POSTED = "posted"
    UNKNOWN = "unknown"
    """It may have been posted, so it is never sent again."""
    FAILED = "failed"
    """It was not posted, and may be later."""
    REFUSED = "refused"
    GONE = "gone"
    """The webhook is no more, and must be left alone."""
    EMPTY = "empty"
    """There was nothing to say."""


class Delivery(NamedTuple):
    outcome: Outcome
    report: str
    """A sentence for the host."""
    wait_ms: int = 0
    """How long the service has asked to be sent nothing."""

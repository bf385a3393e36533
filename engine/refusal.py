"""Expected failures, as data. `bot.present.refusals` puts them into words."""

from enum import Enum


class Cause(Enum):
    """Why something is refused. Each area lists its own causes in a subclass."""


class Refusal(Exception):
    """A request that can't be met, with the details that its wording needs."""

    def __init__(self, cause: Cause, **details: object) -> None:
        # Details may hold a score, so they stay out of the message that a log would print.
        super().__init__(cause)
        self.cause = cause
        self.details = details

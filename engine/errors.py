"""Expected failures. Each is worded in English where it is raised, and translated where it is shown."""


def N_(text: str) -> str:
    """Marks a text that is translated later, when the reader's language is known."""
    return text


class UserError(Exception):
    """A request that can't be met: `UserError("At most {most} exams.", most=20)`.

    The details may hold a score, so they stay apart from the message, which is all that a log prints.
    One called `mended_by` is the setting that may put it right, whose option the terminal names.
    """

    def __init__(self, message: str, /, **details: object) -> None:
        super().__init__(message)
        self.message, self.details = message, details

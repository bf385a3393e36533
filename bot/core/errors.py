"""Errors in the reader's language."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Protocol, cast, runtime_checkable

from bot.core.facts import fact_name
from bot.core.names import exam_name
from bot.core.report import MOST_CHOICES, Choice, Question, Report
from bot.core.words import Words, listed, quoted
from engine.errors import UserError
from engine.evidence import Fact
from storage.errors import DiskError, StorageError
from storage.records import Exam


@runtime_checkable
class Named(Protocol):
    """A detail that has a name in each language."""

    def name_in(self, _: Words) -> str: ...


@contextmanager
def option(name: str) -> Iterator[None]:
    """Notes on an error which option it lies in, for the terminal to name."""
    try:
        yield
    except UserError as error:
        error.add_note(name)
        raise


@contextmanager
def offering(*ways_out: Callable[[Words], Choice]) -> Iterator[None]:
    """Gives an error buttons that may put it right."""
    try:
        yield
    except UserError as error:
        error.details["ways_out"] = [*_ways_out(error), *ways_out]
        raise


def _ways_out(error: UserError) -> list[Callable[[Words], Choice]]:
    return cast("list[Callable[[Words], Choice]]", error.details.get("ways_out", []))


def error_line(_: Words, error: UserError) -> str:
    """Details called `text` or `name` are the user's own, and are quoted."""
    details = {
        key: quoted(value) if key in ("text", "name") else _worded(_, value)
        for key, value in error.details.items()
    }
    return _(error.message, **details)


def error_report(_: Words, error: Exception) -> Report:
    """For Discord, where a question has buttons, and the host's paths are nobody's business."""
    match error:
        case Question():
            return error.ask(_)
        case DiskError():
            line = _(
                "The bot can't write to its disk, so this was not saved. "
                "Tell whoever hosts it, and try again later."
            )
            return Report(_("Not saved"), (line,))
        case StorageError():
            line = _(
                "The bot can't read the stored data for this, so nothing was saved. Tell whoever hosts it."
            )
            return Report(_("Not saved"), (line,))
        case UserError():
            buttons = tuple(way_out(_) for way_out in _ways_out(error))
            return Report(_("That didn't work"), (error_line(_, error),), buttons=buttons)
    line = _("Please try again. `/me` shows which of your scores are saved.")
    return Report(_("Something went wrong"), (line,))


def _worded(_: Words, value: object) -> object:
    match value:
        case Exam():
            return exam_name(_, value)
        case Fact():
            return quoted(fact_name(_, value))
        case Named():
            return value.name_in(_)
        case tuple():
            return listed([str(_worded(_, one)) for one in value], MOST_CHOICES)
    return value

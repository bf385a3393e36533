"""A reply, in a form that Discord and the terminal can both show."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Generic, TypeVar

from bot.core.words import N_, Words
from engine.errors import UserError

T = TypeVar("T")
PAGE_SIZE = 8
MOST_CHOICES = 25
EXPIRED = N_("That button has expired. Please run the command again.")
LINK = "link"  # in place of a handler's key


@dataclass(frozen=True)
class Action:
    """What a press does: the key of the handler to run, and its options."""

    key: str | None  # None repeats the command being answered, with these options changed
    options: Mapping[str, object]
    in_place: bool = False  # the answer takes the place of the private message that was pressed
    respelling: tuple[str, str] | None = None  # a text to replace with another, in whichever option holds it


def run(key: str, /, **options: object) -> Action:
    """Answers in a new message."""
    return Action(key, options)


def instead(key: str, /, **options: object) -> Action:
    """Answers in place of the message that was pressed."""
    return Action(key, options, in_place=True)


def again(**changes: object) -> Action:
    """Repeats the command being answered."""
    return Action(None, changes, in_place=True)


def link(url: str) -> Action:
    """Opens a page. Only for the host's own addresses."""
    return Action(LINK, {"url": url})


@dataclass(frozen=True)
class Choice:
    """A button, or an option in a menu."""

    label: str
    action: Action
    primary: bool = False
    danger: bool = False


@dataclass(frozen=True)
class Menu:
    prompt: str
    choices: tuple[Choice, ...]
    verb: str = ""  # before its only choice, if that alone wouldn't say what it does

    @property
    def lone(self) -> Choice:
        """A menu with one item is shown as a button."""
        return replace(self.choices[0], label=f"{self.verb}{self.choices[0].label}")


@dataclass(frozen=True)
class Section:
    title: str
    lines: tuple[str, ...]


@dataclass(frozen=True)
class Chart:
    png: bytes
    description: str  # for screen readers


@dataclass(frozen=True)
class Report:
    """In reading order. Empty lines and sections are left out."""

    title: str
    lines: tuple[str, ...] = ()
    chart: Chart | None = None
    sections: tuple[Section, ...] = ()
    footer: str = ""
    menus: tuple[Menu, ...] = ()
    buttons: tuple[Choice, ...] = ()


class Question(UserError):
    """A request that could mean several things. Discord shows `ask`, and the terminal the message."""

    def __init__(self, ask: Callable[[Words], Report], message: str = "", /, **details: object) -> None:
        super().__init__(message, **details)
        self.ask, self.args = ask, (ask, message)  # so that it can be pickled


@dataclass(frozen=True)
class FormField:
    option: str
    label: str
    example: str
    required: bool = True
    long: bool = False  # a paragraph, for what is pasted
    value: str = ""  # already filled in


@dataclass(frozen=True)
class Form:
    """A box of fields that a button opens. Each field fills one of the handler's arguments."""

    title: str
    fields: tuple[FormField, ...]
    # A use-case that is given the button's options, and says what the fields start with.
    fill: Callable[..., Mapping[str, str]] | None = None


def confirm_deletion(_: Words, title: str, warning: str, label: str = "", **which: str) -> Report:
    """Going ahead repeats the command with `confirmed`, and with `which` to leave no doubt what is meant."""
    go_ahead = Choice(label or _("Delete it"), again(**which, confirmed=True), danger=True)
    return Report(title, (warning,), buttons=(go_ahead, cancel_button(_("Keep it"))))


def cancel_button(label: str) -> Choice:
    return Choice(label, instead("cancel"))


@dataclass(frozen=True)
class Page(Generic[T]):
    items: tuple[T, ...]
    number: int  # from 1
    last: int


def page_of(items: Sequence[T], number: int, size: int = PAGE_SIZE) -> Page[T]:
    """A number past either end gives the nearest page."""
    last = max(1, -(-len(items) // size))
    number = min(max(number, 1), last)
    return Page(tuple(items[(number - 1) * size : number * size]), number, last)


def page_buttons(_: Words, page: Page[Any]) -> tuple[Choice, ...]:
    earlier = [Choice(_("Previous"), again(page=page.number - 1))] if page.number > 1 else []
    later = [Choice(_("Next"), again(page=page.number + 1))] if page.number < page.last else []
    return (*earlier, *later)


def page_footer(_: Words, page: Page[Any]) -> str:
    return _("Page {number} of {last}", number=page.number, last=page.last) if page.last > 1 else ""

"""A reply, in a form that Discord and the terminal can both show."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from bot.app.paging import Page
from bot.present.words import Words


@dataclass(frozen=True)
class Action:
    """What a press does: the command to run, and its options."""

    command: str | None  # None repeats the command being answered, with these options changed
    options: Mapping[str, object]
    in_place: bool = False  # the answer takes the place of the private message that was pressed


def run(command: str, /, **options: object) -> Action:
    return Action(command, options)


def instead(command: str, /, **options: object) -> Action:
    return Action(command, options, in_place=True)


def again(**changes: object) -> Action:
    return Action(None, changes, in_place=True)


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
    menu: Menu | None = None
    buttons: tuple[Choice, ...] = ()


def cancel_button(label: str) -> Choice:
    return Choice(label, instead("cancel"))


def cancelled(_: Words) -> Report:
    return Report(_("Nothing was changed"))


def page_buttons(_: Words, page: Page[Any]) -> tuple[Choice, ...]:
    earlier = [Choice(_("Previous"), again(page=page.number - 1))] if page.number > 1 else []
    later = [Choice(_("Next"), again(page=page.number + 1))] if page.number < page.last else []
    return (*earlier, *later)


def page_footer(_: Words, page: Page[Any]) -> str:
    return _("Page {number} of {last}", number=page.number, last=page.last) if page.last > 1 else ""

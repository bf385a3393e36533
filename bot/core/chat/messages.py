"""A report as a Discord message."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from io import BytesIO

import discord

from bot.core.report import LINK, Action, Choice, Report
from bot.core.words import BOLD, CODE, MENTION, unstyled

COLOUR = 0x2563EB
CHART_NAME = "chart.png"
LONGEST_FIELD = 1024

_MARKUP = re.compile(r"[\\*_`|\[\]]|~(?=~)|(?<=~)~|<(?=[@#:/a-z])|:(?=\w+:)", re.IGNORECASE)
# Headings, quotes and lists start a line, and Discord reads the inside of bold text as lines too.
_BLOCK = re.compile(rf"((?:^|{BOLD})[ {BOLD}]*(?:[0-9]+(?=\. ))?)([>#-]|(?<=[0-9])\.(?= ))", re.MULTILINE)
_LIVE = re.compile(r"@|:(?=//)|(?<=discord)\.|<(?=[#t])", re.IGNORECASE)  # no backslash stops these
_MENTION = re.compile(f"{MENTION}([@#])\u200b?(&?[0-9]+){MENTION}")


@dataclass(frozen=True)
class Message:
    """The parts of a Discord message, ready to send or edit."""

    embeds: list[discord.Embed]
    files: list[discord.File]
    view: discord.ui.View


def markdown(text: str) -> str:
    """Everything is escaped, and only then is our own styling put in."""
    pieces = text.split(CODE)
    pieces[::2] = map(_escaped, pieces[::2])
    return _MENTION.sub(r"<\1\2>", "`".join(pieces).replace(BOLD, "**"))


def _escaped(text: str) -> str:
    return _LIVE.sub("\\g<0>\u200b", _BLOCK.sub(r"\1\\\2", _MARKUP.sub(r"\\\g<0>", text)))


def message(report: Report, issue: Callable[[Action], str]) -> Message:
    """An embed shows its picture last, so what follows the chart goes in a second one."""
    first = last = discord.Embed(
        title=markdown(report.title)[:256], description=_joined(report.lines), colour=COLOUR
    )
    sections = [section for section in report.sections if any(section.lines)]
    files = []
    if report.chart:
        files.append(
            discord.File(BytesIO(report.chart.png), CHART_NAME, description=report.chart.description)
        )
        first.set_image(url=f"attachment://{CHART_NAME}")
        last = discord.Embed(colour=COLOUR) if sections else first
    for section in sections:
        for index, text in enumerate(_field_texts(section.lines)):
            last.add_field(
                name="\u200b" if index else markdown(section.title)[:256], value=text, inline=False
            )
    if report.footer:
        last.set_footer(text=unstyled(report.footer))
    return Message([first] if last is first else [first, last], files, _view(report, issue))


def _joined(lines: Iterable[str]) -> str:
    return markdown("\n".join(filter(None, lines)))


def _field_texts(lines: Iterable[str]) -> list[str]:
    texts: list[str] = []
    for line in map(markdown, filter(None, lines)):
        if texts and len(texts[-1]) + len(line) < LONGEST_FIELD:
            texts[-1] += f"\n{line}"
        else:
            texts.append(line[:LONGEST_FIELD])
    return texts


def _view(report: Report, issue: Callable[[Action], str]) -> discord.ui.View:
    view = discord.ui.View(timeout=None)
    for place, menu in enumerate(menu for menu in report.menus if len(menu.choices) > 1):
        options = [
            discord.SelectOption(label=unstyled(choice.label)[:100], value=issue(choice.action))
            for choice in menu.choices
        ]
        view.add_item(discord.ui.Select(custom_id=f"menu {place}", placeholder=menu.prompt, options=options))
    lone = [menu.lone for menu in report.menus if len(menu.choices) == 1]
    for button in (*lone, *report.buttons):
        label = unstyled(button.label)[:80]
        if button.action.key == LINK:
            view.add_item(discord.ui.Button(label=label, url=str(button.action.options["url"])))
        else:
            view.add_item(
                discord.ui.Button(label=label, style=_style(button), custom_id=issue(button.action))
            )
    view.stop()  # presses are routed by their custom ids, so discord.py needn't keep the view
    return view


def _style(button: Choice) -> discord.ButtonStyle:
    if button.danger:
        return discord.ButtonStyle.danger
    return discord.ButtonStyle.primary if button.primary else discord.ButtonStyle.secondary

"""A report as a Discord message."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from io import BytesIO

import discord

from bot.core.report import LINK, MOST_CHOICES, Action, Chart, Choice, Report
from bot.core.words import BOLD, CODE, MENTION, bold, shortened, unstyled

COLOUR = 0x2563EB
CHART_NAME = "chart.png"
# Discord's limits.
LONGEST_TITLE, LONGEST_FIELD, LONGEST_DESCRIPTION, LONGEST_EMBEDS, LONGEST_TEXT = 256, 1024, 4096, 6000, 2000
MOST_FIELDS, ROWS, BUTTONS_A_ROW = 25, 5, 5
LINE_LENGTHS = (4000, 500, 250, 150, 100, 70, 50, 35, 20)  # tried in turn, until a report fits

_MARKUP = re.compile(r"[\\*_`|\[\]]|~(?=~)|(?<=~)~|<(?=[@#:/a-z])|:(?=\w+:)", re.IGNORECASE)
# Headings, quotes and lists start a line, and Discord reads the inside of bold text as lines too.
_BLOCK = re.compile(rf"((?:^|{BOLD})[ {BOLD}]*(?:[0-9]+(?=\. ))?)([>#-]|(?<=[0-9])\.(?= ))", re.MULTILINE)
_LIVE = re.compile(r"@|:(?=//)|(?<=discord)\.|<(?=[#t])", re.IGNORECASE)  # no backslash stops these
_MENTION = re.compile(f"{MENTION}([@#])\u200b?(&?[0-9]+){MENTION}")
# Most lines have nothing that those match, and this says so sooner.
_MAY_NEED_WORK = re.compile(rf"[\\*_`|\[\]~<>#@{CODE}{MENTION}-]|:(?! )|[0-9]\. |discord", re.IGNORECASE)


@dataclass(frozen=True)
class Message:
    """The parts of a Discord message, ready to send or edit."""

    embeds: list[discord.Embed]
    files: list[discord.File]
    view: discord.ui.View
    text: str | None = None


def markdown(text: str) -> str:
    """Everything is escaped, and only then is our own styling put in."""
    if not _MAY_NEED_WORK.search(text):
        return text.replace(BOLD, "**")
    pieces = text.split(CODE)
    pieces[::2] = map(_escaped, pieces[::2])
    return _MENTION.sub(r"<\1\2>", "`".join(pieces).replace(BOLD, "**"))


def _escaped(text: str) -> str:
    return _LIVE.sub("\\g<0>\u200b", _BLOCK.sub(r"\1\\\2", _MARKUP.sub(r"\\\g<0>", text)))


def message(report: Report, issue: Callable[[Action], str]) -> Message:
    """Every reply is fitted to Discord's limits here. Its longest lines are cut short first."""
    for longest in LINE_LENGTHS:
        if _fits(embeds := _embeds(report, longest)):
            break
    while not _fits(embeds) and embeds[-1].fields:
        embeds[-1].remove_field(-1)
    return Message(embeds, [_file(report.chart)] if report.chart else [], _view(report, issue))


def as_text(report: Report, issue: Callable[[Action], str]) -> Message:
    """With no chart or embed. The answer comes first, so it is the details that don't fit."""
    lines = [bold(report.title), *report.lines]
    for section in (section for section in report.sections if any(section.lines)):
        lines += [bold(section.title), *section.lines]
    text, *_rest = _packed(
        (_line(line, LINE_LENGTHS[1]) for line in [*lines, report.footer] if line), LONGEST_TEXT
    )
    return Message([], [], _view(report, issue), text)


def as_bare_text(report: Report, issue: Callable[[Action], str]) -> Message:
    return as_text(replace(report, menus=(), buttons=()), issue)


def _file(chart: Chart) -> discord.File:
    description = shortened(chart.description, LONGEST_FIELD)
    return discord.File(BytesIO(chart.png), CHART_NAME, description=description)


def _embeds(report: Report, longest: int) -> list[discord.Embed]:
    """An embed shows its picture last, so what follows the chart goes in a second one."""
    description = "\n".join(_line(line, longest) for line in report.lines if line)
    first = last = discord.Embed(
        title=_line(report.title, LONGEST_TITLE // 2), description=description, colour=COLOUR
    )
    sections = [section for section in report.sections if any(section.lines)]
    if report.chart:
        first.set_image(url=f"attachment://{CHART_NAME}")
        last = discord.Embed(colour=COLOUR) if sections else first
    for section in sections:
        name = _line(section.title, min(longest, LONGEST_TITLE // 2))
        lines = (_line(line, longest) for line in section.lines if line)
        for index, text in enumerate(_packed(lines, LONGEST_FIELD)):
            last.add_field(name="\u200b" if index else name, value=text, inline=False)
    if report.footer:
        last.set_footer(text=shortened(unstyled(report.footer), LONGEST_FIELD))
    return [first] if last is first else [first, last]


def _fits(embeds: list[discord.Embed]) -> bool:
    fields = embeds[-1].fields
    if len(fields) > MOST_FIELDS or any(len(field.value or "") > LONGEST_FIELD for field in fields):
        return False
    return len(embeds[0].description or "") <= LONGEST_DESCRIPTION and sum(map(len, embeds)) <= LONGEST_EMBEDS


def _line(text: str, longest: int) -> str:
    """Escaping at most doubles it. Styling that the cut leaves open is closed."""
    if len(text) > longest:
        text = shortened(text, longest)
        text = text.rpartition(MENTION)[0] + "…" if text.count(MENTION) % 2 else text
        text += "".join(mark for mark in (CODE, BOLD) if text.count(mark) % 2)
    return markdown(text)


def _packed(lines: Iterable[str], longest: int) -> list[str]:
    texts: list[str] = []
    for line in lines:
        if texts and len(texts[-1]) + len(line) < longest:
            texts[-1] += f"\n{line}"
        else:
            texts.append(line)
    return texts


def _view(report: Report, issue: Callable[[Action], str]) -> discord.ui.View:
    view = discord.ui.View(timeout=None)
    menus = [menu for menu in report.menus if len(menu.choices) > 1]
    for place, menu in enumerate(menus):
        options = [
            discord.SelectOption(label=unstyled(choice.label)[:100], value=issue(choice.action))
            for choice in menu.choices[:MOST_CHOICES]
        ]
        view.add_item(discord.ui.Select(custom_id=f"menu {place}", placeholder=menu.prompt, options=options))
    lone = [menu.lone for menu in report.menus if len(menu.choices) == 1]
    # They follow the report's own buttons where one of those is the next step.
    buttons = (
        (*report.buttons, *lone) if any(one.primary for one in report.buttons) else (*lone, *report.buttons)
    )
    for button in buttons[: BUTTONS_A_ROW * (ROWS - len(menus))]:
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

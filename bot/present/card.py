"""The reply to /me."""

from bot.app.card import Card
from bot.app.outlook import Outlook
from bot.app.viewing import Held
from bot.present.names import exam_name, expiry_note
from bot.present.outlook import grade_line, rank_text, top_text
from bot.present.report import Choice, Menu, Report, Section, page_buttons, page_footer, run
from bot.present.semester.summary import average_lines, semester_section
from bot.present.words import Words, dotted, number


def card(_: Words, result: Card) -> Report:
    if not result.page.items and not result.courses:
        return Report(_("My exams"), (_("Nothing here yet. After an exam, try `/submit 82`."),))
    sections = []
    for held in result.page.items:
        section = _exam_section(_, held, result.outlooks.get(held.exam.id))
        sections.append(
            Section(section.title, (*section.lines, expiry_note(_, result.expiring.get(held.exam.id))))
        )
    details = tuple(
        Choice(exam_name(_, held.exam), run("standing", exam=held.exam.id))
        for held in result.page.items
        if held.entry
    )
    return Report(
        _("My exams"),
        average_lines(_, result),
        sections=(semester_section(_, result), *sections),
        footer=page_footer(_, result.page),
        menu=Menu(_("See an exam's chart"), details),
        buttons=page_buttons(_, result.page),
    )


def _exam_section(_: Words, held: Held, outlook: Outlook | None) -> Section:
    if held.entry is None:
        return Section(
            exam_name(_, held.exam), (_("This exam's file can't be read. Tell whoever hosts the bot."),)
        )
    title = f"{exam_name(_, held.exam)} · {number(held.entry.score)}/{number(held.exam.paper.max_score)}"
    if outlook is None or outlook.standing is None:
        return Section(title, (_("The exam's maximum was lowered, so please submit again."),))
    count = _.plural("from {count} score", "from {count} scores", outlook.estimate.count)
    lines = (
        dotted([grade_line(_, outlook, with_others=False), "" if outlook.rank else count]),
        dotted([top_text(_, outlook.standing), rank_text(_, outlook)]),
    )
    return Section(title, lines)

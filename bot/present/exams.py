"""Replies to the organisers' /exam commands."""

from collections import defaultdict

from bot.app.exams import Edited, Listed
from bot.app.facts import Contradiction, KnownFacts, fact_key
from bot.app.paging import Page
from bot.present.names import exam_name, expiry_note, fact_name, scale_name
from bot.present.outlook import basis, cuts_section
from bot.present.report import (
    Choice,
    Menu,
    Report,
    Section,
    again,
    cancel_button,
    page_buttons,
    page_footer,
    run,
)
from bot.present.words import Words, bold, bulleted, dotted, mention, quoted
from engine.evidence import Model
from storage.records import Exam


def created(_: Words, exams: list[Exam]) -> Report:
    first, names = exams[0], ", ".join(exam_name(_, exam) for exam in exams)
    alike = defaultdict(list)
    for exam in exams:
        alike[settings(_, exam)].append(exam_name(_, exam))
    lines = (
        *(
            f"{bold(', '.join(group))}\n{shared}" if len(exams) > 1 else shared
            for shared, group in alike.items()
        ),
        _("Classmates can now `/submit` their scores in private."),
        ""
        if all(exam.paper.size for exam in exams)
        else _("For ranks and seats, give the class size with `/exam edit`."),
        _("When the mean is announced, add it with `/exam fact`."),
    )
    title = (
        _("{count} exams are open", count=len(exams)) if len(exams) > 1 else _("{exam} is open", exam=names)
    )
    board = run("board", exam=first.id if len(exams) == 1 else "")
    return Report(title, lines, buttons=(Choice(_("Post a live board here"), board, primary=True),))


def edited(_: Words, edit: Edited) -> Report:
    resubmit = _("The maximum is lower now, so anyone who has already submitted should submit again.")
    title = _("{exam} · settings", exam=exam_name(_, edit.exam))
    return Report(title, (settings(_, edit.exam), resubmit if edit.lowered else ""))


def settings(_: Words, exam: Exam) -> str:
    paper, expected, size = exam.paper, exam.expectation, exam.paper.size
    return dotted([
        _("Out of {maximum}", maximum=paper.max_score),
        _("up to {extra} extra credit", extra=paper.extra_credit) if paper.extra_credit else "",
        _.plural("{count} student", "{count} students", size) if size else _("class size unknown"),
        scale_name(_, exam.scale),
        _("expected mean {mean}", mean=expected.mean) if expected.mean is not None else "",
        _("give or take {sd}", sd=expected.mean_sd) if expected.mean_sd else "",
        _("earlier deviation {sd}", sd=expected.sd) if expected.sd else "",
        _("a fair sample") if exam.fair_sample else "",
        _("textbook model") if exam.model is Model.TEXTBOOK else "",
        _("needs the role {role}", role=mention("@&", exam.role)) if exam.role else "",
        _("tied to {channel}", channel=mention("#", exam.channel)) if exam.channel else "",
    ])  # fmt: skip


def overview(_: Words, page: Page[Listed]) -> Report:
    if not page.items:
        return Report(
            _("Exams"), (_("There are no exams yet. `/exam create` takes one name or a list of them."),)
        )
    sections = tuple(
        Section(
            exam_name(_, listed.exam),
            (_state(_, listed), settings(_, listed.exam), expiry_note(_, listed.expires)),
        )
        for listed in page.items
    )
    footer = dotted([page_footer(_, page), _("The newest few scores may be waiting.")])
    return Report(_("Exams"), sections=sections, footer=footer, buttons=page_buttons(_, page))


def _state(_: Words, listed: Listed) -> str:
    exam, count = listed.exam, listed.count
    return dotted([
        _("**Closed**") if exam.closed else _("**Open**"),
        _("its file can't be read") if count is None else _.plural("{count} score", "{count} scores", count),
        _.plural("{count} announced fact", "{count} announced facts", len(exam.facts)) if exam.facts else "",
        _("official list") if exam.has_official_list else "",
        _("live board") if exam.board else "",
    ])  # fmt: skip


def closed_or_reopened(_: Words, exam: Exam) -> Report:
    name = exam_name(_, exam)
    if not exam.closed:
        return Report(_("{exam} is open again", exam=name))
    return Report(
        _("{exam} is closed", exam=name),
        (_("It takes no more scores. Everyone can still see the cuts and withdraw their own score."),),
        buttons=(Choice(_("Reopen"), run("reopen", exam=exam.id)),),
    )


def confirm_deletion(_: Words, exam: Exam) -> Report:
    return Report(
        _("Delete {exam}?", exam=exam_name(_, exam)),
        (_("Every score in it is deleted too, for good. To only stop new scores, use `/exam close`."),),
        buttons=(
            Choice(_("Delete it"), again(exam=exam.id, confirmed=True), danger=True),
            cancel_button(_("Keep it")),
        ),
    )


def deleted(_: Words, exam: Exam) -> Report:
    return Report(_("{exam} and its scores are deleted", exam=exam_name(_, exam)))


def facts(_: Words, known: KnownFacts) -> Report:
    exam, title = known.exam, _("{exam} · facts", exam=exam_name(_, known.exam))
    if not exam.facts:
        hint = _("None yet. Add what was announced: `mean 52.3`, `grade 1 cut 75`, `5 got 90 or more`.")
        return Report(title, (hint,))
    unused = _("Of the facts, the textbook model uses only the mean and the standard deviation.")
    removals = tuple(
        Choice(fact_name(_, fact), again(exam=exam.id, fact="", remove=fact_key(fact))) for fact in exam.facts
    )
    return Report(
        title,
        (
            *bulleted(fact_name(_, fact) for fact in exam.facts),
            unused if exam.model is Model.TEXTBOOK else "",
        ),
        sections=(cuts_section(_, known.outlook),),
        footer=basis(_, known.outlook),
        menu=Menu(_("Remove a fact"), removals),
    )


def contradiction(_: Words, found: Contradiction, removing: str) -> Report:
    """`removing` holds the facts that earlier answers to this question have given up."""
    new, stored = (quoted(fact_name(_, fact)) for fact in (found.new, found.stored))
    give_up = again(exam=found.exam.id, remove=f"{removing}\n{fact_key(found.stored)}")
    return Report(
        _("Which is right?"),
        (_("{new} contradicts {stored}. Nothing has changed yet.", new=new, stored=stored),),
        buttons=(Choice(_("Use the new one"), give_up, primary=True), cancel_button(_("Keep the old one"))),
    )

"""An exam with the figures of one more announcement. Nothing here stores anything."""

import re
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from bot.core.facts import Figures, figure_of, read_figures, stated_paper
from bot.core.report import Choice, Question, Report, again, cancel_button
from bot.core.typed import POINTS, TypedScore, points_on, tidy
from bot.core.words import Words
from engine.errors import UserError
from engine.evidence import ExamSpec, Fact
from engine.facts import check_facts, could_hold
from engine.national import nationwide
from storage.records import Exam

MOST_FACTS = 25
MULTIPLE_CHOICE = re.compile(r"객관식|선택형|multiple[- ]choice|\bmcq?s?\b", re.IGNORECASE)


class Announcement(NamedTuple):
    exam: Exam  # with the figures added
    figures: Figures
    replaced: tuple[Fact, ...]  # the earlier ones that had to go


def announce(exam: Exam, text: str, about: str = "") -> Announcement:
    """`about` is `part` or `whole`, for an exam of which only the multiple choice is marked."""
    if exam.has_official_list:
        raise UserError("{exam} has an official list, which says all that a fact could.", exam=exam)
    text = f"mean {text}" if re.fullmatch(POINTS, tidy(text[:100])) else text
    if exam.whole_max and (about or _about(exam, text)) == "whole":
        spec = replace(exam.spec, max_score=exam.whole_max)
        figures = read_figures(text, spec)
        facts, gone = _added(spec, exam.whole_facts, figures.facts)
        national, outdated = _added(nationwide(spec), exam.national, figures.national)
        return Announcement(replace(exam, whole_facts=facts, national=national), figures, (*gone, *outdated))
    if exam.whole_max:
        text = MULTIPLE_CHOICE.sub("", text)  # the reader leaves out what is about a part of the paper
    figures = read_figures(text, exam.spec, partial(points_in, exam))
    facts, gone = _added(exam.spec, exam.facts, figures.facts)
    national, outdated = _added(nationwide(exam.spec), exam.national, figures.national)
    return Announcement(replace(exam, facts=facts, national=national), figures, (*gone, *outdated))


def _added(
    spec: ExamSpec, old: tuple[Fact, ...], new: tuple[Fact, ...]
) -> tuple[tuple[Fact, ...], list[Fact]]:
    """The new facts with those of the old that can stand beside them, and the rest of the old."""
    check_facts(spec, new)
    restated, facts, gone = set(map(figure_of, new)), list(new), []
    for fact in (fact for fact in old if new and fact not in new):
        if figure_of(fact) not in restated and could_hold(spec, [*facts, fact]):
            facts.append(fact)
        else:
            gone.append(fact)
    if len(facts) > MOST_FACTS:
        raise UserError("An exam holds at most {most} facts. Remove one first.", most=MOST_FACTS)
    return tuple(dict.fromkeys([*(fact for fact in old if fact not in gone), *new])), gone


def _about(exam: Exam, text: str) -> str:
    stated, _size = stated_paper(text)
    if stated == exam.whole_max:
        return "whole"
    if stated == exam.spec.max_score or MULTIPLE_CHOICE.search(text):
        return "part"
    raise Question(partial(_part_or_whole, exam=exam))


def _part_or_whole(_: Words, exam: Exam) -> Report:
    part = _("Multiple choice, out of {maximum}", maximum=exam.spec.max_score)
    whole = _("The whole paper, out of {maximum}", maximum=exam.whole_max)
    buttons = (
        Choice(part, again(exam=exam.id, about="part")),
        Choice(whole, again(exam=exam.id, about="whole")),
    )
    line = _("So far the scores are for the multiple choice alone. Nothing has changed yet.")
    return Report(_("What are these figures for?"), (line,), buttons=(*buttons, cancel_button(_("Cancel"))))


def points_in(exam: Exam, typed: TypedScore) -> float:
    """For a what-if or a fact, which can't settle the maximum and so must agree with it."""
    if is_unagreed(exam, typed):
        raise UserError(
            "{exam} is taken to be out of {maximum}, and this is out of {other}. Give it in points, "
            "or settle the maximum first with `/submit` or `/exam edit`.",
            exam=exam,
            maximum=exam.spec.max_score,
            other=typed.maximum,
        )
    return points_on(exam.spec, typed)


def is_unagreed(exam: Exam, typed: TypedScore) -> bool:
    """Whether a fraction names a maximum that nobody has confirmed for an exam that wasn't set up."""
    agreed = exam.agreed_maxima
    return agreed is not None and typed.maximum not in (None, exam.spec.max_score, *agreed)

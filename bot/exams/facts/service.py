"""What has been announced about an exam."""

from dataclasses import replace
from functools import partial

from bot.core.context import Context
from bot.core.facts import fact_name, parse_facts
from bot.core.report import Choice, Question, Report, again, cancel_button
from bot.core.words import Words, quoted
from bot.exams import choosing
from bot.exams.cuts.service import ExamSummary, class_summary, points_in
from engine.errors import UserError
from engine.evidence import Fact
from engine.facts import check_facts
from storage.records import Exam

MOST_FACTS = 25


def change_facts(context: Context, which: str, add: str = "", remove: str = "") -> ExamSummary:
    """`remove` holds `fact_key`s, a line each. With neither, this only lists the facts."""
    exam = context.use(choosing.choose_among(context, which))
    if add and exam.has_official_list:
        raise UserError("{exam} has an official list, which says all that a fact could.", exam=exam)
    kept = [fact for fact in exam.facts if fact_key(fact) not in remove.splitlines()]
    facts = tuple(
        dict.fromkeys([*kept, *(parse_facts(add, exam.spec, partial(points_in, exam)) if add else ())])
    )
    if len(facts) > MOST_FACTS:
        raise UserError("An exam holds at most {most} facts. Remove one first.", most=MOST_FACTS)
    if facts != exam.facts:
        try:
            check_facts(exam.spec, facts)
        except UserError as error:
            match error.details:
                case {"fact": Fact() as new, "other": Fact() as stored} if stored in kept:
                    raise Question(
                        partial(_which_is_right, exam=exam, new=new, stored=stored, remove=remove)
                    ) from error
            raise
        exam = context.change(replace(exam, facts=facts))
    return ExamSummary(exam, class_summary(context.server, exam))


def fact_key(fact: Fact) -> str:
    """Names a fact in a button."""
    return f"{fact.kind} {fact.value} {fact.grade or fact.people or fact.share or ''}"


def _which_is_right(_: Words, exam: Exam, new: Fact, stored: Fact, remove: str) -> Report:
    """`remove` holds the facts that earlier answers to this question have given up."""
    names = {"new": quoted(fact_name(_, new)), "stored": quoted(fact_name(_, stored))}
    give_up = again(exam=exam.id, remove=f"{remove}\n{fact_key(stored)}")
    return Report(
        _("Which is right?"),
        (_("{new} contradicts {stored}. Nothing has changed yet.", **names),),
        buttons=(Choice(_("Use the new one"), give_up, primary=True), cancel_button(_("Keep the old one"))),
    )

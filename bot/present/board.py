"""The public board, which holds group figures only, and its form."""

from dataclasses import dataclass

from bot.app.boards import BoardView
from bot.present.charts.standing import standing_chart
from bot.present.names import capital_grade_name, exam_name, fact_name
from bot.present.outlook import basis, cautions, cuts_section, mean_line
from bot.present.report import Choice, Report, Section, run
from bot.present.words import Words, points_in_range
from storage.records import Exam


@dataclass(frozen=True)
class Field:
    option: str
    label: str
    example: str
    required: bool


def board(_: Words, view: BoardView) -> Report:
    exam, outlook = view.exam, view.outlook
    facts = ", ".join(fact_name(_, fact) for fact in exam.facts)
    lines = (
        mean_line(_, outlook),
        _("Announced: {facts}", facts=facts) if facts and not exam.has_official_list else "",
        *cautions(_, outlook),
        _("This exam is closed.")
        if exam.closed
        else _("Use the button, not the chat box: only you see your reply."),
    )
    enter = (
        ()
        if exam.closed
        else (Choice(_("Enter my score"), run("submit", score=None, exam=exam.id), primary=True),)
    )
    return Report(
        _("{exam} · live grade cuts", exam=exam_name(_, exam)),
        lines,
        standing_chart(_, outlook),
        (cuts_section(_, outlook), _verdict_section(_, view)),
        basis(_, outlook),
        buttons=(*enter, Choice(_("Where do I stand?"), run("standing", exam=exam.id))),
    )


def _verdict_section(_: Words, view: BoardView) -> Section:
    lines = [
        _(
            "{grade}: official **{official}**, estimated {estimated}",
            grade=capital_grade_name(_, verdict.grade),
            official=verdict.official,
            estimated=points_in_range(verdict.estimated, view.exam.paper.max_score),
        )
        for verdict in view.verdicts
    ]
    if lines:
        held = sum(verdict.held for verdict in view.verdicts)
        lines.append(_("Within the range: {held} of {count}.", held=held, count=len(view.verdicts)))
    return Section(_("How the estimate did"), tuple(lines))


def posted(_: Words, exam: Exam) -> Report:
    title = _("The board for {exam} is up", exam=exam_name(_, exam))
    return Report(
        title, (_("It updates itself as scores and facts come in. Pin it so that everyone finds it."),)
    )


def score_form(_: Words) -> tuple[str, tuple[Field, ...]]:
    return _("Your score, in private"), (
        Field("score", _("Score"), _("82, 82.5 or 41/50"), required=True),
        Field(
            "rank", _("Rank on your report card, if you have it"), _("52, 52(2) or 52(2)/227"), required=False
        ),
    )


def maximum_form(_: Words) -> tuple[str, tuple[Field, ...]]:
    return _("What is the exam out of?"), (Field("out_of", _("Full marks"), "150", required=True),)


FORMS = {"score": score_form, "out_of": maximum_form}  # by the option that a button leaves open

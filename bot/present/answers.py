"""Replies to /submit and /gradecut, and to their buttons."""

from dataclasses import replace

from bot.app.outlook import Outlook
from bot.app.submitting import OTHER_THAN, ReallyZero, Replacing, Saved
from bot.app.viewing import Answer, Trend
from bot.present.charts.standing import standing_chart
from bot.present.charts.trend import trend_chart
from bot.present.exams import settings
from bot.present.explanation import maths_sections, seats_section
from bot.present.names import capital_grade_name, exam_name
from bot.present.outlook import basis, cuts_section, outlook_report
from bot.present.report import Choice, Report, again, cancel_button, instead, run
from bot.present.words import Words, points, points_in_range


def saved(_: Words, receipt: Saved, answer: Answer) -> Report:
    report = own_standing(_, answer)
    title = _("{exam} · {score} saved", exam=exam_name(_, answer.exam), score=_score(answer))
    opened = _(
        "No exam was set up, so I opened one: out of {maximum}, 9 grades, class size unknown. "
        "An organiser can change that with `/exam edit`.",
        maximum=answer.exam.paper.max_score,
    )
    assumed = "" if answer.exam.name else settings(_, answer.exam)  # nobody may have checked them
    return replace(report, title=title, lines=(*report.lines, opened if receipt.opened else assumed))


def saved_without_estimate(_: Words, receipt: Saved) -> Report:
    title = _("{exam} · score saved", exam=exam_name(_, receipt.exam))
    return Report(title, (_("The estimate can't be shown just now. Try `/me` in a moment."),))


def own_standing(_: Words, answer: Answer) -> Report:
    exam, outlook = answer.exam, answer.outlook
    title = _("{exam} · your {score}", exam=exam_name(_, exam), score=_score(answer))
    chart = standing_chart(_, outlook, _("You {score}", score=_score(answer)))
    report = outlook_report(_, title, outlook, chart)
    buttons = (
        Choice(_("Show the maths"), run("maths", exam=exam.id, own=True)),
        Choice(_("Withdraw"), instead("withdraw", exam=exam.id)),
    )
    return replace(report, lines=(*report.lines, _rank_source(_, outlook)), buttons=buttons)


def _rank_source(_: Words, outlook: Outlook) -> str:
    if outlook.unlisted:
        return _("Nobody on the official list has this score. If yours was marked differently, submit that.")
    if outlook.is_exact and not outlook.rank:
        return _("To protect the official list, exact ranks stop after two changes of score.")
    return _("The rank is from your slip.") if outlook.rank and not outlook.is_exact else ""


def cuts(_: Words, answer: Answer) -> Report:
    exam, outlook, name = answer.exam, answer.outlook, exam_name(_, answer.exam)
    if outlook.standing:
        title = _("{exam} · what if {score}? (not saved)", exam=name, score=_score(answer))
        marker = _("If {score}", score=_score(answer))
    else:
        title, marker = _("{exam} · grade cuts", exam=name), ""
    buttons = [Choice(_("Show the maths"), run("maths", exam=exam.id))]
    if not exam.paper.scale.is_absolute:
        buttons.append(Choice(_("Seats"), run("seats", exam=exam.id)))
        buttons.append(Choice(_("How the cuts moved"), run("trend", exam=exam.id)))
    report = outlook_report(_, title, outlook, standing_chart(_, outlook, marker), own=False)
    return replace(report, buttons=tuple(buttons))


def maths(_: Words, answer: Answer) -> Report:
    title = _("{exam} · the maths", exam=exam_name(_, answer.exam))
    return Report(title, sections=maths_sections(_, answer.outlook), footer=basis(_, answer.outlook))


def seats(_: Words, answer: Answer) -> Report:
    title = _("{exam} · seats", exam=exam_name(_, answer.exam))
    sections = (seats_section(_, answer.outlook), cuts_section(_, answer.outlook))
    return Report(title, sections=sections, footer=basis(_, answer.outlook))


def trend(_: Words, result: Trend) -> Report:
    title, top = _("{exam} · how the cuts moved", exam=exam_name(_, result.exam)), result.exam.paper.max_score
    if len(result.shown) < 2:
        return Report(title, (_("The cuts haven't moved yet. New scores and facts will move them."),))
    first, last = result.shown[0], result.shown[-1]
    moves = tuple(
        f"{capital_grade_name(_, now.grade)}: {points(then.score.estimate, top)} → "
        + points_in_range(now.score, top)
        for then, now in zip(first.cuts, last.cuts, strict=True)
        if then.score and now.score
    )
    span = _("From {first} scores to {last}:", first=first.count, last=last.count)
    return Report(title, (span, *moves), trend_chart(_, result.shown))


def question(_: Words, asked: ReallyZero | Replacing) -> Report:
    if isinstance(asked, ReallyZero):
        target = {"exam": asked.exam.id} if asked.exam else {}
        return Report(
            _("Absent, or really zero?"),
            (_("If you were absent, a zero would pull the estimate down. Nothing is saved yet."),),
            buttons=(
                Choice(_("I really scored 0"), again(zero=True, **target), primary=True),
                cancel_button(_("I was absent")),
            ),
        )
    exam, old, new = asked.exam, asked.old.score, asked.new.score
    return Report(
        _("A correction, or another exam?"),
        (
            _(
                "You already gave **{old}** for {exam}. Nothing has changed yet.",
                old=old,
                exam=exam_name(_, exam),
            ),
        ),
        buttons=(
            Choice(_("Correct it to {new}", new=new), again(exam=exam.id, correction=True), primary=True),
            Choice(_("It's another exam"), again(exam=OTHER_THAN + exam.id, out_of="")),
            cancel_button(_("Keep {old}", old=old)),
        ),
    )


def _score(answer: Answer) -> float:
    assert answer.outlook.standing
    return float(answer.outlook.standing.score)

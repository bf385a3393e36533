"""Replies about an exam: the standing, the chart, the cuts, and what they rest on."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from bot.core.names import capital_grade_name, exam_name, grade_name, place_name
from bot.core.report import Chart, Choice, Menu, Report, Section, instead, run
from bot.core.words import Words, bold, chance, dotted, number, percent, points, points_in_range
from bot.exams.cuts.charts import standing_chart, trend_chart
from bot.exams.cuts.explanation import explanation, maths_sections, seats_section
from bot.exams.cuts.service import ExamSummary, Summary, Trend
from engine.results import Standing

WORTH_MENTIONING = 0.03  # a grade's probability
NEAR_THE_BOTTOM = 85  # top percent


def own_standing(_: Words, answer: ExamSummary) -> Report:
    exam, summary = answer.exam, answer.summary
    title = _("{exam} · your {score}", exam=exam_name(_, exam), score=score_of(answer))
    chart = standing_chart(_, summary, _("You {score}", score=score_of(answer)))
    report = summary_report(_, title, summary, chart)
    buttons = (
        Choice(_("Show the maths"), run("maths", exam=exam.id, own=True)),
        Choice(_("Withdraw"), instead("withdraw", exam=exam.id)),
    )
    labels = exam.spec.scale.labels if answer.lacks_last_grade else ()
    grades = (
        Choice(capital_grade_name(_, one), instead("last_grade", exam=exam.id, grade=one)) for one in labels
    )
    menu = Menu(_("Your grade in this subject last term? (optional)"), tuple(grades))
    return replace(report, lines=(*report.lines, _rank_source(_, summary)), menu=menu, buttons=buttons)


def _rank_source(_: Words, summary: Summary) -> str:
    if summary.unlisted:
        return _("Nobody on the official list has this score. If yours was marked differently, submit that.")
    if summary.is_exact and not summary.rank:
        return _("To protect the official list, exact ranks stop after two changes of score.")
    return _("The rank is from your slip.") if summary.rank and not summary.is_exact else ""


def cuts(_: Words, answer: ExamSummary) -> Report:
    exam, summary, name = answer.exam, answer.summary, exam_name(_, answer.exam)
    if summary.standing:
        title = _("{exam} · what if {score}? (not saved)", exam=name, score=score_of(answer))
        marker = _("If {score}", score=score_of(answer))
    else:
        title, marker = _("{exam} · grade cuts", exam=name), ""
    buttons = [Choice(_("Show the maths"), run("maths", exam=exam.id))]
    if not exam.spec.scale.is_absolute:
        buttons.append(Choice(_("Seats"), run("seats", exam=exam.id)))
        buttons.append(Choice(_("How the cuts moved"), run("trend", exam=exam.id)))
    report = summary_report(_, title, summary, standing_chart(_, summary, marker), own=False)
    return replace(report, buttons=tuple(buttons))


def maths(_: Words, answer: ExamSummary) -> Report:
    title = _("{exam} · the maths", exam=exam_name(_, answer.exam))
    return Report(title, sections=maths_sections(_, answer.summary), footer=basis(_, answer.summary))


def seats(_: Words, answer: ExamSummary) -> Report:
    title = _("{exam} · seats", exam=exam_name(_, answer.exam))
    sections = (seats_section(_, answer.summary), cuts_section(_, answer.summary))
    return Report(title, sections=sections, footer=basis(_, answer.summary))


def trend(_: Words, result: Trend) -> Report:
    title, top = _("{exam} · how the cuts moved", exam=exam_name(_, result.exam)), result.exam.spec.max_score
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


def score_of(answer: ExamSummary) -> float:
    assert answer.summary.standing
    return float(answer.summary.standing.score)


def summary_report(
    _: Words, title: str, summary: Summary, chart: Chart | None, *, own: bool = True
) -> Report:
    """`own` is False for a what-if, which needs no comfort."""
    lines = standing_lines(_, summary) if summary.standing else (mean_line(_, summary),)
    if own and summary.standing and summary.standing.top_percent.estimate >= NEAR_THE_BOTTOM:
        lines += (_("A hard one. It is a single exam, and the next one starts fresh."),)
    lines += cautions(_, summary)
    sections = (cuts_section(_, summary), explanation(_, summary))
    return Report(title, lines, chart, sections, basis(_, summary))


def standing_lines(_: Words, summary: Summary) -> tuple[str, ...]:
    """Short lines, which a phone doesn't break in the middle of a figure."""
    assert summary.standing
    grades, place = grade_line(_, summary), rank_text(_, summary)
    return grades, top_text(_, summary.standing), place[:1].upper() + place[1:], _gap_line(_, summary)


def grade_line(_: Words, summary: Summary, *, with_others: bool = True) -> str:
    assert summary.standing and summary.grade
    grades, best = summary.standing.grades, summary.grade
    if summary.rank or summary.is_exact or summary.evidence.spec.scale.is_absolute:
        return bold(capital_grade_name(_, best))
    runners_up = [grade for grade in sorted(grades, key=grades.__getitem__, reverse=True) if grade != best][
        :3
    ]
    line = _("**Most likely {grade}** ({chance})", grade=grade_name(_, best), chance=chance(grades[best]))
    if (
        runners_up and grades[runners_up[0]] > grades[best]
    ):  # the cuts give one, and the other is a shade likelier
        close, *runners_up = runners_up
        line = _(
            "**Most likely {grade}** ({chance}) or {other} ({other_chance})",
            grade=grade_name(_, best),
            chance=chance(grades[best]),
            other=grade_name(_, close),
            other_chance=chance(grades[close]),
        )
    others = dotted(
        f"{grade_name(_, grade)}: {chance(probability)}".replace(" ", "\u00a0")
        for grade, probability in grades.items()
        if grade in runners_up and probability >= WORTH_MENTIONING
    )
    return f"{line}\n{others}" if others and with_others else line


def top_text(_: Words, standing: Standing) -> str:
    top = standing.top_percent
    low, high = percent(top.low), percent(top.high)
    if low == high:
        return _("Top {top}%", top=number(top.estimate, 1) if top.low == top.high else low)
    return _("Top {top}%, probably between {low}% and {high}%", top=percent(top.estimate), low=low, high=high)


def rank_text(_: Words, summary: Summary) -> str:
    if known := summary.rank:
        place = _("{place} of {size}", place=place_name(_, known.place), size=known.size)
        return _("{place}, one of {ties} tied", place=place, ties=known.ties) if known.ties > 1 else place
    rank = summary.standing and summary.standing.rank
    if not rank:
        return ""
    place = _("about {place} of {size}", place=place_name(_, rank.estimate), size=summary.class_size)
    low, high = int(rank.low + 0.5), int(rank.high + 0.5)
    return place if low == high else f"{place} ({low}–{high})"


def _gap_line(_: Words, summary: Summary) -> str:
    if not (gap := summary.gap):
        return ""
    spec, grade = summary.evidence.spec, grade_name(_, gap.grade)
    certain = summary.is_exact or spec.scale.is_absolute
    short = number(gap.points, 2) if certain else points(gap.points, spec.max_score)
    if short == "0":
        return _("Just below the {grade} cut", grade=grade)
    count = 1 if short == "1" else 2
    return _.plural(
        "{short} point below the {grade} cut",
        "{short} points below the {grade} cut",
        count,
        short=short,
        grade=grade,
    )


def mean_line(_: Words, summary: Summary) -> str:
    return _(
        "Class mean {mean}",
        mean=points_in_range(summary.estimate.mean, summary.evidence.spec.max_score, finer=1),
    )


def cautions(_: Words, summary: Summary) -> tuple[str, ...]:
    """Lines for an estimate that rests on little, or on more scores than students."""
    size, count = summary.evidence.spec.size, summary.estimate.count
    lines = []
    if summary.estimate.update.conflict:
        lines.append(
            _(
                "**The scores and the announced figures don't agree.** The scores may be partial marks, "
                "or a figure may be wrong, so the ranges allow for both."
            )
        )
    if summary.rests_on_little and not summary.rank:
        lines.append(
            _("Little is known yet, so take this as a rough guess. It sharpens as classmates submit.")
        )
    if size and count > size:
        lines.append(
            _("There are more scores than the class size of {size}, so a larger class is assumed.", size=size)
        )
    return tuple(lines)


def cuts_section(_: Words, summary: Summary) -> Section:
    spec = summary.evidence.spec
    # A grade with no seats is certainly empty. One with seats is empty only if a tie pushes everyone out.
    seats: Sequence[int] = (
        [0, *(grade.seats for grade in summary.seats)] if summary.seats else range(len(spec.scale.labels))
    )
    lines = []
    for cut, (before, up_to) in zip(summary.estimate.cuts, pairwise(seats), strict=True):
        if cut.score:
            shown = points_in_range(cut.score, spec.max_score, summary.extra_digits(cut.score.estimate))
        else:
            shown = _("nobody") if summary.is_exact or before == up_to else _("probably nobody")
        lines.append(f"{capital_grade_name(_, cut.grade)}: {shown}")
    if summary.is_exact or spec.scale.is_absolute:
        return Section(_("Grade cuts"), tuple(lines))
    return Section(_("Estimated cuts (90% range)"), tuple(lines))


def basis(_: Words, summary: Summary) -> str:
    """The snapshot's count and never a live one."""
    poll = summary.evidence.poll
    count = len(poll.scores)
    if summary.is_exact:
        official = _("From the official list of {count} scores.", count=count)
        return official if poll.blur else _("Exact: all {count} scores are known.", count=count)
    if summary.own_added:
        rests = _.plural(
            "Based on your score and {count} other.", "Based on your score and {count} others.", count
        )
        rests = rests if count else _("Based on your score alone so far.")
    else:
        rests = _.plural("Based on {count} score.", "Based on {count} scores.", count)
    waiting = (
        _("Scores join in blurred batches of five, so the newest few may be waiting.") if poll.blur else ""
    )
    return " ".join(filter(None, (rests, waiting, _("An estimate for this class only."))))

"""The answer to "what do I need?": the scores, the parts so far, the assumptions, and the buttons."""

from dataclasses import replace

from bot.core.grading import scale_label
from bot.core.names import capital_grade_name, count_text, grade_name, size_text
from bot.core.report import Action, Chart, Choice, Menu, Report, Section, instead
from bot.core.words import N_, Words, bold, bulleted, chance, dotted, number, points_in_range
from bot.exams.cuts.lines import WORTH_MENTIONING
from bot.semester.need.chart import chance_chart
from bot.semester.need.plan import Outcome, Plan, PlanPart
from bot.semester.need.service import CoursePlan
from engine.results import Range
from engine.semester.needs import Need, Verdict
from storage.records import Course

_LIKE_ITS_MODEL = {
    "harder": N_("{part} is harder than {model}: class mean {mean}"),
    "similar": N_("{part} is about as hard as {model}: class mean {mean}"),
    "easier": N_("{part} is easier than {model}: class mean {mean}"),
}


_LIKE_MOST_EXAMS = {
    "harder": N_("{part} is harder than most exams: class mean {mean}"),
    "similar": N_("{part} is a middling exam: class mean {mean}"),
    "easier": N_("{part} is easier than most exams: class mean {mean}"),
}


_DIFFICULTIES = {
    "harder": N_("If it's harder"),
    "similar": N_("If it's similar"),
    "easier": N_("If it's easier"),
}


def need(_: Words, planned: CoursePlan) -> Report:
    plan, course = planned.plan, planned.linked.course
    title = (
        _("{course} · what you need", course=course.name)
        if plan.left
        else _("{course} · semester grade", course=course.name)
    )
    report = plan_report(_, title, plan, planned.linked.scale, chance_chart(_, plan))
    parts, assumed = report.sections
    sections = (
        replace(parts, lines=(*parts.lines, *_how_to_add(_, planned))),
        replace(assumed, lines=(*assumed.lines, _how_to_change(_, planned))),
    )
    waiting = _("The newest few scores may be waiting.") if plan.means and planned.linked.exams else ""
    footer = f"{report.footer} {waiting}".strip()
    return replace(
        report, sections=sections, footer=footer, menus=(_grades(_, planned),), buttons=_buttons(_, planned)
    )


def marks_deleted(_: Words, course: Course) -> Report:
    kept = _("Scores that you gave with `/submit` stay. `/withdraw` deletes those.")
    return Report(_("{course} · your own marks are deleted", course=course.name), (kept,))


def _how_to_add(_: Words, planned: CoursePlan) -> list[str]:
    pairs = zip(planned.linked.links, planned.plan.pieces, strict=True)
    missing = [link for link, piece in pairs if piece.score is None]
    if len(missing) == 1 and missing[0].is_exam and not missing[0].exam:
        return []  # the usual case: only the final is to come
    lines = []
    still_open = [link for link in missing if link.exam and not link.exam.closed]
    if still_open:
        lines.append(_("Already sat an exam? `/submit` its score."))
    if unpolled := [link.part.name for link in missing if link not in still_open]:
        lines.append(_("Know a mark? Put it in the `marks` option, like: {part} 18/20", part=unpolled[-1]))
    return lines


def _how_to_change(_: Words, planned: CoursePlan) -> str:
    plan = planned.plan
    guessed = [piece for piece in plan.pieces if not piece.part.posterior and piece.part.given_mean is None]
    if not plan.means or not guessed:
        return ""
    return _("Know better? Put it in the `means` option, like: {part} 70%", part=guessed[0].name)


def _asked_again(planned: CoursePlan, **changes: str) -> Action:
    """Without the marks, which are saved by now: an old button must not bring deleted ones back."""
    asked = planned.options
    options = {
        "course": planned.linked.course.id,
        "grade": planned.plan.target or "",
        "score": asked.what_if,
        "difficulty": asked.difficulty,
        "means": asked.means,
    }
    return instead("need", **options | changes)


def _grades(_: Words, planned: CoursePlan) -> Menu:
    plan = planned.plan
    others = [need.grade for need in plan.having(Verdict.WITHIN_REACH) if need is not plan.aim]
    choices = [Choice(capital_grade_name(_, grade), _asked_again(planned, grade=grade)) for grade in others]
    if plan.aim:
        choices.append(Choice(_("Every grade"), _asked_again(planned, grade="")))
    return Menu(_("Aim for a grade"), tuple(choices))


def _buttons(_: Words, planned: CoursePlan) -> tuple[Choice, ...]:
    buttons = [
        Choice(_(label), _asked_again(planned, difficulty=difficulty))
        for difficulty, label in _DIFFICULTIES.items()
        if planned.plan.difficulty_matters and difficulty != planned.plan.difficulty
    ]
    if planned.has_marks:
        buttons.append(Choice(_("Delete my marks"), instead("unmark", course=planned.linked.course.id)))
    return tuple(buttons)


def plan_report(_: Words, title: str, plan: Plan, scale: str, chart: Chart | None) -> Report:
    rough = _("Little is known yet, so take this as a rough guess. It sharpens as classmates submit.")
    lines = (*_need_lines(_, plan), *_outcome_lines(_, plan), rough if plan.rests_on_little else "")
    sections = (parts_section(_, plan), Section(_("What I assumed"), bulleted(_assumptions(_, plan))))
    return Report(title, lines, chart, sections, _basis(_, plan, scale))


def remaining_line(_: Words, plan: Plan) -> str:
    assert plan.left
    names, maximum = ", ".join(piece.name for piece in plan.remaining), plan.left.out_of
    if len(plan.remaining) == 1:
        return _("On {part}, out of {maximum}:", part=names, maximum=maximum)
    if plan.left.in_percent:
        return _("On average over {parts}, in percent:", parts=names)
    return _("On average over {parts}, out of {maximum}:", parts=names, maximum=maximum)


def likely_grade(_: Words, outcome: Outcome, *, with_others: bool = True) -> str:
    grades, best = outcome.grades, outcome.likeliest
    runners_up = sorted(grades, key=grades.__getitem__, reverse=True)[1:3] if with_others else []
    others = (
        f"{grade_name(_, grade)}: {chance(probability)}"
        for grade, probability in grades.items()
        if grade in runners_up and probability >= WORTH_MENTIONING
    )
    likeliest = _(
        "**Most likely {grade}** ({chance})", grade=grade_name(_, best), chance=chance(grades[best])
    )
    return dotted([likeliest, *others])


def parts_section(_: Words, plan: Plan) -> Section:
    title = _("So far: {earned} of {weight} points", earned=plan.earned, weight=plan.weight)
    lines = [_part_line(_, piece, on_curve=not plan.grading.scale.is_absolute) for piece in plan.pieces]
    if plan.weight < 100:
        lines.append(_("The weights total {total}, so the rest counts as 0.", total=plan.weight))
    return Section(title, tuple(lines))


def _need_lines(_: Words, plan: Plan) -> list[str]:
    if not plan.left:
        return []
    # The last grade takes nothing, so whoever asks for it is shown them all.
    aim, within_reach = None if plan.aim is plan.needs[-1] else plan.aim, plan.having(Verdict.WITHIN_REACH)
    safe, beyond = plan.having(Verdict.SAFE)[:1], plan.having(Verdict.OUT_OF_REACH)[-1:]
    before: list[Need]
    if aim is None:
        is_news = not within_reach or safe[0] is not plan.needs[-1]
        before, shown, after = [], within_reach, [*(safe if is_news else []), *beyond]
    elif aim.verdict is Verdict.WITHIN_REACH:
        before, shown, after = [], [aim], []
    elif aim.verdict is Verdict.SAFE:
        before, shown, after = [aim], within_reach[-1:], []
    else:
        before, shown, after = [aim], within_reach[:1], [] if within_reach else safe
    return [
        *(_settled_line(_, plan, need, is_aim=True) for need in before),
        remaining_line(_, plan) if shown else "",
        *(_score_line(_, need) for need in shown),
        *(_settled_line(_, plan, need, is_aim=False) for need in after),
    ]


def _score_line(_: Words, need: Need) -> str:
    grade = capital_grade_name(_, need.grade)
    if need.chances is None:
        return _("{grade}: **{score}** or more", grade=grade, score=need.even)
    values = {"grade": grade, "even": need.even, "sure": need.sure, "best": chance(need.chances[-1])}
    if need.even is None:
        return _("{grade}: a long shot, {best} with full marks", **values)
    if need.sure is None:
        return _("{grade}: **{even}** for an even chance, {best} with full marks", **values)
    if need.sure == 0:
        return _("{grade}: very likely, whatever you score", **values)
    if need.even == 0:
        return _("{grade}: likely anyway, **{sure}** for a 90% chance", **values)
    return _("{grade}: **{even}** for an even chance, **{sure}** for 90%", **values)


def _settled_line(_: Words, plan: Plan, need: Need, *, is_aim: bool) -> str:
    grade, odds = capital_grade_name(_, need.grade), need.chances
    if need.verdict is Verdict.SAFE:
        if need is plan.needs[-1]:  # it may be a fail, which nobody would call safe
            return _(
                "A hard semester, heading for {grade}. The next one starts fresh.",
                grade=grade_name(_, need.grade),
            )
        if odds is None:
            return _("**{grade} is already safe**, whatever you score.", grade=grade)
        return _("**{grade} is already safe**: {chance} even with a 0.", grade=grade, chance=chance(odds[0]))
    if not is_aim:
        return _("{grade} is out of reach this time.", grade=grade)
    assert plan.left
    full_marks = (
        _("Full marks would bring your total to {total}.", total=plan.best_total)
        if odds is None
        else _("Even with full marks the chance is {chance}.", chance=chance(odds[-1]))
    )
    kindly = _("**{grade} is out of reach this time**, but it is only one semester.", grade=grade)
    return f"{kindly} {full_marks}"


def _outcome_lines(_: Words, plan: Plan) -> list[str]:
    if not (outcome := plan.outcome):
        return []
    is_exact = plan.grading.scale.is_absolute
    grade = bold(capital_grade_name(_, outcome.likeliest)) if is_exact else likely_grade(_, outcome)
    if outcome.total is None:
        return [_("At your pace so far: {grade}", grade=likely_grade(_, outcome, with_others=False))]
    if plan.left:
        return [
            _("With {score}, your total would be {total}:", score=plan.what_if, total=outcome.total),
            grade,
        ]
    lines = [_("Every part is in. Your total is **{total}**.", total=outcome.total), grade]
    if plan.target and not is_exact:
        target = capital_grade_name(_, plan.target)
        lines.append(_("{grade} or better: {chance}", grade=target, chance=chance(plan.target_chance)))
    return lines


def _part_line(_: Words, piece: PlanPart, *, on_curve: bool) -> str:
    part = piece.part
    if score := piece.score:
        own = (
            f"{number(score.points)}/{number(score.out_of or part.max_score)} → {bold(number(piece.earned))}"
        )
    elif piece.outdated:
        own = _("the maximum has changed, so please give your score again")
    else:
        own = _("no score yet")
    count = count_text(_, piece.count)
    return dotted([
        f"{piece.name} ({number(part.weight)}%): {own}",
        _("your own mark, saved") if piece.mark else "",
        count if on_curve and piece.count else "",
        _("its file can't be read") if piece.unreadable else "",
    ])  # fmt: skip


def _assumptions(_: Words, plan: Plan) -> list[str]:
    if plan.grading.scale.is_absolute:
        return []
    means = zip(plan.pieces, plan.means, strict=True)
    lines = [_assumed_class(_, plan, piece, mean) for piece, mean in means if not piece.part.posterior]
    together = _("Those who do well in one part tend to do well in the others.")
    return [*lines, together if len(plan.pieces) > 1 else ""]


def _assumed_class(_: Words, plan: Plan, piece: PlanPart, mean: Range) -> str:
    part, model = piece.part, plan.model_exam
    values = {"part": piece.name, "mean": points_in_range(mean, part.max_score)}
    if part.given_mean is not None:
        return _("{part} goes as expected: class mean {mean}", **values)
    if part.top is not None:
        return _("{part} fits your rank: class mean {mean}", **values)
    if not part.is_exam:
        return _("{part} is marked high, as coursework is: class mean {mean}", **values)
    difficulty = plan.difficulty if part.share is None else "similar"
    if model:
        return _(_LIKE_ITS_MODEL[difficulty], model=model.name, **values)
    return _(_LIKE_MOST_EXAMS[difficulty], **values)


def _basis(_: Words, plan: Plan, scale: str) -> str:
    if plan.grading.whole:
        return dotted(
            [scale_label(_, scale), _("The total is rounded to a whole number, so 89.5 counts as 90.")]
        )
    if plan.grading.scale.is_absolute:
        return dotted([scale_label(_, scale), _("The total is rounded to two decimals.")])
    size = size_text(_, plan.size)
    return dotted([scale_label(_, scale), size, _("An estimate for this class only.")])

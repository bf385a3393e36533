"""The top of a reply: the score that each grade takes, and where the student is heading."""

from bot.core.names import capital_grade_name, grade_name
from bot.core.words import Words, bold, chance, dotted, points, points_in_range
from bot.exams.cuts.lines import WORTH_MENTIONING, small_class_note
from bot.semester.need.plan import ACHIEVEMENT, Outcome, Plan
from engine.semester.needs import Need, Verdict, exact_needs
from engine.semester.totals import exact


def answer_lines(_: Words, plan: Plan) -> tuple[str, ...]:
    return (
        *_need_lines(_, plan),
        *_outcome_lines(_, plan),
        _achievement_line(_, plan) if plan.grading.scale.has_achievement else "",
        small_class_note(_, plan.grading.scale, plan.size),
        _mean_question(_, plan),
    )


def remaining_line(_: Words, plan: Plan) -> str:
    assert plan.left
    names, maximum = ", ".join(piece.name for piece in plan.remaining), plan.left.out_of
    if len(plan.remaining) == 1 and plan.remaining[0].part.series:
        return _("On each that is left of {part}, out of {maximum}:", part=names, maximum=maximum)
    if len(plan.remaining) == 1:
        return _("On {part}, out of {maximum}:", part=names, maximum=maximum)
    if plan.left.in_percent:
        return _("On average over {parts}, in percent:", parts=names)
    return _("On average over {parts}, out of {maximum}:", parts=names, maximum=maximum)


def likely_grade(_: Words, outcome: Outcome, *, with_others: bool = True) -> str:
    grades, best = outcome.grades, outcome.likeliest
    runners_up = sorted(grades, key=grades.__getitem__, reverse=True)[1:3] if with_others else []
    others = (
        _("{grade}: {probability}", grade=grade_name(_, grade), probability=chance(probability))
        for grade, probability in grades.items()
        if grade in runners_up and probability >= WORTH_MENTIONING
    )
    likeliest = _(
        "**Most likely {grade}** ({probability})", grade=grade_name(_, best), probability=chance(grades[best])
    )
    return dotted([likeliest, *others])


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
        *(score_line(_, need) for need in shown),
        *(_settled_line(_, plan, need, is_aim=False) for need in after),
    ]


def score_line(_: Words, need: Need) -> str:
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
    if plan.left and plan.pace:
        return [
            _("At your pace you would score {score}:", score=points_in_range(plan.pace, plan.left.out_of)),
            grade,
        ]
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


def _achievement_line(_: Words, plan: Plan) -> str:
    labels = ACHIEVEMENT.scale.labels
    if plan.outcome and plan.outcome.total is not None:
        levels = [bold(labels[ACHIEVEMENT.grade(exact(plan.outcome.total))])]
    else:
        assert plan.left
        needs = exact_needs(plan.left, ACHIEVEMENT)
        within_reach = [need for need in needs if need.verdict is Verdict.WITHIN_REACH][:2]
        safe = next(need.grade for need in needs if need.verdict is Verdict.SAFE)
        levels = [score_line(_, need) for need in within_reach] or [bold(safe)]
    return _("Achievement level, on the usual cuts: {levels}", levels=dotted(levels))


def _mean_question(_: Words, plan: Plan) -> str:
    if not (deciding := plan.deciding):
        return ""
    out_of = deciding.piece.out_of
    return _(
        "**What is the class mean of {part}?** At {low}/{maximum} you are heading for {better}, "
        "and at {high}/{maximum} for {worse}.",
        part=deciding.piece.name,
        low=points(deciding.mean.low, out_of),
        high=points(deciding.mean.high, out_of),
        maximum=out_of,
        better=grade_name(_, deciding.if_low),
        worse=grade_name(_, deciding.if_high),
    )

"""What an answer rests on: the parts so far, and the assumptions."""

from bot.core.names import count_text, place_name, size_text
from bot.core.report import Section
from bot.core.words import N_, Words, bold, bulleted, dotted, number, points_in_range
from bot.exams.cuts.lines import standing_text
from bot.semester.need.own_parts import OwnCourse
from bot.semester.need.plan import Plan, PlanPart, marked_weight
from engine.results import Range
from engine.semester.classes import PartKind
from engine.semester.forecast import earned

PARTIAL = N_("multiple choice only, standing in for the whole paper")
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


def parts_section(_: Words, plan: Plan, own: OwnCourse | None = None) -> Section:
    """`own` where the parts are the student's, and nothing is saved."""
    in_all = own.points if own else None
    per_weight = in_all / 100 if in_all else 1.0
    so_far = float(earned([piece.part for piece in plan.pieces])) * per_weight if in_all else plan.earned
    marked = float(marked_weight(plan.pieces)) * per_weight
    title = _(
        "So far: {earned} of the {weight} points marked", earned=number(so_far, 2), weight=number(marked, 2)
    )
    rank = _("That total: {rank}", rank=rank_so_far(_, plan.top, plan.size)) if plan.top else ""
    lines = [rank, *(_part_line(_, plan, piece, in_all) for piece in plan.pieces)]
    lines += [
        _("{part} isn't counted yet. Give it a mark once you have earned it.", part=name)
        for name in (own.unearned if own else ())
    ]
    if in_all:
        lines.append(_("The course has {points} points, and a total is a percentage of them.", points=in_all))
    if plan.weight < 100:
        lines.append(_("The weights total {total}, so the rest counts as 0.", total=plan.weight))
    return Section(title if marked else _("No marks yet"), tuple(lines))


def assumptions_section(_: Words, plan: Plan) -> Section:
    means = zip(plan.pieces, plan.means, strict=False)  # an absolute scale has none
    lines = [_assumed_class(_, plan, piece, mean) for piece, mean in means if not piece.part.posterior]
    if len(plan.means) > 1:
        lines.append(_("Those who do well in one part tend to do well in the others."))
    return Section(_("What I assumed"), bulleted(lines))


def basis(_: Words, plan: Plan, scale: str) -> str:
    """`scale` is its name."""
    if plan.grading.whole:
        return dotted([scale, _("The total is rounded to a whole number, so 89.5 counts as 90.")])
    if plan.grading.scale.is_absolute:
        return dotted([scale, _("The total is rounded to two decimals.")])
    size = size_text(_, plan.size)
    return dotted([scale, size, _("An estimate among those who take this course.")])


def rank_so_far(_: Words, top: Range, size: int | None) -> str:
    """`top` is a share of the class."""
    shares = top.estimate, top.low, top.high
    if not size:
        return standing_text(_, Range(*(100 * share for share in shares)))
    place, best, worst = (min(int(share * size) + 1, size) for share in shares)
    line = _("about {place} of {size}", place=place_name(_, place), size=size)
    return line if best == worst else f"{line} ({best}–{worst})"


def _part_line(_: Words, plan: Plan, piece: PlanPart, in_all: float | None) -> str:
    """`in_all` is the course's points, if it adds them up."""
    part, series = piece.part, piece.part.series
    gained = bold(number(float(earned([part])) * in_all / 100 if in_all else piece.earned, 2))
    if series and series.marks:
        marks = ", ".join(number(float(mark) * part.max_score, 2) for mark in series.marks)
        own = f"{marks} /{number(part.max_score)} → {gained}"
    elif score := piece.score:
        own = f"{number(score.points)}/{number(score.out_of or part.max_score)} → {gained}"
    elif piece.outdated:
        own = _("the marking has changed, so please give or confirm your score again")
    else:
        own = _("no score yet")
    weight = _("{weight} pts", weight=part.weight * in_all / 100) if in_all else f"{number(part.weight)}%"
    return dotted(
        [
            f"{piece.name} ({'+' * piece.is_extra}{weight}): {own}",
            _("best {best} of {count}", best=series.best, count=series.count)
            if series and series.best < series.count
            else "",
            _("{count} to come", count=series.count - len(series.marks))
            if series and part.share is None
            else "",
            _(PARTIAL) if piece.is_partial else "",
            _("your own mark, saved") if piece.mark else "",
            count_text(_, piece.count) if plan.means and piece.count else "",
            _("its file can't be read") if piece.unreadable else "",
        ]
    )


def _assumed_class(_: Words, plan: Plan, piece: PlanPart, mean: Range) -> str:
    part, model = piece.part, plan.model_exam
    values = {"part": piece.name, "mean": points_in_range(piece.shown_mean(mean), piece.out_of)}
    if part.given_mean is not None:
        return _("{part} goes as expected: class mean {mean}", **values)
    if part.top is not None:
        return _("{part} fits your rank: class mean {mean}", **values)
    if part.kind is PartKind.QUIZ:
        return _("{part}: quizzes run higher than exams, class mean {mean}", **values)
    if part.kind is PartKind.COURSEWORK:
        return _("{part}: coursework runs high and says little of rank, class mean {mean}", **values)
    difficulty = plan.difficulty if part.share is None else "similar"
    if model:
        return _(_LIKE_ITS_MODEL[difficulty], model=model.name, **values)
    return _(_LIKE_MOST_EXAMS[difficulty], **values)

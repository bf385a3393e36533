"""An answer's lines, for Discord and the terminal. They are short, so that a phone doesn't break a figure."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import pairwise

from bot.core.facts import fact_name
from bot.core.mean_curves import mean_curve_label
from bot.core.names import capital_grade_name, grade_name, place_name
from bot.core.report import Section
from bot.core.words import N_, Words, bold, chance, decimals_for, dotted, number, percent, points_in_range
from bot.exams.cuts.summary import Gap, Summary
from engine.results import Range
from engine.scales import FIVE_GRADE, LANDMARKS, NINE_GRADE, UNGRADED, Rule, Scale

WORTH_MENTIONING = 0.03  # a grade's probability
MOST_RUNNERS_UP = 3
WAITING = N_("Scores join in blurred batches, so the newest few may be waiting.")
LITTLE_KNOWN = N_("Little is known yet, so take this as a rough guess. It sharpens as classmates submit.")
TEXTBOOK_FACTS = N_("Of the facts, the textbook model uses only the mean and the standard deviation.")
RANGES = N_("Brackets give 90% ranges, for this class only.")


def standing_lines(_: Words, summary: Summary) -> tuple[str, ...]:
    assert summary.standing
    place, top = rank_text(_, summary), standing_text(_, summary.standing.top_percent)
    headline = (grade_line(_, summary), top) if summary.scale.has_grades else (bold(top),)
    return *headline, place[:1].upper() + place[1:], *_distances(_, summary.gap, summary.margin)


def nine_grade_line(_: Words, summary: Summary) -> str:
    """Beside five grades that nobody chose, since the older students are still on nine."""
    if summary.scale != FIVE_GRADE or not summary.standing:
        return ""
    grade = bisect_left(NINE_GRADE.bounds, summary.standing.top_percent.estimate)
    if known := summary.rank:
        grade = int(NINE_GRADE.grade_of_rank(known.place, known.ties, known.size))
    return _("On nine grades: about {grade}", grade=grade_name(_, NINE_GRADE.labels[grade]))


def grade_line(_: Words, summary: Summary) -> str:
    assert summary.standing and summary.grade
    grades, stated = summary.standing.grades, summary.grade
    if summary.is_grade_certain:
        return bold(capital_grade_name(_, stated))
    likeliest = sorted(grades, key=grades.__getitem__, reverse=True)
    named = {"grade": grade_name(_, stated), "chance": chance(grades[stated])}
    # The cuts give the middle one of the possible grades, which needn't be the likeliest.
    line = _("**Most likely {grade}**: {chance} chance", **named)
    if grades[stated] < grades[likeliest[0]]:
        line = _("**Around {grade}**: {chance} chance", **named)
    runners_up = [grade for grade in likeliest if grade != stated][:MOST_RUNNERS_UP]
    others = dotted(
        _("{grade}: {chance}", grade=grade_name(_, grade), chance=chance(share)).replace(" ", "\u00a0")
        for grade, share in grades.items()
        if grade in runners_up and share >= WORTH_MENTIONING
    )
    return f"{line}\n{others}" if others else line


def standing_text(_: Words, top: Range) -> str:
    """`Top 12% (3–27%)`, and in the lower half `Ahead of 18% (9–30%)`. English adds the percentile."""
    ends = (top.low, top.high) if _is_upper(top.estimate) else (100 - top.high, 100 - top.low)
    low, high = map(percent, ends)
    text = share_text(_, top.estimate, is_exact=top.low == top.high) + f" ({low}–{high}%)" * (low != high)
    return dotted([text, f"{place_name(_, percentile(top))} percentile" * (_.language == "en")])


def share_text(_: Words, top: float, *, is_exact: bool = False) -> str:
    share = top if _is_upper(top) else 100 - top
    shown = number(share, 1) if is_exact else percent(share)
    return _("Top {share}%", share=shown) if _is_upper(top) else _("Ahead of {share}%", share=shown)


def _is_upper(top: float) -> bool:
    return round(top) <= 50


def percentile(top: Range) -> int:
    return min(max(100 - round(top.estimate), 1), 99)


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


def _distances(_: Words, gap: Gap | None, margin: Gap | None) -> Iterator[str]:
    """To the cut above, and from the one below."""
    if gap:
        count, cut = 1 if gap.points == 1 else 2, cut_name(_, gap.grade)
        short = _.plural(
            "{points} point below {cut}", "{points} points below {cut}", count, points=gap.points, cut=cut
        )
        yield short if gap.points else _("Just below {cut}", cut=cut)
    if margin:
        count, cut = 1 if margin.points == 1 else 2, cut_name(_, margin.grade)
        clear = _.plural(
            "{points} point above {cut}", "{points} points above {cut}", count, points=margin.points, cut=cut
        )
        yield clear if margin.points else _("Right on {cut}", cut=cut)


def cut_name(_: Words, grade: str) -> str:
    if grade in LANDMARKS:
        return _("the {landmark}", landmark=_(grade))
    return _("the {grade} cut", grade=grade_name(_, grade))


def mean_line(_: Words, summary: Summary) -> str:
    top = summary.evidence.spec.max_score
    finer = summary.mean_decimals - decimals_for(top)
    return _("Class mean {mean}", mean=points_in_range(summary.estimate.mean, top, finer))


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
    if summary.provisional:
        lines.append(
            _(
                "**Provisional:** {count} of the scores are from before the marking changed.",
                count=summary.provisional,
            )
        )
    if summary.rests_on_little and not summary.rank:
        lines.append(_(LITTLE_KNOWN))
    if beyond := summary.passed_extreme:
        lines.append(
            _("**This score lies beyond the announced {fact}.** Check both.", fact=fact_name(_, beyond))
        )
    lines.append(small_class_note(_, summary.scale, size))
    if size and count > size:
        lines.append(
            _("There are more scores than the class size of {size}, so a larger class is assumed.", size=size)
        )
    return tuple(lines)


def small_class_note(_: Words, scale: Scale, size: int | None) -> str:
    if not size or size > UNGRADED.get(scale, 0):
        return ""
    return _(
        "With {most} students or fewer, the school may give no rank grade, only the achievement level.",
        most=UNGRADED[scale],
    )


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
    if spec.scale.rule is Rule.MEAN:
        lines.append(_("The rule: {rule}", rule=mean_curve_label(_, spec.scale)))
    if not spec.scale.has_grades:
        return Section(_("Where the class lies"), tuple(lines))
    if summary.is_national:
        return Section(
            _("National cuts"), (*lines, _("They give the grade. The place is within this school."))
        )
    if summary.is_exact or spec.scale.is_absolute:
        return Section(_("Grade cuts"), tuple(lines))
    return Section(_("Estimated cuts (90% range)"), tuple(lines))


def seats_section(_: Words, summary: Summary) -> Section:
    if not summary.scale.has_seats:
        return Section("", ())
    if not summary.seats:
        return Section(_("Seats"), (_("The class size isn't known, so the seats can't be counted."),))
    lines = tuple(
        f"{capital_grade_name(_, grade)}: {summary.class_size} × {number(share)}% = {number(quota, 2)} → "
        + _.plural("{count} seat", "{count} seats", seats)
        for grade, share, quota, seats in summary.seats
    )
    rules = {
        "school": _("Seats round half up. A tie across a boundary goes by its middle rank."),
        "national": _("Seats round up, and every tie goes up."),
        "capped": _("Shares are caps, so seats round down, and a tie that would break a cap goes down."),
    }
    return Section(_("Seats, counted from the top"), (*lines, rules[summary.evidence.spec.scale.rule]))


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
    waiting = _(WAITING) if poll.blur else ""
    return " ".join(filter(None, (rests, waiting, "" if summary.is_national else _(RANGES))))

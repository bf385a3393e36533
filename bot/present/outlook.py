"""The body of an answer: the standing, the chart, the cuts, and what they rest on."""

from bot.app.outlook import Outlook
from bot.present.explanation import explanation
from bot.present.names import capital_grade_name, grade_name, place_name
from bot.present.report import Chart, Report, Section
from bot.present.words import Words, bold, chance, dotted, number, percent, points, points_in_range
from engine.results import Standing

WORTH_MENTIONING = 0.03  # a grade's probability
NEAR_THE_BOTTOM = 85  # top percent


def outlook_report(
    _: Words, title: str, outlook: Outlook, chart: Chart | None, *, own: bool = True
) -> Report:
    """`own` is False for a what-if, which needs no comfort."""
    lines = standing_lines(_, outlook) if outlook.standing else (mean_line(_, outlook),)
    if own and outlook.standing and outlook.standing.top_percent.estimate >= NEAR_THE_BOTTOM:
        lines += (_("A hard one. It is a single exam, and the next one starts fresh."),)
    lines += cautions(_, outlook)
    sections = (cuts_section(_, outlook), explanation(_, outlook))
    return Report(title, lines, chart, sections, basis(_, outlook))


def standing_lines(_: Words, outlook: Outlook) -> tuple[str, ...]:
    """Short lines, which a phone doesn't break in the middle of a figure."""
    assert outlook.standing
    grades, place = grade_line(_, outlook), rank_text(_, outlook)
    return grades, top_text(_, outlook.standing), place[:1].upper() + place[1:], _gap_line(_, outlook)


def grade_line(_: Words, outlook: Outlook, *, with_others: bool = True) -> str:
    assert outlook.standing and outlook.likeliest
    grades, best = outlook.standing.grades, outlook.likeliest
    if outlook.rank or outlook.is_exact or outlook.evidence.paper.scale.is_absolute:
        return bold(capital_grade_name(_, best))
    line = _("**Most likely {grade}** ({chance})", grade=grade_name(_, best), chance=chance(grades[best]))
    runners_up = sorted(grades, key=grades.__getitem__, reverse=True)[1:4]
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


def rank_text(_: Words, outlook: Outlook) -> str:
    if known := outlook.rank:
        place = _("{place} of {size}", place=place_name(_, known.place), size=known.size)
        return _("{place}, one of {ties} tied", place=place, ties=known.ties) if known.ties > 1 else place
    rank = outlook.standing and outlook.standing.rank
    if not rank:
        return ""
    place = _("about {place} of {size}", place=place_name(_, rank.estimate), size=outlook.class_size)
    low, high = int(rank.low + 0.5), int(rank.high + 0.5)
    return place if low == high else f"{place} ({low}–{high})"


def _gap_line(_: Words, outlook: Outlook) -> str:
    if not (gap := outlook.gap):
        return ""
    paper, grade = outlook.evidence.paper, grade_name(_, gap.grade)
    certain = outlook.is_exact or paper.scale.is_absolute
    short = number(gap.points, 2) if certain else points(gap.points, paper.max_score)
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


def mean_line(_: Words, outlook: Outlook) -> str:
    return _(
        "Class mean {mean}",
        mean=points_in_range(outlook.estimate.mean, outlook.evidence.paper.max_score, finer=1),
    )


def cautions(_: Words, outlook: Outlook) -> tuple[str, ...]:
    size, count = outlook.evidence.paper.size, outlook.estimate.count
    lines = []
    if outlook.rests_on_little and not outlook.rank:
        lines.append(
            _("Little is known yet, so take this as a rough guess. It sharpens as classmates submit.")
        )
    if size and count > size:
        lines.append(
            _("There are more scores than the class size of {size}, so a larger class is assumed.", size=size)
        )
    return tuple(lines)


def cuts_section(_: Words, outlook: Outlook) -> Section:
    paper = outlook.evidence.paper
    lines = tuple(
        f"{capital_grade_name(_, cut.grade)}: "
        + (points_in_range(cut.score, paper.max_score) if cut.score else _("nobody"))
        for cut in outlook.estimate.cuts
    )
    if outlook.is_exact or paper.scale.is_absolute:
        return Section(_("Grade cuts"), lines)
    return Section(_("Estimated cuts (90% range)"), lines)


def basis(_: Words, outlook: Outlook) -> str:
    """The snapshot's count and never a live one."""
    poll = outlook.evidence.poll
    count = len(poll.scores)
    if outlook.is_exact:
        official = _("From the official list of {count} scores.", count=count)
        return official if poll.blur else _("Exact: all {count} scores are known.", count=count)
    if outlook.own_added:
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

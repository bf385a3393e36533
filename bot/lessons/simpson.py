"""/bayes simpson. The chart has pairs of bars: by group, crude, adjusted, and the mix behind them."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal, NamedTuple

from bot.core.report import Chart, Choice, Report, Section, instead
from bot.core.sheet import BLUE, GREY, INK, LEFT, ORANGE, RIGHT, WHITE, Sheet, fitted, sheet
from bot.core.typed import tidy
from bot.core.words import N_, Words, bold, code
from bot.lessons.simpson_table import parse_mix, parse_name, parse_table
from bot.lessons.views import brief, decimal, ends, explain_button, post_button, telling_apart, worked
from engine.errors import UserError
from engine.lessons.simpson import Cell, ContingencyTable, Rates, leader, weighted

NEWCOMERS, SEED = 10_000, 0
SHIFT = Fraction(4, 5)  # unless a mix is given, this share of the newcomers is moved to the hardest group
Preset = Literal["kidney", "height"]
PRESETS: dict[Preset, ContingencyTable] = {
    # Charig et al., BMJ 1986: small and large stones, by open surgery and by keyhole.
    "kidney": ContingencyTable(((Cell(81, 87), Cell(234, 270)), (Cell(192, 263), Cell(55, 80)))),
    # A simulated school: at each age, so many tall and short pupils, who pass at that age's rate.
    "height": ContingencyTable(
        tuple(
            (Cell(round(tall * rate), tall), Cell(round(short * rate), short))
            for tall, short, rate in ((50, 450, 0.2), (250, 250, 0.5), (450, 50, 0.8))
        )
    ),
}
MOST_DRAWN, ROW, BAR_HEIGHT, LONGEST_BAR = 4, 118, 30, 620
COLOURS = (BLUE, ORANGE)


@dataclass(frozen=True)
class SimpsonLesson:
    table: ContingencyTable
    preset: Preset | None  # None for the learner's own table
    groups: tuple[str, ...]  # the learner's names, if any
    treatments: tuple[str, ...]
    new_mix: Rates
    predicted: Rates
    simulated: Rates


def lesson(table: str = "", treatments: str = "", mix: str = "", preset: Preset = "kidney") -> SimpsonLesson:
    names, counts = parse_table(table) if table else ((), PRESETS[preset])
    labels = (
        tuple(parse_name(name) for name in re.split(r"[,;]| vs\.? ", tidy(treatments))) if treatments else ()
    )
    if labels and not (table and all(labels) and len(set(labels)) == len(labels) == 2):
        raise UserError("`treatments` goes with your own `table`, and takes two names, like `new, old`.")
    new_mix = parse_mix(mix, len(counts.groups)) if mix else _shifted(counts)
    predicted, simulated = counts.predicted(new_mix), counts.simulated(new_mix, NEWCOMERS, SEED)
    return SimpsonLesson(counts, None if table else preset, names, labels, new_mix, predicted, simulated)


def _shifted(table: ContingencyTable) -> Rates:
    return tuple(
        (1 - SHIFT) * share + SHIFT * (group == table.hardest) for group, share in enumerate(table.mix)
    )


class Story(NamedTuple):
    """The words around one preset's table."""

    title: str
    opening: str
    cause: str
    footer: str
    variables: tuple[str, str, str]  # the confounder, the treatment and the result
    treatments: tuple[str, ...] = ()
    groups: tuple[str, ...] = ()


STORIES: dict[Preset | None, Story] = {
    "kidney": Story(
        N_("Which treatment is better?"),
        N_(
            "Open surgery has the better cure rate for small kidney stones, and for large ones. "
            "Yet keyhole surgery wins overall."
        ),
        N_(
            "Open surgery was given most of the hard cases. Stone size sways both the treatment and the "
            "cure: it is a **confounder**."
        ),
        N_("Data: Charig et al., BMJ, 1986. A lesson in statistics, not medical advice."),
        (N_("Stone size"), N_("Kind of surgery"), N_("Being cured")),
        (N_("Open surgery"), N_("Keyhole")),
        (N_("Small stones"), N_("Large stones")),
    ),
    "height": Story(
        N_("Does being tall raise your score?"),
        N_("A simulated school sits one test. Tall pupils pass far more often, but not at any one age."),
        N_(
            "Here height is the treatment, and passing is success. Older pupils are taller and know more. "
            "Age sways both: it is a **confounder**."
        ),
        N_("Simulated data, in which the test score depends on age alone."),
        (N_("Age"), N_("Height"), N_("Passing the test")),
        (N_("Tall"), N_("Short")),
        (N_("Age 9"), N_("Age 12"), N_("Age 15")),
    ),
    None: Story(
        N_("Which treatment is better?"),
        N_("Your table, compared overall and then group by group."),
        N_("If the group sways both the treatment and the outcome, it is a **confounder**."),
        N_("Adjust only for what comes before the treatment. Small counts can differ by luck alone."),
        (N_("The group"), N_("The treatment"), N_("Success")),
    ),
}


def figures(lesson: SimpsonLesson) -> dict[str, object]:
    rates = {
        "crude": lesson.table.crude,
        "adjusted": lesson.table.adjusted,
        "new_mix": lesson.new_mix,
        "predicted": lesson.predicted,
        "simulated": lesson.simulated,
    }
    return {
        **{name: [*map(float, values)] for name, values in rates.items()},
        "reverses": lesson.table.reverses,
    }


def report(_: Words, lesson: SimpsonLesson) -> Report:
    story, table = STORIES[lesson.preset], lesson.table
    lines = (
        _(story.opening),
        bold(" vs ".join(treatment_names(_, lesson))),
        _("Crude, all together: {rates}", rates=pair(table.crude)),
        _("Adjusted, like for like: {rates}", rates=pair(table.adjusted)),
        bold(verdict(_, lesson)),
    )
    why = (
        _(story.cause),
        _(
            "So P(success | treatment) says who did well, not what made them. Adjusting helps, "
            "but only for confounders that were measured."
        ),
    )
    sections = (Section(_("A rate is not a cause"), why), _formula(_, lesson), _shift(_, lesson))
    return Report(
        _(story.title),
        lines,
        sections=sections,
        footer=_(story.footer),
        buttons=(_other_preset(_, lesson), explain_button(_), post_button(_)),
    )


def _other_preset(_: Words, lesson: SimpsonLesson) -> Choice:
    if lesson.preset == "kidney":
        return Choice(_("Height and test scores"), instead("bayes_simpson", preset="height"))
    return Choice(_("Kidney stones"), instead("bayes_simpson", preset="kidney"))


def treatment_names(_: Words, lesson: SimpsonLesson) -> tuple[str, ...]:
    return lesson.treatments or tuple(map(_, STORIES[lesson.preset].treatments)) or ("A", "B")


def group_name(_: Words, lesson: SimpsonLesson, group: int) -> str:
    if lesson.preset:
        return _(STORIES[lesson.preset].groups[group])
    return lesson.groups[group] or _("Group {number}", number=group + 1)


def pair(rates: Rates) -> str:
    return " vs ".join(telling_apart(rates))


def verdict(_: Words, lesson: SimpsonLesson) -> str:
    crude, adjusted = leader(lesson.table.crude), leader(lesson.table.adjusted)
    if adjusted is None:
        if crude is None:
            return _("No reversal: the two are level either way.")
        return _("The ranking doesn't reverse, but the gap vanishes: it came from the mix alone.")
    ahead = treatment_names(_, lesson)[adjusted]
    if lesson.table.is_paradox:
        return _("The ranking reverses: Simpson's paradox. Ahead in every group: {ahead}.", ahead=ahead)
    if lesson.table.reverses:
        return _("The ranking reverses. Ahead, like for like: {ahead}.", ahead=ahead)
    if crude is None:
        return _("No reversal, but the crude tie hides a gap. Ahead, like for like: {ahead}.", ahead=ahead)
    return _("No reversal: {ahead} is ahead either way.", ahead=ahead)


def weighted_sums(_: Words, lesson: SimpsonLesson, mixes: Sequence[Rates]) -> Iterator[str]:
    """Each treatment's name, and its groups' rates weighed by its own one of the mixes."""
    for name, cells, mix in zip(treatment_names(_, lesson), lesson.table.treatments, mixes, strict=True):
        terms = (
            "…" if at is None else f"{cells[at].successes}/{cells[at].people}×{decimal(mix[at])}"
            for at in ends(cells, 2, 1)
        )
        yield name
        yield from worked(" + ".join(terms), decimal(weighted(cells, mix)))


def _formula(_: Words, lesson: SimpsonLesson) -> Section:
    lines = (
        _("Give both the same mix: weigh each group z by its share of everyone."),
        code(_("Σ P(success | treatment, z) × P(z)")),
        *weighted_sums(_, lesson, [lesson.table.mix] * 2),
    )
    return Section(_("The adjustment"), lines)


def newcomers(_: Words, lesson: SimpsonLesson) -> str:
    largest = lesson.new_mix.index(max(lesson.new_mix))
    return _(
        "Among {people:,} newcomers, “{group}” makes up {new} instead of {old}.",
        people=NEWCOMERS,
        group=group_name(_, lesson, largest),
        old=brief(lesson.table.mix[largest]),
        new=brief(lesson.new_mix[largest]),
    )


def _shift(_: Words, lesson: SimpsonLesson) -> Section:
    lines = [
        newcomers(_, lesson),
        " vs ".join(treatment_names(_, lesson)),
        _("Crude forecast: {rates}", rates=pair(lesson.table.crude)),
        _("**Group-wise forecast**: {rates}", rates=pair(lesson.predicted)),
        _("**Simulated outcome**: {rates}", rates=pair(lesson.simulated)),
        _(
            "A crude rate has the old mix baked in. The group-wise forecast holds in any mix, "
            "as long as each group's own rate does."
        ),
    ]
    return Section(_("When the mix shifts"), tuple(lines))


def chart(_: Words, lesson: SimpsonLesson) -> Chart:
    table = lesson.table
    largest = sorted(range(len(table.groups)), key=table.mix.__getitem__, reverse=True)[:MOST_DRAWN]
    cut = len(table.groups) > MOST_DRAWN
    summary = 72 + ROW * len(largest) + 36 * cut
    with sheet(summary + 3 * ROW + 30) as drawn:
        for x, name, colour in zip((LEFT, 370), treatment_names(_, lesson), COLOURS, strict=True):
            drawn.key(x, 34, fitted(name, 290), colour)
        drawn.text(RIGHT, 34, _("★ ahead"), GREY, 26, "right")
        for place, group in enumerate(sorted(largest)):
            _counted(drawn, 66 + ROW * place, fitted(group_name(_, lesson, group), 420), table.groups[group])
        if cut:
            note = _("The {shown} largest of {count} groups", shown=MOST_DRAWN, count=len(table.groups))
            drawn.text(LEFT, summary - 22, note, GREY, 24)
        drawn.box(12, summary, 876, 2 * ROW + 10, GREY, 0.1)
        _counted(drawn, summary + 4, _("Crude: all together"), table.totals)
        _row(drawn, summary + ROW + 4, _("Adjusted: the same mix for both"), table.adjusted)
        title = _(
            "Share from the hardest group: {group}", group=fitted(group_name(_, lesson, table.hardest), 330)
        )
        _row(drawn, summary + 2 * ROW + 20, title, table.hard_cases, is_race=False)
        if lesson.preset:  # a chart may end up on a slide, away from the text
            source = _("Data: Charig et al., 1986") if lesson.preset == "kidney" else _("Simulated data")
            drawn.text(RIGHT, summary + 3 * ROW + 6, source, GREY, 24, "right")
        return drawn.finished(_("Success rates in each group, all together, and adjusted"))


def _counted(drawn: Sheet, top: int, title: str, cells: Sequence[Cell]) -> None:
    _row(drawn, top, title, [cell.rate for cell in cells])
    for place, cell in enumerate(cells):
        counts = f"{cell.successes}/{cell.people}"
        if len(counts) * 14 + 20 < LONGEST_BAR * min(
            float(cell.rate), 1 / 3
        ):  # it fits, and reads at a glance
            drawn.text(LEFT + 10, top + 42 + (BAR_HEIGHT + 4) * place + BAR_HEIGHT / 2, counts, WHITE, 24)


def _row(drawn: Sheet, top: int, title: str, rates: Sequence[Fraction], *, is_race: bool = True) -> None:
    drawn.text(LEFT, top + 20, title, INK)
    for place, (rate, text, colour) in enumerate(zip(rates, telling_apart(rates), COLOURS, strict=True)):
        y, width = top + 42 + (BAR_HEIGHT + 4) * place, LONGEST_BAR * float(rate)
        drawn.box(LEFT, y, width, BAR_HEIGHT, colour, 1 if is_race else 0.45)
        star = " ★" if is_race and leader(rates) == place else ""
        drawn.text(LEFT + width + 10, y + BAR_HEIGHT / 2, text + star, colour)

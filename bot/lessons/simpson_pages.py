"""The long form of /bayes simpson. Z is the group, T the treatment and R the result."""

from collections.abc import Iterator, Sequence
from functools import partial

import numpy as np

from bot.core.report import Chart
from bot.core.sheet import BLUE, GREY, INK, ORANGE, PALE, Sheet, sheet
from bot.core.words import Words, bold, code
from bot.lessons import simpson
from bot.lessons.service import LessonPage
from bot.lessons.simpson import (
    STORIES,
    SimpsonLesson,
    group_name,
    newcomers,
    pair,
    treatment_names,
    verdict,
    weighted_sums,
)
from bot.lessons.views import GAP, brief, decimal, ends, worked
from engine.lessons.simpson import Cell, pooled

CONFOUNDED = ("", "      Z", "    ↙   ↘", "  T ──?─→ R")
ASSIGNED = ("", "      Z", "        ↘", "  T ──?─→ R")


def pages(_: Words, lesson: SimpsonLesson) -> tuple[LessonPage, ...]:
    return tuple(
        page(_, lesson) for page in (_paradox, _confounder, _seeing, _doing, _second_example, _shift)
    )


def _rates(_: Words, lesson: SimpsonLesson) -> Iterator[str]:
    yield bold(" vs ".join(treatment_names(_, lesson)))
    for at in ends(lesson.table.groups, 2, 1):
        if at is None:
            yield "…"
        else:
            cells = lesson.table.groups[at]
            yield f"{group_name(_, lesson, at)}: {pair(tuple(cell.rate for cell in cells))}"
            yield _counts(cells)
    yield _("Crude, all together: {rates}", rates=pair(lesson.table.crude))
    yield _counts(lesson.table.totals)


def _counts(cells: Sequence[Cell]) -> str:
    return " vs ".join(code(f"{cell.successes}/{cell.people}") for cell in cells)


def _paradox(_: Words, lesson: SimpsonLesson) -> LessonPage:
    lines = (
        _(
            "One side can be ahead in every group, yet behind when the groups are added together. "
            "That is **Simpson's paradox**."
        ),
        GAP,
        _("Each rate here is successes/people."),
        *_rates(_, lesson),
        bold(verdict(_, lesson)),
        ""
        if lesson.table.is_paradox
        else _("So this table isn't the paradox itself, but the same reasoning applies."),
        GAP,
        _(
            "An overall rate is an average of the groups' rates, weighted by their sizes. If one side has "
            "more of the hard cases, its average is pulled down."
        ),
    )
    return LessonPage(_("Simpson's paradox"), lines)


def _variables(_: Words, lesson: SimpsonLesson) -> list[str]:
    return [
        f"{symbol}: {_(name)}" for symbol, name in zip("ZTR", STORIES[lesson.preset].variables, strict=True)
    ]


def _confounder(_: Words, lesson: SimpsonLesson) -> LessonPage:
    table = lesson.table
    rates = [cell.rate for cell in table.treatments[0]]
    lines = (
        *_variables(_, lesson),
        _("An arrow means “affects”. We ask about T→R."),
        GAP,
        _(
            "**Z→T?** The share of “{group}” on the two sides is {shares}.",
            group=group_name(_, lesson, table.hardest),
            shares=pair(table.hard_cases),
        ),
        _(
            "**Z→R?** Within “{treatment}”, the groups' rates run from {low} to {high}.",
            treatment=treatment_names(_, lesson)[0],
            low=brief(min(rates)),
            high=brief(max(rates)),
        ),
        GAP,
        _(
            "With both arrows, Z is a **confounder**: it links T and R even if T does nothing. "
            "Which way arrows point comes from knowing the subject, not from the table."
        ),
    )
    return LessonPage(_("The confounder's diagram"), lines, partial(_diagram, _, lesson), CONFOUNDED)


def _first_share(_: Words, lesson: SimpsonLesson, symbol: str, people: list[int]) -> tuple[str, ...]:
    """Where the first weight in the sums comes from."""
    share = worked(symbol, f"{people[0]}/{sum(people)}", decimal(people[0] / sum(people)))
    return _("The first weight below is for “{group}”:", group=group_name(_, lesson, 0)), *share, GAP


def _seeing(_: Words, lesson: SimpsonLesson) -> LessonPage:
    lines = (
        _("Let T be either side. **P(R|T)** is the success rate among those who happened to have it."),
        _(
            "Split it by group, **z**. **P(R|T,z)** is T's rate within z, and **P(z|T)** is z's share of "
            "those with T. **Σ** adds over the groups."
        ),
        *worked("P(R|T)", "Σ P(R|T,z)·P(z|T)"),
        *_first_share(_, lesson, "P(z|T)", [cell.people for cell in lesson.table.treatments[0]]),
        *weighted_sums(_, lesson, lesson.table.own_mixes),
        GAP,
        _(
            "These are the crude rates. Each side is weighted by its own mix, so they need not compare like "
            "with like."
        ),
    )
    return LessonPage(_("Seeing: P(R | T)"), lines)


def _doing(_: Words, lesson: SimpsonLesson) -> LessonPage:
    lines = (
        _(
            "**do(T)** means that we give T to everyone, whatever their group. That cuts Z→T, so both sides "
            "get **P(z)**, z's share of everyone."
        ),
        *worked("P(R|do(T))", "Σ P(R|T,z)·P(z)"),
        *_first_share(_, lesson, "P(z)", [pooled(group).people for group in lesson.table.groups]),
        *weighted_sums(_, lesson, [lesson.table.mix] * 2),
        GAP,
        _(
            "This holds if Z is the only confounder. Choosing T by a coin toss would cut the unknown ones "
            "too."
        ),
    )
    return LessonPage(_("Doing: P(R | do(T))"), lines, partial(_diagram, _, lesson, assigned=True), ASSIGNED)


def _second_example(_: Words, lesson: SimpsonLesson) -> LessonPage:
    other = simpson.lesson(preset="kidney" if lesson.preset == "height" else "height")
    story = STORIES[other.preset]
    lines = (
        _(story.opening),
        GAP,
        *_rates(_, other),
        _("After do(T): {rates}", rates=pair(other.table.adjusted)),
        _(
            "Older pupils are taller and know more, so age is the confounder. Stretching a pupil would add "
            "no marks."
        )
        if other.preset == "height"
        else _(story.cause),
    )
    return LessonPage(
        _("A second example: {question}", question=_(story.title)), lines, partial(_diagram, _, other)
    )


def _shift(_: Words, lesson: SimpsonLesson) -> LessonPage:
    lines = (
        newcomers(_, lesson),
        _("A forecast from P(R|T) repeats the old rates: {rates}.", rates=pair(lesson.table.crude)),
        GAP,
        _("Instead, weigh each group's rate by its new share:"),
        *weighted_sums(_, lesson, [lesson.new_mix] * 2),
        _("**Simulated outcome**: {rates}", rates=pair(lesson.simulated)),
        GAP,
        _(
            "P(R|T) has the old mix, P(z|T), built in, so it can fail once the mix shifts. A model trained "
            "at one hospital can fail at the next in this way. The group-wise forecast holds while each "
            "group's own rate does."
        ),
    )
    return LessonPage(_("Why a prediction fails when the mix shifts"), lines)


def _diagram(_: Words, lesson: SimpsonLesson, *, assigned: bool = False) -> Chart:
    group, treatment, result = _variables(_, lesson)
    boxes = (
        (450, 20, group, ORANGE),
        (190, 200, treatment, BLUE),
        (710, 200, result, BLUE),
    )
    with sheet(290) as drawn:
        for middle, top, label, colour in boxes:
            drawn.box(middle - 170, top, 340, 70, colour, 0.15)
            drawn.text(middle, top + 35, label, INK, 32, "center")
        _arrow(drawn, (370, 98), (240, 192), PALE if assigned else ORANGE)
        _arrow(drawn, (530, 98), (660, 192), ORANGE)
        _arrow(drawn, (370, 235), (530, 235), BLUE)
        drawn.text(445, 200, "?", BLUE, 40, "center")
        if assigned:
            drawn.text(310, 138, "×", INK, 80, "center")
            drawn.text(250, 125, _("cut by do(T)"), GREY, 28, "right")
            return drawn.finished(_("Arrows run from Z to R and from T to R. The one from Z to T is cut."))
        return drawn.finished(_("Arrows run from Z to both T and R, and one in question from T to R."))


def _arrow(drawn: Sheet, start: tuple[int, int], tip: tuple[int, int], colour: str) -> None:
    along = np.subtract(tip, start) / np.hypot(*np.subtract(tip, start))
    neck, side = tip - 28 * along, 14 * along[::-1] * (1, -1)
    drawn.line((start[0], neck[0]), (start[1], neck[1]), colour, 6)
    drawn.shape([tip, neck + side, neck - side], colour)

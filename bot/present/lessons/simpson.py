"""/bayes simpson"""

from typing import NamedTuple

from bot.app.lessons.simpson import NEWCOMERS, Preset, SimpsonLesson
from bot.present.lessons.figures import brief, decimal, ends, telling_apart
from bot.present.report import Choice, Report, Section, instead
from bot.present.words import N_, Words, bold, code
from engine.lessons.simpson import Rates, leader


class Story(NamedTuple):
    title: str
    opening: str
    cause: str
    footer: str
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
        (N_("Tall"), N_("Short")),
        (N_("Age 9"), N_("Age 12"), N_("Age 15")),
    ),
    None: Story(
        N_("Which treatment is better?"),
        N_("Your table, compared overall and then group by group."),
        N_("If the group sways both the treatment and the outcome, it is a **confounder**."),
        N_("Adjust only for what comes before the treatment. Small counts can differ by luck alone."),
    ),
}


def report(_: Words, lesson: SimpsonLesson) -> Report:
    story, table = STORIES[lesson.preset], lesson.table
    lines = (
        _(story.opening),
        bold(" vs ".join(treatment_names(_, lesson))),
        _("Crude, all together: {rates}", rates=_pair(table.crude)),
        _("Adjusted, like for like: {rates}", rates=_pair(table.adjusted)),
        bold(_verdict(_, lesson)),
    )
    why = (
        _(story.cause),
        _(
            "So P(success | treatment) says who did well, not what made them. Adjusting helps, "
            "but only for confounders that were measured."
        ),
    )
    sections = (Section(_("A rate is not a cause"), why), _formula(_, lesson), _shift(_, lesson))
    return Report(_(story.title), lines, sections=sections, footer=_(story.footer))


def other_preset_button(_: Words, lesson: SimpsonLesson) -> Choice:
    if lesson.preset == "kidney":
        return Choice(_("Height and test scores"), instead("bayes_simpson", preset="height"))
    return Choice(_("Kidney stones"), instead("bayes_simpson", preset="kidney"))


def treatment_names(_: Words, lesson: SimpsonLesson) -> tuple[str, ...]:
    return lesson.treatments or tuple(map(_, STORIES[lesson.preset].treatments)) or ("A", "B")


def group_name(_: Words, lesson: SimpsonLesson, group: int) -> str:
    if lesson.preset:
        return _(STORIES[lesson.preset].groups[group])
    return lesson.groups[group] or _("Group {number}", number=group + 1)


def _pair(rates: Rates) -> str:
    return " vs ".join(telling_apart(rates))


def _verdict(_: Words, lesson: SimpsonLesson) -> str:
    crude, adjusted = leader(lesson.table.crude), leader(lesson.table.adjusted)
    if adjusted is None:
        if crude is None:
            return _("No reversal: the two are level either way.")
        return _("The ranking doesn't reverse, but the gap vanishes: it came from the mix alone.")
    ahead = treatment_names(_, lesson)[adjusted]
    if lesson.table.reverses:
        return _("The ranking reverses. Ahead, like for like: {ahead}.", ahead=ahead)
    if crude is None:
        return _("No reversal, but the crude tie hides a gap. Ahead, like for like: {ahead}.", ahead=ahead)
    return _("No reversal: {ahead} is ahead either way.", ahead=ahead)


def _formula(_: Words, lesson: SimpsonLesson) -> Section:
    table = lesson.table
    lines = [
        _("Give both the same mix: weigh each group z by its share of everyone."),
        code(_("Σ P(success | treatment, z) × P(z)")),
    ]
    for name, cells, rate in zip(treatment_names(_, lesson), table.treatments, table.adjusted, strict=True):
        terms = (
            "…" if at is None else f"{cells[at].successes}/{cells[at].people}×{decimal(table.mix[at])}"
            for at in ends(cells, 3, 1)
        )
        lines += [name, code(f"{' + '.join(terms)} = {decimal(rate)}")]
    return Section(_("The adjustment"), tuple(lines))


def _shift(_: Words, lesson: SimpsonLesson) -> Section:
    largest = lesson.new_mix.index(max(lesson.new_mix))
    lines = [
        _(
            "Among {people:,} newcomers, “{group}” makes up {new} instead of {old}.",
            people=NEWCOMERS,
            group=group_name(_, lesson, largest),
            old=brief(lesson.table.mix[largest]),
            new=brief(lesson.new_mix[largest]),
        ),
        " vs ".join(treatment_names(_, lesson)),
        _("Crude forecast: {rates}", rates=_pair(lesson.table.crude)),
        _("**Group-wise forecast**: {rates}", rates=_pair(lesson.predicted)),
        _("**Simulated outcome**: {rates}", rates=_pair(lesson.simulated)),
        _(
            "A crude rate has the old mix baked in. The group-wise forecast holds in any mix, "
            "as long as each group's own rate does."
        ),
    ]
    return Section(_("When the mix shifts"), tuple(lines))

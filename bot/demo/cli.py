"""gradecut demo: a simulated class submits, through the real use-cases and a real temporary store."""

from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory

import click
import numpy as np

from bot.core.context import Context
from bot.core.names import capital_grade_name, place_name
from bot.core.report import Report, Section
from bot.core.terminal import chart_option, print_report, save_chart, worded
from bot.core.words import N_, Words, points_in_range
from bot.exams.cuts import service as cuts
from bot.exams.cuts.service import ExamSummary
from bot.exams.facts.service import change_facts
from bot.exams.setup import service as setup
from bot.exams.submit import service as submitting
from bot.exams.submit.service import Receipt
from bot.exams.submit.views import saved
from engine.census import Census
from engine.results import Cut
from engine.scales import NINE_GRADE
from storage.store import Store
from storage.vault import Vault

CLASS_SIZE, SUBMISSIONS = 227, 41
SHOWN = (1, SUBMISSIONS)  # whose replies are printed, by order of arrival
EAGERNESS = 0.7  # how much likelier better students are to submit
JOKERS = (7, 23)  # who claim full marks
CORRELATION = 0.76  # with last term
EARLY = 10  # scores, at the first stage shown
SAT_ON = datetime(2027, 4, 26, tzinfo=UTC)


@click.command()
@click.option("--seed", type=click.IntRange(min=0), default=0, help="Simulate another class.")
@chart_option("gradecut-demo.png")
@worded
def demo(_: Words, seed: int, chart: Path) -> None:

    *story, ending = reports(_, simulate(_("Maths midterm"), seed))
    for report in story:
        print_report(report)
        click.echo()
    save_chart(_, story[-1].chart, chart)
    print_report(ending)


@dataclass(frozen=True)
class Demo:
    replies: dict[int, tuple[Receipt, ExamSummary]]
    stages: dict[str, ExamSummary]  # the shared estimate, by what has come in so far
    true_cuts: tuple[Cut, ...]


def simulate(name: str, seed: int) -> Demo:
    random = np.random.default_rng(seed)
    everyone = np.round(100 * random.beta(4.2, 2.8, CLASS_SIZE))
    keenness = EAGERNESS * (everyone - everyone.mean()) / everyone.std() + random.logistic(size=CLASS_SIZE)
    chosen = random.permutation(np.argsort(-keenness)[:SUBMISSIONS])
    before = CORRELATION * (everyone - everyone.mean()) / everyone.std()
    before += random.normal(0, (1 - CORRELATION**2) ** 0.5, CLASS_SIZE)
    given = everyone[chosen]
    last_grades = NINE_GRADE.grade_of_rank((-before).argsort().argsort() + 1, 1, CLASS_SIZE)
    given[list(JOKERS)] = 100

    with TemporaryDirectory() as folder, Store(Path(folder), Vault(f"demo {seed}")) as store:
        organiser = Context(store.server(1), 0, SAT_ON)
        (exam,) = setup.create(organiser, name, {"size": CLASS_SIZE, "scale": "9-grade"})
        replies, stages = {}, {}
        for member, score in enumerate(given, start=1):
            context = Context(organiser.server, member, SAT_ON)
            receipt = submitting.submit(context, f"{score:.0f}", zero=True)
            if member in SHOWN:
                replies[member] = receipt, cuts.standing(context, exam.id)
            if member == EARLY:
                stages[N_("The first scores")] = cuts.cuts(organiser)
        stages[N_("All the scores")] = cuts.cuts(organiser)
        for member, grade in enumerate(last_grades[chosen], start=1):
            submitting.give_last_grade(
                Context(organiser.server, member, SAT_ON), exam.id, NINE_GRADE.labels[grade]
            )
        stages[N_("With last term's grades")] = cuts.cuts(organiser)
        stages[N_("With the announced mean")] = change_facts(
            organiser, exam.id, f"mean {everyone.mean():.1f}"
        )
    return Demo(replies, stages, Census(exam.spec, tuple(sorted(everyone.tolist()))).estimate.cuts)


def reports(_: Words, demo: Demo) -> list[Report]:
    setting = _(
        "{submitters} of {size} simulated students submit. "
        "The better ones are keener, and {jokers} joke that they got 100.",
        submitters=SUBMISSIONS,
        size=CLASS_SIZE,
        jokers=len(JOKERS),
    )
    told = [Report(_("A simulated class"), (setting,))]
    for arrival, (receipt, answer) in demo.replies.items():
        told.append(Report(_("── The {place} student to submit sees ──", place=place_name(_, arrival))))
        told.append(saved(_, receipt, answer))
    *_earlier, final = demo.stages.values()
    sharpening = (_stage_line(_, _(stage), answer, demo.true_cuts) for stage, answer in demo.stages.items())
    compared = tuple(
        _(
            "{grade}: estimated {estimated}, truly **{true}**",
            grade=capital_grade_name(_, cut.grade),
            estimated=points_in_range(cut.score, final.exam.spec.max_score),
            true=true.score.estimate,
        )
        for cut, true in zip(final.summary.estimate.cuts, demo.true_cuts, strict=True)
        if cut.score and true.score
    )
    ending = Section(_("── Estimated against true cuts ──"), compared)
    return [*told, Report(_("── The estimate sharpens ──"), tuple(sharpening), sections=(ending,))]


def _stage_line(_: Words, stage: str, answer: ExamSummary, true_cuts: tuple[Cut, ...]) -> str:
    cuts = zip(answer.summary.estimate.cuts, true_cuts, strict=True)
    pairs = [(cut.score, true.score.estimate) for cut, true in cuts if cut.score and true.score]
    return _(
        "{stage}: ranges {width} points wide, cuts **{error}** points off, on average",
        stage=stage,
        width=f"{np.mean([cut.high - cut.low for cut, _true in pairs]):.1f}",
        error=f"{np.mean([abs(cut.estimate - true) for cut, true in pairs]):.1f}",
    )

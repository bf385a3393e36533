"""gradecut demo: a simulated class submits, through the real use-cases and a real temporary store."""

from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory

import click
import numpy as np

from bot.core.context import Context
from bot.core.names import capital_grade_name, place_name
from bot.core.report import Report
from bot.core.terminal import chart_option, print_report, save_chart, worded
from bot.core.words import Words, points_in_range
from bot.exams.cuts import service as cuts
from bot.exams.cuts.service import ExamSummary
from bot.exams.setup import service as setup
from bot.exams.submit import service as submitting
from bot.exams.submit.service import Receipt
from bot.exams.submit.views import saved
from engine.census import Census
from engine.results import Cut
from storage.store import Store
from storage.vault import Vault

CLASS_SIZE, SUBMISSIONS = 227, 41
SHOWN = (1, SUBMISSIONS)  # whose replies are printed, by order of arrival
EAGERNESS = 0.7  # how much likelier better students are to submit
JOKERS = (7, 23)  # who claim full marks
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
    final: ExamSummary
    true_cuts: tuple[Cut, ...]


def simulate(name: str, seed: int) -> Demo:
    random = np.random.default_rng(seed)
    everyone = np.round(100 * random.beta(4.2, 2.8, CLASS_SIZE))
    keenness = EAGERNESS * (everyone - everyone.mean()) / everyone.std() + random.logistic(size=CLASS_SIZE)
    given = random.permutation(everyone[np.argsort(-keenness)[:SUBMISSIONS]])
    given[list(JOKERS)] = 100

    with TemporaryDirectory() as folder, Store(Path(folder), Vault(f"demo {seed}")) as store:
        organiser = Context(store.server(1), 0, SAT_ON)
        (exam,) = setup.create(organiser, name, {"size": CLASS_SIZE})
        replies = {}
        for member, score in enumerate(given, start=1):
            context = Context(organiser.server, member, SAT_ON)
            receipt = submitting.submit(context, f"{score:.0f}", zero=True)
            if member in SHOWN:
                replies[member] = receipt, cuts.standing(context, exam.id)
        final = cuts.cuts(organiser)
    return Demo(replies, final, Census(exam.spec, tuple(sorted(everyone.tolist()))).estimate.cuts)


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
    compared = tuple(
        _(
            "{grade}: estimated {estimated}, truly **{true}**",
            grade=capital_grade_name(_, cut.grade),
            estimated=points_in_range(cut.score, demo.final.exam.spec.max_score),
            true=true.score.estimate,
        )
        for cut, true in zip(demo.final.summary.estimate.cuts, demo.true_cuts, strict=True)
        if cut.score and true.score
    )
    return [*told, Report(_("── Estimated against true cuts ──"), compared)]

"""The whole class's official list. It never touches a submission or a snapshot."""

from dataclasses import dataclass, replace

import numpy as np

from bot.core.context import Context
from bot.exams import choosing
from bot.exams.cuts.service import ExamSummary, class_summary
from bot.score_lists.results import ScoreList
from engine.blur import BATCH, BLUR
from engine.errors import UserError
from engine.evidence import Poll
from storage.exam_file import ExamFile
from storage.records import Exam, OfficialList


@dataclass(frozen=True)
class Preview:
    exam: Exam
    read: ScoreList
    mean: float
    reveals_most: bool  # the class is so small that most of its scores are cuts


def preview(context: Context, which: str, read: ScoreList) -> Preview:
    """Checks a list against the exam, and stores nothing."""
    exam = choosing.named(context, which)
    if len(read.scores) < BATCH:
        raise UserError(
            "A list needs at least {least} scores. With fewer, the cuts would give them all away.",
            least=BATCH,
        )
    if read.maximum != exam.spec.max_score:  # It was edited while the file was read.
        raise UserError(
            "The file's scores are out of {stated}, but the exam is out of {maximum}.",
            stated=read.maximum,
            maximum=exam.spec.max_score,
        )
    return Preview(
        exam, read, float(np.mean(read.scores)), len(read.scores) < 2 * len(exam.spec.scale.bounds)
    )


def import_list(context: Context, which: str, read: ScoreList) -> ExamSummary:
    """Stores the list and a blurred copy, in place of any earlier one."""
    exam, server = preview(context, which, read).exam, context.server
    scores, blur = np.sort(read.scores), BLUR * exam.spec.max_score
    noise = np.random.default_rng(int.from_bytes(server.vault.digest("list noise", server.id, exam.id)))
    blurred = np.sort(noise.normal(scores, blur)).round(2)
    mean, sd = round(float(scores.mean()), 4), round(float(scores.std()), 4)
    official = OfficialList(tuple(scores.tolist()), Poll(tuple(blurred.tolist()), (), blur), mean, sd)
    exam = _replace_list(context, exam, official)
    return ExamSummary(exam, class_summary(server, exam))


def remove_list(context: Context, which: str) -> Exam:
    exam = choosing.choose_among(context, which)
    if not exam.has_official_list:
        raise UserError("{exam} has no official list.", exam=exam)
    return _replace_list(context, exam, None)


def _replace_list(context: Context, exam: Exam, official: OfficialList | None) -> Exam:
    def follow(file: ExamFile) -> None:
        file.official_list.delete()
        if exam.has_official_list:
            file.trend.delete()  # it holds that list's exact cuts
        if official:
            file.official_list.put(official)

    changed = context.change(replace(exam, has_official_list=official is not None), follow)
    context.server.file(exam).scrub()
    context.server.cache.forget(context.server.id)  # the other exams' fits have learnt from the list
    return changed

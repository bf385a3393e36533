"""Organisers' use-cases: the whole class's official list. It never touches a submission or a snapshot."""

from dataclasses import dataclass, replace
from enum import auto

import numpy as np

from bot.app import choosing
from bot.app.estimates import class_outlook
from bot.app.score_lists import ScoreList
from bot.app.snapshots import BATCH
from bot.app.viewing import Answer
from bot.app.visit import Visit
from engine.blur import BLUR
from engine.evidence import Poll
from engine.refusal import Cause, Refusal
from storage.exam_file import ExamFile
from storage.records import Exam, OfficialList


class BadImport(Cause):
    TOO_FEW = auto()
    OTHER_MAXIMUM = auto()
    NO_LIST = auto()
    NOT_FETCHED = auto()


@dataclass(frozen=True)
class Preview:
    exam: Exam
    read: ScoreList
    mean: float
    reveals_most: bool  # the class is so small that most of its scores are cuts


def preview(visit: Visit, which: str, read: ScoreList) -> Preview:
    exam = choosing.named(visit, which)
    if len(read.scores) < BATCH:
        raise Refusal(BadImport.TOO_FEW, least=BATCH)
    if read.stated_max not in (None, exam.paper.max_score):
        raise Refusal(BadImport.OTHER_MAXIMUM, stated=read.stated_max, maximum=exam.paper.max_score)
    return Preview(
        exam, read, float(np.mean(read.scores)), len(read.scores) < 2 * len(exam.paper.scale.bounds)
    )


def import_list(visit: Visit, which: str, read: ScoreList) -> Answer:
    exam, server = preview(visit, which, read).exam, visit.server
    scores, blur = np.sort(read.scores), BLUR * exam.paper.max_score
    noise = np.random.default_rng(int.from_bytes(server.vault.digest("list noise", server.id, exam.id)))
    blurred = np.sort(noise.normal(scores, blur)).round(2)
    mean, sd = round(float(scores.mean()), 4), round(float(scores.std()), 4)
    official = OfficialList(tuple(scores.tolist()), Poll(tuple(blurred.tolist()), (), blur), mean, sd)
    exam = _replace_list(visit, exam, official)
    return Answer(exam, class_outlook(server, exam))


def remove_list(visit: Visit, which: str) -> Exam:
    exam = choosing.choose_among(visit, which)
    if not exam.has_official_list:
        raise Refusal(BadImport.NO_LIST, exam=exam)
    return _replace_list(visit, exam, None)


def _replace_list(visit: Visit, exam: Exam, official: OfficialList | None) -> Exam:
    def follow(file: ExamFile) -> None:
        file.official_list.delete()
        if exam.has_official_list:
            file.trend.delete()  # it holds that list's exact cuts
        if official:
            file.official_list.put(official)

    changed = visit.change(replace(exam, has_official_list=official is not None), follow)
    visit.server.file(exam).scrub()
    visit.server.cache.forget(visit.server.id)  # the other exams' fits have learnt from the list
    return changed

"""From a stored exam to its posterior. Other members' scores come in through snapshots alone."""

from contextlib import suppress
from dataclasses import replace
from functools import partial

from bot.exams import last_grades, snapshots
from bot.exams.snapshots import MOST_LOOKUPS
from engine.blur import BATCH
from engine.census import Census, Official
from engine.cohort.conflict import has_conflict
from engine.cohort.history import MOST_EXAMS, summarise
from engine.cohort.model import CohortModel
from engine.errors import UserError
from engine.evidence import EXTREMES, Evidence, ExamSpec, Fact, FactKind, PastExam, Poll, Rank, fact_value
from engine.inference import infer
from engine.ledger import Own
from engine.national import graded_nationally
from engine.negative import from_zero
from engine.results import Posterior
from storage.records import Exam, MemberRow, OfficialList, Snapshot
from storage.server import Server

_NO_SCORES = Poll()
COMMON = 0.3  # of the scores: well above the share that are counted wrongly on purpose


def fitted(server: Server, exam: Exam, evidence: Evidence, purpose: str = "estimate") -> Posterior:
    """Evidence changes only with a snapshot, a fact or a setting, so one fit serves everyone until then."""
    return server.cache.get(server.id, exam.id, purpose, evidence, partial(infer, evidence))


def evidence_of(server: Server, exam: Exam) -> Evidence:
    """What the members' submissions and the organiser say, leaving aside an official list."""
    file = server.file(exam)
    snapshot, history = snapshots.latest(file, exam.spec), tuple(_past_exams(server, exam))
    evidence = Evidence(
        replace(exam.spec, step=_step(exam, snapshot)),
        snapshot.poll,
        exam.facts,
        exam.expectation,
        exam.fair_sample,
        history,
        exam.model,
        last_grades.latest(file),
    )
    return graded_nationally(evidence, exam.national_in_force)


def _step(exam: Exam, snapshot: Snapshot) -> float:
    """Whole points give way to tenths once many scores have decimals, or somebody's announced score has."""
    announced = any(fact.value % 1 for fact in exam.facts if fact.kind in (FactKind.CUT, *EXTREMES))
    typed = snapshot.with_decimals >= max(BATCH, COMMON * len(snapshot.poll.scores))
    return 0.1 if exam.spec.step == 1 and (announced or typed) else exam.spec.step


def class_posterior(server: Server, exam: Exam) -> tuple[Evidence, Posterior]:
    """The one posterior that the whole server shares."""
    if official := official_list(server, exam):
        spec = replace(exam.spec, size=len(official.scores))
        evidence = Evidence(spec, official.blurred, _list_facts(official), fair_sample=True)
        evidence = graded_nationally(evidence, exam.national_in_force)
        exact = partial(_official_posterior, evidence, official)
        return evidence, server.cache.get(server.id, exam.id, "official", evidence, exact)
    evidence = evidence_of(server, exam)
    return evidence, fitted(server, exam, evidence)


def with_own(shared: Posterior, row: MemberRow) -> tuple[Posterior, Rank | None]:
    """The posterior with the member's own exact score and slip, counted once, and any known rank."""
    if (entry := row.live) is None:
        return shared, None
    if isinstance(shared, Official) and row.lookups <= MOST_LOOKUPS:
        return shared, shared.exact.rank(entry.score) if shared.exact.has(entry.score) else None
    return shared.including(*own) if (own := own_reading(row)) else shared, entry.rank


def own_reading(row: MemberRow) -> Own | None:
    """None after a withdrawal, while the snapshot still holds a copy that can't be taken out."""
    return Own(row.live.reading, row.blurred) if row.live and not row.lingers else None


def official_list(server: Server, exam: Exam) -> OfficialList | None:
    """A long one is slow to fetch, and it changes only with the exam's revision."""
    if not exam.has_official_list:
        return None
    return server.cache.get(server.id, exam.id, "list", exam.revision, server.file(exam).official_list.get)


def _list_facts(official: OfficialList) -> tuple[Fact, ...]:
    return Fact(FactKind.MEAN, official.mean), Fact(FactKind.SD, official.sd)


def _official_posterior(evidence: Evidence, official: OfficialList) -> Official:
    return Official(Census(evidence.spec, official.scores), infer(evidence))


def taught_by(server: Server, exam: Exam) -> PastExam | None:
    """What the exam teaches the estimator about this server. It takes an official mean."""
    spec, facts = exam.spec, exam.facts
    with suppress(UserError):  # one damaged exam must not take the others with it
        if official := official_list(server, exam):
            spec, facts = replace(spec, size=len(official.scores)), _list_facts(official)
        if fact_value(facts, FactKind.MEAN) is not None:
            snapshot = snapshots.latest(server.file(exam), spec)
            source = spec, _NO_SCORES if snapshot.provisional else snapshot.poll, facts
            return server.cache.get(server.id, exam.id, "taught", source, partial(_lesson, *source))
    return None


def _past_exams(server: Server, exam: Exam) -> list[PastExam]:
    """Exams made together count as earlier than each other, since any of them may be sat first."""
    announced = [
        other
        for other in server.exams.values()
        if other.id != exam.id
        and other.created <= exam.created
        and (not other.opener or other.channel == exam.channel)  # a member's figures reach no other course
        and (other.has_official_list or (other.facts and fact_value(other.facts, FactKind.MEAN) is not None))
    ]
    expired = [past for exam_id, past in server.profile.past_exams.items() if exam_id not in server.exams]
    live = filter(None, (taught_by(server, past) for past in server.one_by_one(announced[-MOST_EXAMS:])))
    return [*expired, *live][-MOST_EXAMS:]


def _lesson(spec: ExamSpec, poll: Poll, facts: tuple[Fact, ...]) -> PastExam | None:
    """Scores that conflict with the official mean are on some other footing, and would mislead."""
    past = from_zero(Evidence(spec, poll, facts))
    return None if has_conflict(CohortModel.of(past)) else summarise(past.spec, past.poll, past.facts)

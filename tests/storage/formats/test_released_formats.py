"""Each folder here holds one simulated server, as that release stored it. Never regenerate one."""

import json
import shutil
import sqlite3
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

import pytest
from pydantic_core import to_jsonable_python

from bot.core.context import Context
from bot.exams import snapshots
from bot.exams.cuts import service as cuts
from bot.exams.snapshots import own_row
from bot.exams.submit import service as submitting
from engine.evidence import Expectation, Fact, FactKind, Model, Rank
from storage.courses import Courses
from storage.records import Board, Mark, MemberRow
from storage.store import Store

RENAMED = {"paper": "spec", "exam_paper": "exam_spec"}
FULL = Path(__file__).with_name("0.1.0-every-field")


def test_the_first_format_opens_and_carries_on(tmp_path, vault):
    folder = tmp_path / "servers" / "1"
    folder.mkdir(parents=True)
    for dump in Path(__file__).with_name("0.1.0").glob("*.sql"):
        with closing(sqlite3.connect(folder / f"{dump.stem}.db")) as db:
            db.executescript(dump.read_text())

    with Store(tmp_path, vault) as store:
        server = store.server(1)
        maths, english = server.exams.values()

        def context(member):
            return Context(server, member, datetime(2027, 1, 3, tzinfo=UTC), roles=frozenset({7}))

        assert (maths.name, maths.role, maths.channel, maths.board) == ("수학 중간", 7, 8, Board(8, 9, "ko"))
        assert (maths.spec.size, maths.spec.extra_credit, maths.spec.scale.bounds) == (
            227,
            5,
            (10, 34, 66, 90),
        )
        assert maths.expectation == Expectation(60, 8, 15)
        assert maths.facts[1:] == (Fact(FactKind.CUT, 90, grade="1"), Fact(FactKind.AT_LEAST, 95, people=5))
        assert (english.closed, english.fair_sample, english.model) == (True, True, Model.TEXTBOOK)
        assert [cut.score.estimate for cut in cuts.cuts(context(0), "English").summary.estimate.cuts] == [
            70,
            50,
        ]

        rows = [own_row(context(member), maths) for member in range(1, 7)]
        assert [row.entry and row.entry.score for row in rows] == [82.5, 82, None, 91, 64, 73]
        assert (rows[0].entry.rank, rows[1].entry.is_share) == (Rank(52, 2, 227), True)
        assert rows[2] == MemberRow(snapshots=1, lingers=True)
        assert server.file(maths).trend.get()[-1].count == 5

        (course,) = Courses(server).all
        assert (course.credits, [part.weight for part in course.parts]) == (4, [30, 30, 40])
        assert list(Courses(server).marks(course, 1).values()) == [Mark(38, 40)]

        # The waiting score and the withdrawal both carry on into the next snapshot.
        for member in range(7, 11):
            submitting.submit(context(member), "70", maths.id)
        poll = snapshots.latest(server.file(maths), maths.spec).poll
        assert (len(poll.scores), len(poll.slips)) == (9, 2)


def as_released(found, expected):
    """What was found, without the fields that later releases have added."""
    if isinstance(expected, dict) and isinstance(found, dict) and all(map(str.isidentifier, expected)):
        return {name: as_released(found[RENAMED.get(name, name)], value) for name, value in expected.items()}
    if isinstance(expected, dict) and isinstance(found, dict):
        return {key: as_released(value, expected.get(key)) for key, value in found.items()}
    if isinstance(expected, list) and isinstance(found, list):
        is_reading = len(expected) == 2 and found[2:] == [0]
        return [as_released(*pair) for pair in zip(found[:2] if is_reading else found, expected, strict=True)]
    return found


def everything_in(server, members):
    def exam_in_full(exam):
        file = server.file(exam)
        return {
            "exam": exam,
            "rows": {key.hex(): row for key, row in file.members.all().items()},
            "waiting": {key.hex(): counts for key, counts in file.waiting().items()},
            "snapshot": file.snapshot.get(),
            "last_grades": file.last_grades.get(),
            "trend": file.trend.get(),
            "list": file.official_list.get(),
        }

    def course_in_full(course):
        marks = {member: Courses(server).marks(course, member) for member in members}
        by_number = {member: {p.number: mark for p, mark in own.items()} for member, own in marks.items()}
        cards = {member: Courses(server).report_card(course, member) for member in members}
        return {"course": course, "marks": by_number, "report_cards": cards}

    found = {
        "profile": server.profile,
        "exams": {exam.id: exam_in_full(exam) for exam in server.exams.values()},
        "courses": {course.id: course_in_full(course) for course in Courses(server).all},
    }
    return json.loads(json.dumps(to_jsonable_python(found)).replace(':00Z"', ':00+00:00"'))


@pytest.mark.parametrize("folder", [FULL, FULL.with_name("0.2.0")], ids=lambda folder: folder.name)
def test_every_field_keeps_its_value_and_every_exam_is_answered(tmp_path, vault, folder):
    expected = json.loads((folder / "expected.json").read_text("utf-8"))
    shutil.copytree(folder / "servers", tmp_path / "servers")
    ((server_id, stored),) = expected["servers"].items()
    with Store(tmp_path, vault) as store:
        server = store.server(int(server_id))
        assert as_released(everything_in(server, expected["members"]), stored) == stored
        context = Context(server, 0, datetime(2026, 1, 2, tzinfo=UTC))
        assert all(cuts.cuts(context, exam).summary.estimate.cuts for exam in list(server.exams))


def test_the_first_formats_exams_take_more_scores(tmp_path, vault):
    shutil.copytree(FULL / "servers", tmp_path / "servers")
    with Store(tmp_path, vault) as store:
        server = store.server(*store.server_ids())
        now, maths = datetime(2026, 1, 2, tzinfo=UTC), server.exams["ffc01e7ec6"]
        for member in range(3):
            submitting.submit(Context(server, member, now, roles=frozenset({maths.role})), "70", maths.id)
        poll = snapshots.latest(server.file(maths), maths.spec).poll
        assert (len(poll.scores), len(poll.slips)) == (13, 1)  # one withdrawn, and one slip withheld

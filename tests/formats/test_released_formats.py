"""Each folder here is a dump of one simulated server, as that release stored it. Never regenerate one."""

import sqlite3
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

import pytest

from bot.app import snapshots, submitting, viewing
from bot.app.visit import Visit
from engine.evidence import Expectation, Fact, FactKind, Model, Rank
from storage.courses import Courses, Mark
from storage.records import Board, Row
from storage.store import Store

RELEASES = sorted(path.name for path in Path(__file__).parent.glob("[0-9]*"))


@pytest.mark.parametrize("release", RELEASES)
def test_stored_data_opens_whole(release, tmp_path, vault):
    folder = tmp_path / "servers" / "1"
    folder.mkdir(parents=True)
    for dump in Path(__file__).with_name(release).glob("*.sql"):
        with closing(sqlite3.connect(folder / f"{dump.stem}.db")) as db:
            db.executescript(dump.read_text())

    with Store(tmp_path, vault) as store:
        server = store.server(1)
        maths, english = server.exams.values()

        def visit(member):
            return Visit(server, member, datetime(2027, 1, 3, tzinfo=UTC), roles=frozenset({7}))

        assert (maths.name, maths.role, maths.channel, maths.board) == ("수학 중간", 7, 8, Board(8, 9, "ko"))
        assert (maths.paper.size, maths.paper.extra_credit, maths.paper.scale.bounds) == (
            227,
            5,
            (10, 34, 66, 90),
        )
        assert maths.expectation == Expectation(60, 8, 15)
        assert maths.facts[1:] == (Fact(FactKind.CUT, 90, grade="1"), Fact(FactKind.AT_LEAST, 95, people=5))
        assert (english.closed, english.fair_sample, english.model) == (True, True, Model.TEXTBOOK)
        assert [cut.score.estimate for cut in viewing.cuts(visit(0), "English").outlook.estimate.cuts] == [
            70,
            50,
        ]

        rows = [viewing.own_row(visit(member), maths) for member in range(1, 7)]
        assert [row.entry and row.entry.score for row in rows] == [82.5, 82, None, 91, 64, 73]
        assert (rows[0].entry.rank, rows[1].entry.is_share) == (Rank(52, 2, 227), True)
        assert rows[2] == Row(snapshots=1, lingers=True)
        assert server.file(maths).trend.get()[-1].count == 5

        (course,) = Courses(server).all
        assert (course.credits, [part.weight for part in course.parts]) == (4, [30, 30, 40])
        assert list(Courses(server).marks(course, 1).values()) == [Mark(38, 40)]

        # The waiting score and the withdrawal both carry on into the next snapshot.
        for member in range(7, 11):
            submitting.submit(visit(member), "70", maths.id)
        poll = snapshots.latest(server.file(maths), maths.paper).poll
        assert (len(poll.scores), len(poll.slips)) == (9, 2)

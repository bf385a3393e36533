"""The use-cases, on a real store."""

from datetime import UTC, datetime, timedelta

import pytest

from bot.app import card, exams, importing, privacy, retention, submitting
from bot.app.score_lists import read_scores
from bot.app.semester import courses, planning
from bot.app.semester.courses import BadCourse, Changes, Dropping
from bot.app.semester.plan import BadPlan
from bot.app.semester.planning import Question
from bot.app.semester.typed import BadParts
from bot.app.typed import BadTyping
from bot.app.visit import Visit
from engine.refusal import Refusal

NOW = datetime(2027, 4, 26, tzinfo=UTC)
MEMBER = 412345678901234567
PARTS = "중간 30, 기말 30, 수행 /40 40"


@pytest.fixture
def visit(store):
    return lambda member=MEMBER, days=0: Visit(store.server(1), member, NOW + timedelta(days))


@pytest.fixture
def maths(visit):
    """A course whose midterm has a poll of ten, with the member's 82 waiting."""
    (exam,) = exams.create(visit(), "수학 중간", exams.Changes(size=100, model="textbook"))
    courses.create(visit(), "수학", Changes(PARTS))
    for member, score in enumerate([64, 91, 55, 73, 68, 77, 49, 88, 60, 71]):
        submitting.submit(visit(member), str(score))
    submitting.submit(visit(), "82")
    return exam


def plan(visit, **asked):
    return planning.need(visit, Question(**asked)).plan


def figures(visit, **asked):
    found = plan(visit, **asked)
    return [need.chances.tolist() for need in found.needs], [piece.count for piece in found.pieces]


def links(visit, course=""):
    return [link.exam and link.exam.name for link in courses.choose(visit, course).links]


def cause(use_case, *arguments, **options):
    with pytest.raises(Refusal) as refused:
        use_case(*arguments, **options)
    return refused.value.cause


def stored_bytes(store):
    return b"".join(path.read_bytes() for path in store.folder.rglob("catalogue.db*"))


def mark_rows(store):
    return store.server(1).catalogue.execute("SELECT key, sealed FROM marks")


@pytest.mark.parametrize(
    ("course", "part", "names", "linked"),
    [
        ("수학", "중간", "수학 중간, 영어 중간", "수학 중간"),
        ("수학", "중간고사", "2027학년도 1학기 수학중간", "2027학년도 1학기 수학중간"),
        ("수학", "중간", "중간고사 (수학)", "중간고사 (수학)"),
        ("수학", "중간", "중간고사", "중간고사"),
        ("수학", "수학 중간", "수학 중간고사", "수학 중간고사"),
        ("Maths", "Mid-term", "MATHS midterm exam", "MATHS midterm exam"),
        ("2학기 수학", "중간", "1학기 수학 중간, 2학기 수학 중간", "2학기 수학 중간"),
        ("수학", "중간", "1학기 수학 중간, 2학기 수학 중간", None),
        ("수학", "중간", "수학II 중간", None),
        ("Maths", "Midterm", "Further Maths midterm, Maths midterm 2", None),
        ("C", "Midterm", "C++ midterm", None),
    ],
)
def test_parts_find_their_exam_only_where_it_is_clear(visit, course, part, names, linked):
    exams.create(visit(), names, exams.Changes())
    understood = courses.create(visit(), course, Changes(f"{part} 50, Essay 50"))
    assert links(visit()) == [linked, None]
    assert bool(understood.unclear) == (linked is None)


def test_an_exam_made_later_joins_unless_two_courses_could_mean_it(visit):
    for name in ("수학", "영어"):
        courses.create(visit(), name, Changes(PARTS))
    exams.create(visit(), "수학 기말고사, 중간고사", exams.Changes(scale="5-grade", size=178, max=50))
    assert (links(visit(), "수학"), links(visit(), "영어")) == ([None, "수학 기말고사", None], [None] * 3)
    found = plan(visit(), course="수학")
    assert (len(found.needs), found.size, found.pieces[1].part.max_score) == (5, 178, 50)


def test_links_survive_renaming_and_can_be_changed(visit, maths):
    exams.edit(visit(), maths.id, "4월 시험", exams.Changes())
    assert links(visit()) == ["4월 시험", None, None]
    assert cause(courses.link, visit(), "", "기말", "4월") is BadCourse.EXAM_TAKEN
    courses.link(visit(), "", "중간", "")
    exams.create(visit(), "수학 중간", exams.Changes())
    assert links(visit()) == [None] * 3


def test_a_waiting_score_and_anothers_marks_change_nothing(visit, maths):
    before = figures(visit())
    submitting.submit(visit(50), "100")
    plan(visit(50), marks="수행 1")
    assert figures(visit()) == before
    assert plan(visit()).pieces[2].score is None


def test_own_score_is_counted_once(visit, maths):
    def counts(member):
        piece = plan(visit(member)).pieces[0]
        return piece.count, piece.part.posterior.estimate.count

    assert (counts(MEMBER), counts(0), counts(99)) == ((11, 11), (10, 10), (10, 10))
    privacy.withdraw(visit(0))
    submitting.submit(visit(0), "64")
    assert counts(0) == (10, 10)


def test_a_slip_moves_what_is_needed(visit, maths):
    without = plan(visit(), marks="35").needs[3].even
    submitting.submit(visit(), "82", rank="2")
    assert plan(visit()).needs[3].even < without - 10


def test_an_official_rank_is_used_while_lookups_last(visit, maths):
    importing.import_list(
        visit(), maths.id, read_scores("\n".join(map(str, ["score", *range(100, 0, -1)])).encode(), 100)
    )
    assert plan(visit()).pieces[0].part.top == 0.185
    submitting.submit(visit(), "82.5", correction=True)
    assert plan(visit()).pieces[0].part.top is None  # nobody on the list has it
    for score in ("70", "71"):
        submitting.submit(visit(), score, correction=True)
    assert plan(visit()).pieces[0].part.top is None


def test_an_exam_made_in_advance_is_still_assumed_to_resemble_the_midterm(visit, maths):
    before = figures(visit())
    exams.create(visit(), "수학 기말", exams.Changes())
    assert figures(visit()) == before


def test_a_deleted_exam_leaves_a_part_that_takes_a_mark(visit, maths):
    assert cause(plan, visit(), marks="중간 90") is BadPlan.ALREADY_SUBMITTED
    exams.edit(visit(), "", None, exams.Changes(scale="5-grade"))
    courses.edit(visit(), "", None, Changes())
    exams.delete(visit(), maths.id)
    assert (plan(visit()).earned, plan(visit()).size, len(plan(visit()).needs)) == (0, 100, 5)
    assert plan(visit(), marks="중간 90").earned == 27


def test_a_damaged_exam_leaves_the_rest_of_the_course(store, visit, maths):
    plan(visit(), marks="38")
    path = store.server(1).file(maths).path
    store.close()
    path.write_bytes(b"not a database" * 500)
    found = plan(visit())
    assert (found.pieces[0].unreadable, found.earned) == (True, 38)
    assert [one.course.name for one in card.card(visit()).courses] == ["수학"]


def test_scores_follow_an_edited_maximum(visit):
    exams.create(visit(), "수학 중간", exams.Changes())
    courses.create(visit(), "수학", Changes(PARTS, scale="성취도"))
    submitting.submit(visit(), "45")
    plan(visit(), marks="수행 30")
    exams.edit(visit(), "", None, exams.Changes(max=150))
    assert plan(visit()).earned == 9 + 30
    exams.edit(visit(), "", None, exams.Changes(max=40))
    courses.edit(visit(), "", None, Changes("중간 30, 기말 30, 수행 /20 40"))
    assert [piece.outdated for piece in plan(visit()).pieces] == [True, False, True]


def test_a_bare_mark_that_could_be_out_of_the_weight_is_asked_about(visit):
    courses.create(visit(), "수학", Changes("중간 60, 수행 40", scale="성취도"))
    assert cause(plan, visit(), marks="수행 38") is BadParts.OUT_OF_WHAT
    assert plan(visit(), marks="수행 95").earned == plan(visit(), marks="수행 38/40").earned == 38


@pytest.mark.parametrize(
    ("asked", "why"),
    [
        ({"marks": "수행 41"}, BadTyping.ABOVE_MAXIMUM),
        ({"grade": "A"}, BadPlan.NO_SUCH_GRADE),
        ({"what_if": "101"}, BadTyping.ABOVE_MAXIMUM),
        ({"means": "중간 60"}, BadPlan.MEAN_IS_POLLED),
        ({"marks": "수행 38, 기말 90", "what_if": "50"}, BadPlan.NOTHING_REMAINS),
        ({"course": "영어"}, BadCourse.NO_SUCH_COURSE),
    ],
)
def test_a_refused_question_stores_nothing(store, visit, maths, asked, why):
    assert cause(plan, visit(), **{"marks": "수행 38"} | asked) is why
    assert mark_rows(store) == []


def test_marks_stay_with_their_part_through_edits(visit, maths):
    plan(visit(), marks="38")
    courses.edit(visit(), "", "미적분", Changes("수행평가 20, 중간고사 40, 기말 40"))
    assert [piece.earned for piece in plan(visit()).pieces] == [19, 32.8, 0]
    replaced = Changes("발표 20, 중간 40, 기말 40")
    assert isinstance(courses.edit(visit(), "", None, replaced), Dropping)
    assert plan(visit()).earned == 51.8
    courses.edit(visit(), "", None, replaced, confirmed=True)
    assert plan(visit()).earned == 32.8


def test_marks_are_stored_without_id_score_or_telling_length(store, visit, maths):
    plan(visit(), marks="수행 37.1234, 기말 9/10")
    stored, rows = stored_bytes(store), mark_rows(store)
    assert len(rows) == 2 and len({len(sealed) for _, sealed in rows}) == 1
    assert rows[0][0][-16:] != rows[1][0][-16:]
    secrets = [str(MEMBER).encode(), MEMBER.to_bytes(8), b"37.1234", "수행".encode()]
    assert [secret for secret in secrets if secret in stored] == []


@pytest.mark.parametrize(
    "delete",
    [
        lambda store, visit: privacy.forget(visit),
        lambda store, visit: planning.delete_marks(visit, ""),
        lambda store, visit: courses.delete(visit, "수학"),
        lambda store, visit: courses.edit(visit, "", None, Changes("중간 50, 기말 50"), confirmed=True),
        lambda store, visit: retention.tidy(store, 1, NOW + timedelta(180), None),
    ],
)
def test_deleting_leaves_no_version_of_a_mark(store, visit, delete):
    courses.create(visit(), "수학", Changes(PARTS, scale="성취도"))
    versions = set()
    for mark in (30, 38):
        others = set(mark_rows(store)) - versions
        plan(visit(), marks=str(mark))
        versions |= set(mark_rows(store)) - others
        for member in range(mark * 100, mark * 100 + 20):
            plan(visit(member), marks="20")
    assert len(versions) == 2 and any(sealed[:32] in stored_bytes(store) for _, sealed in versions)
    assert [course.name for course in privacy.holdings(visit()).courses] == ["수학"]
    delete(store, visit())
    stored = stored_bytes(store)
    traces = [key[-16:] for key, _ in versions]
    traces += [sealed[at : at + 16] for _, sealed in versions for at in range(0, len(sealed) - 16, 16)]
    assert [trace for trace in traces if trace in stored] == []
    assert privacy.holdings(visit()).courses == ()


def test_forgetting_and_deleting_leave_the_rest(visit):
    for name in ("수학", "영어"):
        courses.create(visit(), name, Changes(PARTS, scale="성취도"))
        for member in (1, 2):
            plan(visit(member), course=name, marks="38")
    privacy.forget(visit(1))
    courses.delete(visit(), "수학")
    assert [plan(visit(member)).earned for member in (1, 2)] == [0, 38]


def test_a_mark_puts_off_expiry(store, visit):
    courses.create(visit(), "수학", Changes(PARTS, scale="성취도"))
    plan(visit(days=100), marks="38")
    retention.tidy(store, 1, NOW + timedelta(279), None)
    assert plan(visit()).earned == 38
    retention.tidy(store, 1, NOW + timedelta(280), None)
    assert cause(plan, visit()) is BadCourse.NO_COURSES


def test_the_average_is_weighted_by_credits_within_each_scale(visit):
    for name, credits, scale, mark in [
        ("a", "4", "english", 95),
        ("b", "1", "english", 65),
        ("c", "2", "성취도", 50),
    ]:
        courses.create(visit(), name, Changes("Essay 100", credits, scale))
        plan(visit(), course=name, marks=str(mark))
    courses.create(visit(), "not taken", Changes(PARTS))
    numbered, lettered = card.card(visit()).averages
    assert (numbered.grade.low, numbered.grade.estimate, numbered.grade.high) == (1.6,) * 3
    assert (numbered.count, lettered.nearest(lettered.grade.estimate)) == (2, "E")

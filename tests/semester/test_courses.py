"""The use-cases, on a real store."""

from datetime import UTC, datetime, timedelta

import pytest

from bot.card import service as card
from bot.core.context import Context
from bot.core.report import Question
from bot.exams.official import service as official
from bot.exams.setup import service as setup
from bot.exams.submit import service as submitting
from bot.hosting import retention
from bot.privacy import service as privacy
from bot.score_lists.results import Reading
from bot.score_lists.service import read_scores
from bot.semester.courses import service as courses
from bot.semester.courses.service import CourseChanges
from bot.semester.need import service as need
from bot.semester.need.plan import NeedOptions
from engine.errors import UserError

NOW = datetime(2027, 4, 26, tzinfo=UTC)
MEMBER = 412345678901234567
PARTS = "중간 30, 기말 30, 수행 /40 40"


@pytest.fixture
def context(store):
    return lambda member=MEMBER, days=0: Context(store.server(1), member, NOW + timedelta(days))


@pytest.fixture
def maths(context):
    """A course whose midterm has a poll of ten, with the member's 82 waiting."""
    (exam,) = setup.create(context(), "수학 중간", {"size": 100, "model": "textbook"})
    courses.create(context(), "수학", CourseChanges(PARTS))
    for member, score in enumerate([64, 91, 55, 73, 68, 77, 49, 88, 60, 71]):
        submitting.submit(context(member), str(score))
    submitting.submit(context(), "82")
    return exam


def plan(context, **asked):
    return need.plan_for(context, NeedOptions(**asked)).plan


def figures(context, **asked):
    found = plan(context, **asked)
    return [need.chances.tolist() for need in found.needs], [piece.count for piece in found.pieces]


def links(context, course=""):
    return [link.exam and link.exam.name for link in courses.choose(context, course).links]


def cause(use_case, *arguments, **options):
    with pytest.raises(UserError) as refused:
        use_case(*arguments, **options)
    return refused.value.message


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
def test_parts_find_their_exam_only_where_it_is_clear(context, course, part, names, linked):
    setup.create(context(), names, {})
    (understood,) = courses.create(context(), course, CourseChanges(f"{part} 50, Essay 50"))
    assert links(context()) == [linked, None]
    assert bool(understood.unclear) == (linked is None)


def test_an_exam_made_later_joins_unless_two_courses_could_mean_it(context):
    for name in ("수학", "영어"):
        courses.create(context(), name, CourseChanges(PARTS))
    setup.create(context(), "수학 기말고사, 중간고사", {"scale": "5-grade", "size": 178, "max": 50})
    assert (links(context(), "수학"), links(context(), "영어")) == ([None, "수학 기말고사", None], [None] * 3)
    found = plan(context(), course="수학")
    assert (len(found.needs), found.size, found.pieces[1].part.max_score) == (5, 178, 50)


def test_links_survive_renaming_and_can_be_changed(context, maths):
    setup.edit(context(), maths.id, "4월 시험", {})
    assert links(context()) == ["4월 시험", None, None]
    assert "is already the part" in cause(courses.link, context(), "", "기말", "4월")
    courses.link(context(), "", "중간", "")
    setup.create(context(), "수학 중간", {})
    assert links(context()) == [None] * 3


def test_a_waiting_score_and_anothers_marks_change_nothing(context, maths):
    before = figures(context())
    submitting.submit(context(50), "100")
    plan(context(50), marks="수행 1")
    assert figures(context()) == before
    assert plan(context()).pieces[2].score is None


def test_own_score_is_counted_once(context, maths):
    def counts(member):
        piece = plan(context(member)).pieces[0]
        return piece.count, piece.part.posterior.estimate.count

    assert (counts(MEMBER), counts(0), counts(99)) == ((11, 11), (10, 10), (10, 10))
    privacy.withdraw(context(0))
    submitting.submit(context(0), "64")
    assert counts(0) == (10, 10)


def test_a_slip_moves_what_is_needed(context, maths):
    without = plan(context(), marks="35").needs[3].even
    submitting.submit(context(), "82", rank="2")
    assert plan(context()).needs[3].even < without - 10


def test_an_official_rank_is_used_while_lookups_last(context, maths):
    official.import_list(
        context(),
        maths.id,
        read_scores("\n".join(map(str, ["score", *range(100, 0, -1)])).encode(), Reading(100)),
    )
    assert plan(context()).pieces[0].part.top == 0.185
    submitting.submit(context(), "82.5", correction=True)
    assert plan(context()).pieces[0].part.top is None  # nobody on the list has it
    for score in ("70", "71"):
        submitting.submit(context(), score, correction=True)
    assert plan(context()).pieces[0].part.top is None


def test_an_exam_made_in_advance_is_still_assumed_to_resemble_the_midterm(context, maths):
    before = figures(context())
    setup.create(context(), "수학 기말", {})
    assert figures(context()) == before


def test_a_deleted_exam_leaves_a_part_that_takes_a_mark(context, maths):
    assert "You submitted a score to" in cause(plan, context(), marks="중간 90")
    setup.edit(context(), "", None, {"scale": "5-grade"})
    courses.edit(context(), "", None, CourseChanges())
    setup.delete(context(), maths.id, confirmed=True)
    assert (plan(context()).earned, plan(context()).size, len(plan(context()).needs)) == (0, 100, 5)
    assert plan(context(), marks="중간 90").earned == 27


def test_a_damaged_exam_leaves_the_rest_of_the_course(store, context, maths):
    plan(context(), marks="38")
    path = store.server(1).file(maths).path
    store.close()
    path.write_bytes(b"not a database" * 500)
    found = plan(context())
    assert (found.pieces[0].unreadable, found.earned) == (True, 38)
    assert [one.course.name for one in card.card(context()).courses] == ["수학"]


def test_scores_follow_an_edited_maximum(context):
    setup.create(context(), "수학 중간", {})
    courses.create(context(), "수학", CourseChanges(PARTS, scale="성취도"))
    submitting.submit(context(), "45")
    plan(context(), marks="수행 30")
    setup.edit(context(), "", None, {"max": 150})
    assert plan(context()).earned == 9 + 30
    setup.edit(context(), "", None, {"max": 40})
    courses.edit(context(), "", None, CourseChanges("중간 30, 기말 30, 수행 /20 40"))
    assert [piece.outdated for piece in plan(context()).pieces] == [True, False, True]


def test_a_bare_mark_that_could_be_out_of_the_weight_is_asked_about(context):
    courses.create(context(), "수학", CourseChanges("중간 60, 수행 40", scale="성취도"))
    assert "What is the {score} for {part} out of? Write it like {score}/{weight} or {score}/100." in cause(
        plan, context(), marks="수행 38"
    )
    assert plan(context(), marks="수행 95").earned == plan(context(), marks="수행 38/40").earned == 38


@pytest.mark.parametrize(
    ("asked", "why"),
    [
        ({"marks": "수행 41"}, "If it is out of"),
        ({"grade": "A"}, "isn't a grade on this"),
        ({"what_if": "101"}, "If it is out of"),
        ({"means": "중간 60"}, "comes from its poll"),
        ({"marks": "수행 38, 기말 90", "what_if": "50"}, "Every part has a score"),
        ({"course": "영어"}, "This server has no course"),
    ],
)
def test_a_refused_question_stores_nothing(store, context, maths, asked, why):
    assert why in cause(plan, context(), **{"marks": "수행 38"} | asked)
    assert mark_rows(store) == []


def test_marks_stay_with_their_part_through_edits(context, maths):
    plan(context(), marks="38")
    courses.edit(context(), "", "미적분", CourseChanges("수행평가 20, 중간고사 40, 기말 40"))
    assert [piece.earned for piece in plan(context()).pieces] == [19, 32.8, 0]
    replaced = CourseChanges("발표 20, 중간 40, 기말 40")
    with pytest.raises(Question):
        courses.edit(context(), "", None, replaced)
    assert plan(context()).earned == 51.8
    courses.edit(context(), "", None, replaced, confirmed=True)
    assert plan(context()).earned == 32.8


def test_marks_are_stored_without_id_score_or_telling_length(store, context, maths):
    plan(context(), marks="수행 37.1234, 기말 9/10")
    stored, rows = stored_bytes(store), mark_rows(store)
    assert len(rows) == 2 and len({len(sealed) for _, sealed in rows}) == 1
    assert rows[0][0][-16:] != rows[1][0][-16:]
    secrets = [str(MEMBER).encode(), MEMBER.to_bytes(8), b"37.1234", "수행".encode()]
    assert [secret for secret in secrets if secret in stored] == []


@pytest.mark.parametrize(
    "delete",
    [
        lambda store, context: privacy.forget(context),
        lambda store, context: need.delete_marks(context, ""),
        lambda store, context: courses.delete(context, "수학", confirmed=True),
        lambda store, context: courses.edit(
            context, "", None, CourseChanges("중간 50, 기말 50"), confirmed=True
        ),
        lambda store, context: retention.clean_up(store, 1, NOW + timedelta(180), None),
    ],
)
def test_deleting_leaves_no_version_of_a_mark(store, context, delete):
    courses.create(context(), "수학", CourseChanges(PARTS, scale="성취도"))
    versions = set()
    for mark in (30, 38):
        others = set(mark_rows(store)) - versions
        plan(context(), marks=str(mark))
        versions |= set(mark_rows(store)) - others
        for member in range(mark * 100, mark * 100 + 20):
            plan(context(member), marks="20")
    assert len(versions) == 2 and any(sealed[:32] in stored_bytes(store) for _, sealed in versions)
    assert [course.name for course in privacy.holdings(context()).courses] == ["수학"]
    delete(store, context())
    stored = stored_bytes(store)
    traces = [key[-16:] for key, _ in versions]
    traces += [sealed[at : at + 16] for _, sealed in versions for at in range(0, len(sealed) - 16, 16)]
    assert [trace for trace in traces if trace in stored] == []
    assert privacy.holdings(context()).courses == ()


def test_forgetting_and_deleting_leave_the_rest(context):
    for name in ("수학", "영어"):
        courses.create(context(), name, CourseChanges(PARTS, scale="성취도"))
        for member in (1, 2):
            plan(context(member), course=name, marks="38")
    privacy.forget(context(1))
    courses.delete(context(), "수학", confirmed=True)
    assert [plan(context(member)).earned for member in (1, 2)] == [0, 38]


def test_a_mark_puts_off_expiry(store, context):
    courses.create(context(), "수학", CourseChanges(PARTS, scale="성취도"))
    plan(context(days=100), marks="38")
    retention.clean_up(store, 1, NOW + timedelta(279), None)
    assert plan(context()).earned == 38
    retention.clean_up(store, 1, NOW + timedelta(280), None)
    assert need.plan_for(context(), NeedOptions()) is None


def test_the_average_is_weighted_by_credits_within_each_scale(context):
    for name, credits, scale, mark in [
        ("a", "4", "english", 95),
        ("b", "1", "english", 65),
        ("c", "2", "성취도", 50),
    ]:
        courses.create(context(), name, CourseChanges("Essay 100", credits, scale))
        plan(context(), course=name, marks=str(mark))
    courses.create(context(), "not taken", CourseChanges(PARTS))
    numbered, lettered = card.card(context()).averages
    assert (numbered.grade.low, numbered.grade.estimate, numbered.grade.high) == (1.6,) * 3
    assert (numbered.count, lettered.nearest(lettered.grade.estimate)) == (2, "E")

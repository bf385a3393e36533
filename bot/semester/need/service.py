"""What one member needs in a course. Others' scores come in through the exams' posteriors alone."""

from dataclasses import dataclass, replace
from fractions import Fraction

from bot.core.context import Context
from bot.core.linking import LinkedCourse, LinkedPart
from bot.core.typed import TypedScore, points_on, score_within
from bot.exams.posteriors import class_posterior, with_own
from bot.exams.snapshots import own_row
from bot.semester.courses import service as courses
from bot.semester.need.plan import Plan, PlanPart, make_plan
from bot.semester.parts import parse_marks
from engine.errors import UserError
from engine.semester.classes import Part
from engine.semester.totals import exact
from storage.courses import Courses
from storage.records import Course, CoursePart, Exam, Mark, MemberRow


@dataclass(frozen=True)
class OwnPart:
    """A member's own numbers for one part. They cost no estimate to look up."""

    link: LinkedPart
    row: MemberRow | None  # None where the exam's file can't be read
    mark: Mark | None

    @property
    def is_submitted(self) -> bool:
        return bool(self.row and self.row.live)

    @property
    def share(self) -> Fraction | None:
        """A submitted score wins over a mark."""
        link, mark = self.link, self.mark
        if self.row and self.row.live:
            return exact(self.row.live.score) / exact(link.max_score)
        if mark is None:
            return None
        share = exact(mark.points) / exact(mark.out_of or link.max_score)
        ceiling = link.exam.spec.ceiling if link.exam else link.max_score
        return share if round(share * link.max_score, 4) <= round(ceiling, 4) else None


def own_parts(context: Context, linked: LinkedCourse) -> list[OwnPart]:
    marks = Courses(context.server).marks(linked.course, context.member)
    return [OwnPart(link, _row(context, link.exam), marks.get(link.part)) for link in linked.links]


def plan_parts_and_size(
    context: Context, linked: LinkedCourse, owns: list[OwnPart]
) -> tuple[list[PlanPart], int | None]:
    """An official list or a slip knows the class size where the organiser gave none."""
    pieces, sizes = [], [linked.size]
    for own in owns:
        link, share = own.link, own.share
        part = Part(link.part.weight, link.max_score, share, is_exam=link.is_exam)
        given = own.mark or (own.row and own.row.entry)
        mark = None if share is None or own.is_submitted else own.mark
        piece = PlanPart(
            link.part.name,
            part,
            mark=TypedScore(mark.points, mark.out_of) if mark else None,
            unreadable=own.row is None,
            outdated=bool(given) and share is None,
        )
        if link.exam and own.row:
            try:
                piece, size = _with_class(context, link.exam, own.row, piece)
                sizes.append(size)
            except UserError:
                piece = replace(piece, unreadable=True)
        pieces.append(piece)
    size = next(filter(None, sizes), None)
    return pieces, size and max(size, *(piece.count for piece in pieces))


def _row(context: Context, exam: Exam | None) -> MemberRow | None:
    try:
        return own_row(context, exam) if exam else MemberRow()
    except UserError:
        return None  # one damaged exam must not take the course with it


def _with_class(context: Context, exam: Exam, row: MemberRow, piece: PlanPart) -> tuple[PlanPart, int | None]:
    evidence, shared = class_posterior(context.server, exam)
    posterior, rank = with_own(shared, row)
    count = len(evidence.poll.scores) + (posterior is not shared and row.blurred is None)
    if count or evidence.facts:
        part = replace(piece.part, posterior=posterior, top=rank.top if rank else None)
    else:  # an exam that was made in advance says less than the exams before it do
        part = replace(piece.part, given_mean=exam.expectation.mean)
    return replace(piece, part=part, count=count), rank.size if rank else evidence.spec.size


@dataclass(frozen=True)
class NeedOptions:
    """All as typed. Only the marks are stored."""

    course: str = ""
    grade: str = ""
    marks: str = ""
    what_if: str = ""
    difficulty: str = "similar"
    means: str = ""


@dataclass(frozen=True)
class CoursePlan:
    linked: LinkedCourse
    plan: Plan
    options: NeedOptions
    has_marks: bool


def plan_for(context: Context, options: NeedOptions) -> CoursePlan:
    """Saves any marks given, once the plan has been made."""
    linked = courses.choose(context, options.course)
    owns = own_parts(context, linked)
    marks = _new_marks(options.marks, owns)
    owns = [replace(own, mark=marks.get(own.link.part, own.mark)) for own in owns]
    pieces, size = plan_parts_and_size(context, linked, owns)
    pieces = _with_means(options.means, linked, pieces)
    plan = make_plan(pieces, linked.grading, size, options.grade, options.what_if, options.difficulty)
    if marks:  # last, so that a refused request stores nothing
        Courses(context.server).save_marks(linked.course, context.member, marks)
    return CoursePlan(linked, plan, options, any(own.mark for own in owns))


def delete_marks(context: Context, which: str) -> Course:
    course = courses.choose(context, which).course
    Courses(context.server).delete_marks(course, context.member)
    return course


def _new_marks(text: str, owns: list[OwnPart]) -> dict[CoursePart, Mark]:
    by_part = {own.link.part: own for own in owns}
    coursework = [part for part, own in by_part.items() if not own.link.exam and not own.link.is_exam]
    marks = {}
    for part, typed in parse_marks(text, list(by_part), coursework).items():
        link = by_part[part].link
        if by_part[part].is_submitted:
            raise UserError(
                "You submitted a score to {exam}, and that one counts. Correct it with `/submit`. "
                "Nothing was saved.",
                exam=link.exam,
            )
        _points(typed, link)
        marks[part] = Mark(round(typed.points, 6), typed.out_of)
    return marks


def _with_means(text: str, linked: LinkedCourse, pieces: list[PlanPart]) -> list[PlanPart]:
    by_part = dict(zip(linked.course.parts, pieces, strict=True))
    to_come = [part for part, piece in by_part.items() if piece.part.is_exam and piece.part.share is None]
    links = {link.part: link for link in linked.links}
    for part, typed in parse_marks(text, list(by_part), to_come).items():
        piece = by_part[part]
        if piece.part.posterior:
            raise UserError(
                "The mean of {name} comes from its poll. "
                "An organiser can add an announced one with `/exam fact`.",
                name=part.name,
            )
        by_part[part] = replace(piece, part=replace(piece.part, given_mean=_points(typed, links[part])))
    return list(by_part.values())


def _points(typed: TypedScore, link: LinkedPart) -> float:
    """Where nobody said what a part worth 40% is out of, 38 could be nearly full marks or a poor score."""
    weight = link.part.weight
    if not typed.out_of and not link.known_max and 0 < typed.points <= weight < 100:
        raise UserError(
            "What is the {score} for {part} out of? Write it like {score}/{weight} or {score}/100.",
            part=link.part.name,
            score=float(typed.points),
            weight=weight,
        )
    return points_on(link.exam.spec, typed) if link.exam else score_within(typed, link.max_score)

"""What one member needs in a course. Others' scores come in through the exams' posteriors alone."""

from dataclasses import dataclass, replace
from fractions import Fraction

from bot.core.context import Context
from bot.core.grading import checked_size, scale_name
from bot.core.linking import LinkedCourse, LinkedPart, grading_named
from bot.core.typed import TypedScore, points_on, score_within
from bot.exams.posteriors import class_posterior, with_own
from bot.exams.snapshots import own_row
from bot.semester.courses import service as courses
from bot.semester.need.plan import NeedOptions, Plan, PlanPart, make_plan
from bot.semester.parts import check_bare, parse_marks, part_kind
from engine.errors import UserError
from engine.semester.classes import Part
from engine.semester.totals import exact
from storage.courses import Courses
from storage.records import Course, CoursePart, Exam, Mark, MemberRow
from storage.server import Server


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
        if mark is None or mark.points is None:
            return None
        share = exact(mark.points) / exact(mark.out_of or link.max_score)
        ceiling = link.exam.spec.ceiling if link.exam else link.max_score
        return share if round(share * link.max_score, 4) <= round(ceiling, 4) else None


def own_parts(context: Context, linked: LinkedCourse) -> list[OwnPart]:
    marks = Courses(context.server).marks(linked.course, context.member)
    return [OwnPart(link, _row(context, link.exam), marks.get(link.part)) for link in linked.links]


def plan_parts_and_size(
    server: Server, linked: LinkedCourse, owns: list[OwnPart]
) -> tuple[list[PlanPart], int | None]:
    """An official list or a slip knows the class size where the organiser gave none."""
    pieces, sizes = [], [linked.size]
    for own in server.one_by_one(owns):
        link, share = own.link, own.share
        kind = part_kind(link.part.name, has_poll=link.exam is not None)
        mark = own.mark or Mark()
        mean = None if mark.mean is None else mark.mean * link.max_score
        typed = None if mark.points is None else TypedScore(mark.points, mark.out_of)
        piece = PlanPart(
            link.part.name,
            Part(link.part.weight, link.max_score, share, kind=kind, given_mean=mean),
            mark=None if share is None or own.is_submitted else typed,
            unreadable=own.row is None,
            is_partial=bool(link.exam and link.exam.whole_max),
            outdated=bool(typed or (own.row and own.row.entry)) and share is None,
        )
        if link.exam and own.row:
            try:
                piece, size = _with_class(server, link.exam, own.row, piece)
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


def _with_class(server: Server, exam: Exam, row: MemberRow, piece: PlanPart) -> tuple[PlanPart, int | None]:
    evidence, shared = class_posterior(server, exam)
    posterior, rank = with_own(shared, row)
    count = len(evidence.poll.scores) + (posterior is not shared and row.blurred is None)
    if count or evidence.facts:
        part = replace(piece.part, posterior=posterior, top=rank.top if rank else None, given_mean=None)
    elif piece.part.given_mean is None:  # an exam made in advance says less than the exams before it do
        part = replace(piece.part, given_mean=exam.expectation.mean)
    else:
        part = piece.part
    return replace(piece, part=part, count=count), rank.size if rank else evidence.spec.size


@dataclass(frozen=True)
class CoursePlan:
    linked: LinkedCourse
    plan: Plan
    scale: str
    has_marks: bool


def plan_for(context: Context, options: NeedOptions) -> CoursePlan | None:
    """Saves any marks and means given, once the plan has been made. None in a server with no course."""
    if not Courses(context.server).all:
        return None
    linked = courses.choose(context, options.course)
    owns = own_parts(context, linked)
    marks = _new_marks(options.marks, owns)
    means = _new_means(options, _with(marks, owns))
    marks |= means
    owns = _with(marks, owns)
    pieces, size = plan_parts_and_size(context.server, linked, owns)
    for part, piece in zip(linked.course.parts, pieces, strict=True):
        if part in means and piece.part.posterior:
            raise UserError(
                "The mean of {name} comes from its poll. "
                "An organiser can add an announced one with `/exam fact`.",
                name=part.name,
            )
    scale = scale_name(options.scale)
    grading = grading_named(scale) if scale else linked.grading
    plan = make_plan(pieces, grading, size if options.size is None else checked_size(options.size), options)
    if marks:  # last, so that a refused request stores nothing
        Courses(context.server).save_marks(linked.course, context.member, marks)
    return CoursePlan(
        linked,
        plan,
        scale or linked.scale,
        bool(
            any(own.mark for own in owns)
            or Courses(context.server).report_card(linked.course, context.member)
        ),
    )


def delete_marks(context: Context, which: str) -> Course:
    course = courses.choose(context, which).course
    Courses(context.server).delete_marks(course, context.member)
    return course


def _with(marks: dict[CoursePart, Mark], owns: list[OwnPart]) -> list[OwnPart]:
    return [replace(own, mark=marks.get(own.link.part, own.mark)) for own in owns]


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
        marks[part] = replace(
            by_part[part].mark or Mark(), points=round(typed.points, 6), out_of=typed.out_of
        )
    return marks


def _new_means(options: NeedOptions, owns: list[OwnPart]) -> dict[CoursePart, Mark]:
    by_part = {own.link.part: own for own in owns}
    asked = [part for part in by_part if part.name == options.mean_of]
    to_come = [part for part, own in by_part.items() if own.link.is_exam and own.share is None]
    marks = {}
    for part, typed in parse_marks(options.means, list(by_part), asked or to_come).items():
        link, mark = by_part[part].link, by_part[part].mark or Mark()
        if part in asked and not typed.out_of and mark.out_of and mark.out_of != 1:  # as the question put it
            typed = TypedScore(score_within(typed, mark.out_of), mark.out_of)
        marks[part] = replace(mark, mean=round(_points(typed, link) / link.max_score, 6))
    return marks


def _points(typed: TypedScore, link: LinkedPart) -> float:
    if not link.known_max:
        check_bare(typed, link.part.name, link.part.weight)
    return points_on(link.exam.spec, typed) if link.exam else score_within(typed, link.max_score)

"""What one member knows of each part of a course. Others' scores come in through `estimates` alone."""

from dataclasses import dataclass, replace
from fractions import Fraction

from bot.app.estimates import class_posterior, with_own
from bot.app.semester.linking import Link, Linked
from bot.app.semester.plan import Piece
from bot.app.typed import Typed
from bot.app.viewing import own_row
from bot.app.visit import Visit
from engine.refusal import Refusal
from engine.semester.classes import Part
from engine.semester.totals import exact
from storage.courses import Courses, Mark
from storage.records import Exam, Row


@dataclass(frozen=True)
class Own:
    """A member's own numbers for one part. They cost no estimate to look up."""

    link: Link
    row: Row | None  # None where the exam's file can't be read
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
        ceiling = link.exam.paper.ceiling if link.exam else link.max_score
        return share if round(share * link.max_score, 4) <= round(ceiling, 4) else None


def own_numbers(visit: Visit, linked: Linked) -> list[Own]:
    marks = Courses(visit.server).marks(linked.course, visit.member)
    return [Own(link, _row(visit, link.exam), marks.get(link.part)) for link in linked.links]


def pieces_and_size(visit: Visit, linked: Linked, owns: list[Own]) -> tuple[list[Piece], int | None]:
    """An official list or a slip knows the class size where the organiser gave none."""
    pieces, sizes = [], [linked.size]
    for own in owns:
        link, share = own.link, own.share
        part = Part(link.part.weight, link.max_score, share, is_exam=link.is_exam)
        given = own.mark or (own.row and own.row.entry)
        mark = None if share is None or own.is_submitted else own.mark
        piece = Piece(
            link.part.name,
            part,
            mark=Typed(mark.points, mark.out_of) if mark else None,
            unreadable=own.row is None,
            outdated=bool(given) and share is None,
        )
        if link.exam and own.row:
            try:
                piece, size = _with_class(visit, link.exam, own.row, piece)
                sizes.append(size)
            except Refusal:
                piece = replace(piece, unreadable=True)
        pieces.append(piece)
    size = next(filter(None, sizes), None)
    return pieces, size and max(size, *(piece.count for piece in pieces))


def _row(visit: Visit, exam: Exam | None) -> Row | None:
    try:
        return own_row(visit, exam) if exam else Row()
    except Refusal:
        return None  # one damaged exam must not take the course with it


def _with_class(visit: Visit, exam: Exam, row: Row, piece: Piece) -> tuple[Piece, int | None]:
    evidence, shared = class_posterior(visit.server, exam)
    posterior, rank = with_own(shared, row)
    count = len(evidence.poll.scores) + (posterior is not shared and row.blurred is None)
    if count or evidence.facts:
        part = replace(piece.part, posterior=posterior, top=rank.top if rank else None)
    else:  # an exam that was made in advance says less than the exams before it do
        part = replace(piece.part, given_mean=exam.expectation.mean)
    return replace(piece, part=part, count=count), rank.size if rank else evidence.paper.size

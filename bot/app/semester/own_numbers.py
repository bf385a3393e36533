"""The terminal's use-case: what the rest of a course takes, from the user's own numbers."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import auto

from bot.app.papers import make_paper, scale_name
from bot.app.semester.linking import grading_named
from bot.app.semester.plan import Piece, Plan, make_plan
from bot.app.semester.typed import LONGEST_PART_NAME, MOST_PARTS, checked_maximum, checked_weight
from bot.app.typed import (
    Typed,
    parse_number,
    parse_own,
    parse_scores,
    parse_slip,
    parse_typed,
    score_within,
    tidy,
)
from engine.evidence import Evidence, Fact, FactKind, Paper, Poll
from engine.facts import check_facts
from engine.inference import infer
from engine.refusal import Cause, Refusal
from engine.scales import Rule, Scale
from engine.semester.classes import Part
from engine.semester.totals import Grading, exact

USUAL_SCALE = "9-grade"
TOTAL = "total"  # the label of the one grade that a wanted total stands for
DETAILS = {
    "have": ("name", "coursework", "mean", "sd", "rank", "scores"),
    "left": ("name", "coursework", "mean"),
}


class BadNumbers(Cause):
    NOT_A_PART = auto()
    NO_SUCH_DETAIL = auto()
    PART_COUNT = auto()
    OVER_100 = auto()
    WHAT_FOR = auto()
    TOTAL = auto()


@dataclass(frozen=True)
class Question:
    """All as typed."""

    have: tuple[str, ...]
    left: tuple[str, ...]
    total: str | None
    scale: str | None
    grade: str | None
    size: int | None
    score: str | None
    difficulty: str


@dataclass(frozen=True)
class Result:
    plan: Plan
    scale: str | None  # None where a total is wanted, and no grade


def need(question: Question, unnamed: Callable[[int], str]) -> Result:
    """`unnamed` names a part by its number."""
    if (question.total is None) == (question.scale is None and question.grade is None):
        raise Refusal(BadNumbers.WHAT_FOR)
    typed = [*(("have", text) for text in question.have), *(("left", text) for text in question.left)]
    if not 1 <= len(typed) <= MOST_PARTS:
        raise Refusal(BadNumbers.PART_COUNT, most=MOST_PARTS)
    read = [_piece(kind, text, unnamed(n), question.size) for n, (kind, text) in enumerate(typed, start=1)]
    pieces, sizes = zip(*read, strict=True)
    if (weight := sum(exact(piece.part.weight) for piece in pieces)) > 100:
        raise Refusal(BadNumbers.OVER_100, total=float(weight))

    if question.total is None:
        scale = scale_name(question.scale or USUAL_SCALE)
        grading, grade = grading_named(scale), question.grade or ""
    else:
        scale, grading, grade = None, _reaching(parse_number(question.total.removesuffix("%"))), TOTAL
    size = next(filter(None, sizes), None)
    return Result(make_plan(pieces, grading, size, grade, question.score or "", question.difficulty), scale)


def _reaching(total: float) -> Grading:
    if total > 100:
        raise Refusal(BadNumbers.TOTAL)
    return Grading(Scale(Rule.ABSOLUTE, (TOTAL, "less"), (total,)))


def _piece(kind: str, text: str, unnamed: str, size: int | None) -> tuple[Piece, int | None]:
    """`94.7/100:30` or `100:60`, then any details, such as `:mean=62`. Also gives the class size."""
    fields = tidy(text).split(":")
    if len(fields) < 2:
        raise Refusal(BadNumbers.NOT_A_PART, text=text)
    details = {name.strip(): value for name, _, value in (field.partition("=") for field in fields[2:])}
    if unknown := [name for name in details if name not in DETAILS[kind]]:
        raise Refusal(BadNumbers.NO_SUCH_DETAIL, text=unknown[0], details=", ".join(DETAILS[kind]))

    typed = parse_own(fields[0]) if kind == "have" else Typed(0, parse_number(fields[0]))
    paper = make_paper(USUAL_SCALE, checked_maximum(100.0 if typed.out_of is None else typed.out_of), size)
    part = Part(checked_weight(parse_number(fields[1].removesuffix("%"))), paper.max_score)
    part = replace(part, is_exam="coursework" not in details)
    piece = Piece(details.get("name", "").strip()[:LONGEST_PART_NAME] or unnamed, part)
    if kind == "have":
        return _sat(piece, score_within(typed, paper.max_score), paper, details)
    mean = score_within(parse_typed(details["mean"]), paper.max_score) if "mean" in details else None
    return replace(piece, part=replace(part, given_mean=mean)), size


def _sat(piece: Piece, score: float, paper: Paper, details: dict[str, str]) -> tuple[Piece, int | None]:
    rank = parse_slip(details["rank"], paper.size) if "rank" in details else None
    paper = replace(paper, size=paper.size or (rank.size if rank else None))
    scores = sorted(
        score_within(one, paper.max_score) for one in parse_scores(details.get("scores", "").split())
    )
    figures = [kind for kind in (FactKind.MEAN, FactKind.SD) if kind in details]
    facts = tuple(Fact(kind, score_within(parse_typed(details[kind]), paper.max_score)) for kind in figures)
    check_facts(paper, facts)
    posterior = infer(Evidence(paper, Poll(tuple(scores)), facts)) if scores or facts else None
    share = exact(score) / exact(paper.max_score)
    part = replace(piece.part, share=share, top=rank.top if rank else None, posterior=posterior)
    return replace(piece, part=part, count=len(scores)), paper.size

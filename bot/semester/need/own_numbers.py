"""What the rest of a course takes, from the numbers given in the terminal."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from bot.core.grading import checked_maximum, make_spec, scale_name
from bot.core.linking import grading_named
from bot.core.typed import (
    TypedScore,
    parse_number,
    parse_one_score,
    parse_scores,
    parse_slip,
    parse_typed,
    score_within,
    tidy,
)
from bot.semester.need.plan import Plan, PlanPart, make_plan
from bot.semester.parts import LONGEST_PART_NAME, MOST_PARTS, checked_weight
from engine.errors import UserError
from engine.evidence import Evidence, ExamSpec, Fact, FactKind, Poll
from engine.facts import check_facts
from engine.inference import infer
from engine.scales import Rule, Scale
from engine.semester.classes import Part
from engine.semester.totals import Grading, exact

USUAL_SCALE = "9-grade"
TOTAL = "total"  # the label of the one grade that a wanted total stands for
DETAILS = {
    "have": ("name", "coursework", "mean", "sd", "rank", "scores"),
    "left": ("name", "coursework", "mean"),
}


@dataclass(frozen=True)
class TerminalOptions:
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
class OwnPlan:
    plan: Plan
    scale: str | None  # None where a total is wanted, and no grade


def need(options: TerminalOptions, unnamed: Callable[[int], str]) -> OwnPlan:
    """`unnamed` names a part by its number."""
    if (options.total is None) == (options.scale is None and options.grade is None):
        raise UserError("Give either a `--total`, or else a `--scale` or `--grade`.")
    typed = [*(("have", text) for text in options.have), *(("left", text) for text in options.left)]
    if not 1 <= len(typed) <= MOST_PARTS:
        raise UserError("Give 1 to {most} parts, like `--have 94.7/100:30 --left 100:70`.", most=MOST_PARTS)
    read = [_piece(kind, text, unnamed(n), options.size) for n, (kind, text) in enumerate(typed, start=1)]
    pieces, sizes = zip(*read, strict=True)
    if (weight := sum(exact(piece.part.weight) for piece in pieces)) > 100:
        raise UserError("The weights total {total}, which is more than 100.", total=float(weight))

    if options.total is None:
        scale = scale_name(options.scale or USUAL_SCALE)
        grading, grade = grading_named(scale), options.grade or ""
    else:
        scale, grading, grade = None, _reaching(parse_number(options.total.removesuffix("%"))), TOTAL
    size = next(filter(None, sizes), None)
    return OwnPlan(make_plan(pieces, grading, size, grade, options.score or "", options.difficulty), scale)


def _reaching(total: float) -> Grading:
    if total > 100:
        raise UserError("A total is out of 100, so it can't be more than that.")
    return Grading(Scale(Rule.ABSOLUTE, (TOTAL, "less"), (total,)))


def _piece(kind: str, text: str, unnamed: str, size: int | None) -> tuple[PlanPart, int | None]:
    """`94.7/100:30` or `100:60`, then any details, such as `:mean=62`. Also gives the class size."""
    fields = tidy(text).split(":")
    if len(fields) < 2:
        raise UserError("{text} has no weight. Write `--have 94.7/100:30` or `--left 100:60`.", text=text)
    details = {name.strip(): value for name, _, value in (field.partition("=") for field in fields[2:])}
    if unknown := [name for name in details if name not in DETAILS[kind]]:
        raise UserError(
            "{text} isn't a detail that this part takes. It takes: {details}",
            text=unknown[0],
            details=", ".join(DETAILS[kind]),
        )

    typed = parse_one_score(fields[0]) if kind == "have" else TypedScore(0, parse_number(fields[0]))
    spec = make_spec(USUAL_SCALE, checked_maximum(100.0 if typed.out_of is None else typed.out_of), size)
    part = Part(checked_weight(parse_number(fields[1].removesuffix("%"))), spec.max_score)
    part = replace(part, is_exam="coursework" not in details)
    piece = PlanPart(details.get("name", "").strip()[:LONGEST_PART_NAME] or unnamed, part)
    if kind == "have":
        return _sat(piece, score_within(typed, spec.max_score), spec, details)
    mean = score_within(parse_typed(details["mean"]), spec.max_score) if "mean" in details else None
    return replace(piece, part=replace(part, given_mean=mean)), size


def _sat(
    piece: PlanPart, score: float, spec: ExamSpec, details: dict[str, str]
) -> tuple[PlanPart, int | None]:
    rank = parse_slip(details["rank"], spec.size) if "rank" in details else None
    spec = replace(spec, size=spec.size or (rank.size if rank else None))
    scores = sorted(
        score_within(one, spec.max_score) for one in parse_scores(details.get("scores", "").split())
    )
    figures = [kind for kind in (FactKind.MEAN, FactKind.SD) if kind in details]
    facts = tuple(Fact(kind, score_within(parse_typed(details[kind]), spec.max_score)) for kind in figures)
    check_facts(spec, facts)
    posterior = infer(Evidence(spec, Poll(tuple(scores)), facts)) if scores or facts else None
    share = exact(score) / exact(spec.max_score)
    part = replace(piece.part, share=share, top=rank.top if rank else None, posterior=posterior)
    return replace(piece, part=part, count=len(scores)), spec.size

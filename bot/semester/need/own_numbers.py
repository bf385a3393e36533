"""What the rest of a course takes, from one student's own numbers. Nothing is stored."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from bot.core.errors import option
from bot.core.grading import (
    SCALES,
    check_units,
    checked_maximum,
    checked_size,
    make_spec,
    parse_grade,
    parse_scale,
    scale_name,
)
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
from bot.semester.need.own_parts import OwnCourse, own_course
from bot.semester.need.plan import NeedOptions, Plan, PlanPart, make_plan
from bot.semester.parts import LONGEST_PART_NAME, MOST_PARTS, checked_weight, part_kind
from engine.errors import UserError
from engine.evidence import Evidence, ExamSpec, Fact, FactKind, Poll
from engine.facts import check_facts
from engine.inference import infer
from engine.scales import Rule, Scale
from engine.semester.classes import Part, PartKind
from engine.semester.totals import Grading, exact

TERMINAL_SCALE = "9-grade"
LETTERS = "A>=90%,B>=80%,C>=70%,D>=60%,F"
SIGNED_LETTERS = "A>=93%,A->=90%,B+>=87%,B>=83%,B->=80%,C+>=77%,C>=73%,C->=70%,D>=60%,F"
TOTAL = "total"  # the label of the one grade that a wanted total stands for
DETAILS = {
    "have": ("name", "coursework", "mean", "sd", "rank", "scores"),
    "left": ("name", "coursework", "mean"),
}


@dataclass(frozen=True)
class OwnPlan:
    course: OwnCourse
    plan: Plan
    scale: str | None  # None where a total is wanted, and no grade


def usual_scales(language: str) -> tuple[str, ...]:
    """The likeliest first."""
    return ("5-grade", "9-grade", "achievement", LETTERS) if language == "ko" else (LETTERS, SIGNED_LETTERS)


def in_chat(options: NeedOptions, language: str) -> OwnPlan:
    """With no scale given, it is the likeliest that has the grade asked for."""
    scale = options.scale.strip() or _scale_with(options.grade, usual_scales(language))
    return _for_grades(own_course(options), scale, options)


def in_terminal(
    options: NeedOptions, typed: Sequence[tuple[str, str]], total: str | None, unnamed: Callable[[int], str]
) -> OwnPlan:
    """`typed` holds each `have` or `left` with its text, and `unnamed` names a part by its number."""
    if (total is None) != bool(options.scale or options.grade):
        raise UserError("Give either a `--total`, or else a `--scale` or `--grade`.")
    if (options.parts and typed) or (not options.parts and (options.marks or options.means)):
        raise UserError(
            "Give either `--have` and `--left`, or else `--parts` with any `--marks` and `--means`."
        )
    course, size = (own_course(options), options.size) if options.parts else _listed(typed, unnamed, options)
    options = replace(options, size=size)
    if total is None:
        return _for_grades(course, options.scale or TERMINAL_SCALE, options)
    with option("total"):
        grading = _reaching(parse_number(total.removesuffix("%")))
    return OwnPlan(course, make_plan(course.pieces, grading, size, replace(options, grade=TOTAL)), None)


def _scale_with(grade: str, scales: Sequence[str]) -> str:
    for scale in scales:
        with suppress(UserError):
            parse_grade(grade, grading_named(scale).scale)
            return scale
    return scales[0]


def _for_grades(course: OwnCourse, typed_scale: str, options: NeedOptions) -> OwnPlan:
    with option("scale"):
        scale = scale_name(typed_scale)
        if course.points and scale not in SCALES:  # its thresholds may be in the course's points
            check_units(scale, course.points)
            grading = Grading.of(parse_scale(scale, course.points), course.points)
        else:
            grading = grading_named(scale)
    return OwnPlan(course, make_plan(course.pieces, grading, _size(options), options), scale)


def _size(options: NeedOptions) -> int | None:
    with option("size"):
        return None if options.size is None else checked_size(options.size)


def _reaching(total: float) -> Grading:
    if total > 100:
        raise UserError("A total is out of 100, so it can't be more than that.")
    return Grading(Scale(Rule.ABSOLUTE, (TOTAL, "less"), (total,)))


def _listed(
    typed: Sequence[tuple[str, str]], unnamed: Callable[[int], str], options: NeedOptions
) -> tuple[OwnCourse, int | None]:
    if not 1 <= len(typed) <= MOST_PARTS:
        raise UserError("Give 1 to {most} parts, like `--have 94.7/100:30 --left 100:70`.", most=MOST_PARTS)
    read, size = [], _size(options)
    for count, (kind, text) in enumerate(typed, start=1):
        with option(kind):
            read.append(_piece(kind, text, unnamed(count), size))
    pieces, sizes = zip(*read, strict=True)
    if (weight := sum(exact(piece.part.weight) for piece in pieces)) > 100:
        raise UserError(
            "The weights in `--have` and `--left` total {total}, which is more than 100. "
            "`--parts` takes points and extra credit.",
            total=float(weight),
        )
    return OwnCourse(pieces), next(filter(None, sizes), None)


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
    spec = make_spec(TERMINAL_SCALE, checked_maximum(100.0 if typed.out_of is None else typed.out_of), size)
    part = Part(checked_weight(parse_number(fields[1].removesuffix("%"))), spec.max_score)
    name = details.get("name", "").strip()[:LONGEST_PART_NAME] or unnamed
    if "coursework" in details:
        part = replace(part, kind=PartKind.COURSEWORK)
    elif part_kind(name) is PartKind.QUIZ:
        part = replace(part, kind=PartKind.QUIZ)
    piece = PlanPart(name, part)
    if typed.is_fraction and not typed.doubtful and typed.points > spec.max_score:
        raise UserError("{text} is more than the maximum. `--parts` takes extra credit.", text=fields[0])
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

"""Each kind of fact, and reading facts out of what people type and paste."""

import re
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from bot.core.figures.asides import Topic, two_exams
from bot.core.figures.phrases import Mention
from bot.core.figures.reading import MentionedFact, Points, Post, Reader
from bot.core.names import grade_name, place_name
from bot.core.typed import SIZE_TOLERANCE, points_on
from bot.core.words import N_, Words, listed, number, quoted, shortened
from engine.errors import UserError
from engine.evidence import HEAD_COUNTS, ExamSpec, Fact, FactKind

LONGEST_POST = 4000
LONGEST_STRETCH = 40
MOST_LEFT_SHOWN = 4

NOT_A_FACT = N_(
    "{text} isn't a fact that I can read. Try `mean 52.3`, `sd 18`, `median 55`, `q3 70`, `highest 98`, "
    "`grade 1 cut 75` or `5 got 90 or more`."
)
WHICH_ONE = N_("The text has both {text} and {name}, and I can't tell which is this exam's. Leave one out.")


class Wording(NamedTuple):
    """How a kind of fact is written, and its option in the terminal if it has one."""

    label: str
    flag: str = ""
    flag_help: str = ""


KINDS = {
    FactKind.MEAN: Wording(N_("mean {value}"), "--mean", "The announced class mean."),
    FactKind.SD: Wording(N_("standard deviation {value}"), "--sd", "The announced standard deviation."),
    FactKind.MEDIAN: Wording(N_("median {value}"), "--median", "The announced median."),
    FactKind.LOWER_QUARTILE: Wording(N_("lower quartile {value}"), "--q1", "The announced lower quartile."),
    FactKind.UPPER_QUARTILE: Wording(N_("upper quartile {value}"), "--q3", "The announced upper quartile."),
    FactKind.HIGHEST: Wording(N_("highest score {value}"), "--highest", "The announced highest score."),
    FactKind.LOWEST: Wording(N_("lowest score {value}"), "--lowest", "The announced lowest score."),
    FactKind.PERCENTILE: Wording(N_("{nth} percentile {value}")),
    FactKind.AT_LEAST: Wording(N_("{people} scored {value} or more")),
    FactKind.BELOW: Wording(N_("{people} scored below {value}")),
    FactKind.CUT: Wording(N_("{grade} cut {value}")),
}


@dataclass(frozen=True)
class Figures:
    """What a text says about an exam."""

    facts: tuple[Fact, ...]
    national: tuple[Fact, ...] = ()  # cuts for the whole country, which say nothing of ranks in this class
    left: tuple[str, ...] = ()  # short stretches that hold a number and weren't used


def fact_name(_: Words, fact: Fact) -> str:
    share = round(100 * (fact.share or 0), 1)
    grade, nth = grade_name(_, fact.grade or ""), number(share) if share % 1 else place_name(_, share)
    return _(KINDS[fact.kind].label, value=number(fact.value), grade=grade, people=fact.people, nth=nth)


def figure_of(fact: Fact) -> object:
    """What a fact gives a value for. A class has only one of each."""
    return fact.kind, fact.grade, fact.share, fact.value if fact.kind in HEAD_COUNTS else None


def figures_lines(_: Words, figures: Figures) -> tuple[str, ...]:
    """What was taken, and what was left."""
    taken = [fact_name(_, fact) for fact in figures.facts]
    taken += [_("national {cut}", cut=fact_name(_, fact)) for fact in figures.national]
    left = listed([quoted(stretch) for stretch in figures.left], MOST_LEFT_SHOWN)
    return (
        _("Read: {figures}", figures=", ".join(taken)),
        *([_("Not used: {left}", left=left)] if left else []),
    )


def stated_paper(text: str) -> tuple[float | None, int | None]:
    """What a text says that the exam is out of, and how many took it."""
    with suppress(UserError):  # `read_figures` says what is wrong
        post = _post(text)
        return post.maximum, post.size(ExamSpec())
    return None, None


def read_figures(text: str, spec: ExamSpec, points: Points | None = None) -> Figures:
    """Refuses a text that has no figure, or an ambiguous one. `points` puts a value on the paper."""
    post = _post(text, spec.scale.labels)
    size = post.size(spec)
    _check_class(post, size, spec)
    _check_units(post, spec)
    reader = Reader(post, spec, points or partial(points_on, spec), size or spec.size)
    own, national = reader.own(), reader.national()
    if not own and not national:
        raise _why_none(post, text)
    used = [mention for mention, _ in own + national] + post.having("paper", "size")
    return Figures(_agreed(own), _agreed(national), _left(post, used))


def _post(text: str, labels: tuple[str, ...] = ()) -> Post:
    if len(text) > LONGEST_POST:
        raise UserError(
            "I read up to {most} characters. Paste just the part with the figures.", most=LONGEST_POST
        )
    return Post.of(text, labels)


def _check_class(post: Post, size: int | None, spec: ExamSpec) -> None:
    if rivals := two_exams(post.text, post.own):
        raise UserError(WHICH_ONE, text=rivals[0], name=rivals[1])
    if size and spec.size and max(size / spec.size, spec.size / size) > SIZE_TOLERANCE:
        raise UserError(
            "These figures are for {stated} students, and this exam has {size}. They may be another group's.",
            stated=size,
            size=spec.size,
            mended_by="size",
        )


def _check_units(post: Post, spec: ExamSpec) -> None:
    """Whoever types figures for the bot gives each in the unit that they mean. A teacher's post may not."""
    if post.is_bare:
        return
    if len(maxima := post.maxima) > 1:
        raise UserError(
            "The text has scores out of {one} and out of {other}. Paste just the figures for the whole exam.",
            one=max(maxima),
            other=min(maxima),
        )
    values = [(one, typed) for one, typed in post.values if one.what != "max"]
    if (post.maximum or spec.max_score) != 100 and any("%" in one.parts["value"] for one, _ in values):
        for mention, typed in values:
            if not typed.out_of and typed.points <= 100 and mention.text[-1].isdigit():
                raise UserError(
                    "{text} could be points or percent, since other figures are percentages. "
                    "Add `%` or `pts`.",
                    text=mention.text,
                )


def _agreed(readings: list[MentionedFact]) -> tuple[Fact, ...]:
    """Each fact once, unless two mentions give the same figure different values."""
    first: dict[object, MentionedFact] = {}
    for mention, fact in readings:
        earlier, same = first.setdefault(figure_of(fact), (mention, fact))
        if same != fact:
            raise UserError(WHICH_ONE, text=earlier.text, name=mention.text)
    return tuple(fact for _, fact in first.values())


def _why_none(post: Post, text: str) -> UserError:
    if any(Topic.HOMEROOM in topics for _, topics in post.asides):
        return UserError(
            "One homeroom's figures don't describe everyone who took the exam. "
            "If they do here, leave out the word 반."
        )
    if asides := [mention for mention, _ in post.asides if mention.what not in ("paper", "size")]:
        return UserError(
            "{text} seems to be about another exam, one group or one question, or to be a guess. "
            "If it describes everyone who took this exam, type it alone.",
            text=asides[0].text,
        )
    if ranks := post.having("rank"):
        return UserError(
            "{text} needs the size of the class that it is a rank in. Add it, like `n=227`.",
            text=ranks[0].text,
            mended_by="size",
        )
    if bands := [band for band in post.having("band") if band.parts.keys() & {"to", "tens"}]:
        return UserError(
            "{text} says too little without the bands above it. Give them all, from full marks down.",
            text=bands[0].text,
        )
    return UserError(NOT_A_FACT, text=text)


def _left(post: Post, used: list[Mention]) -> tuple[str, ...]:
    """Each clause that still has a number, from a little before that number."""
    stretches = []
    for clause in [*re.split(r"[\n;()]|[,.!?](?![0-9])", post.without(used)), *post.struck]:
        if digit := re.search("[0-9]", clause):
            start = clause.rfind(" ", 0, max(digit.start() - LONGEST_STRETCH // 2, 0)) + 1
            start = max(start, digit.start() - LONGEST_STRETCH + 10) if len(clause) > LONGEST_STRETCH else 0
            stretches.append(shortened(clause[start:].strip(" •|/:-"), LONGEST_STRETCH))
    return tuple(dict.fromkeys(stretches))

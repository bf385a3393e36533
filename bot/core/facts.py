"""Each kind of fact, and facts as people say them: `평균 52.3`, `1컷 75`, `5 people got 90 or more`."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from bot.core.names import grade_name
from bot.core.typed import NUMBER, TypedScore, parse_typed, points_on, tidy
from bot.core.words import N_, Words, number
from engine.errors import UserError
from engine.evidence import ExamSpec, Fact, FactKind

LONGEST_TEXT = 500
MOST_WORDS = 10  # in one fact

_VALUE = rf"(?P<value>(?:(?<= )-)?{NUMBER}(?: ?/ ?{NUMBER}| ?%)?) ?(?:점|pts?|points?)?"
_IS = r"(?:은|는|이|가)? ?(?:[:=]|is|was|at|of)? ?"
_PEOPLE = r"(?P<people>[0-9]{1,7})"
_GRADE = r"(?P<grade>[^0-9컷]{1,10}?[0-9]?|[0-9]{1,2})"
# Between facts: a semicolon, or a slash or comma that is no part of a number. `75,2컷 68` starts a new fact.
_SEPARATOR = re.compile(
    r";|/(?! ?[0-9])|/(?= ?[0-9] ?(?:컷|등급))|(?<![0-9]),|,(?![0-9])|,(?=[0-9] ?(?:컷|등급))"
)
_WITH_DEVIATION = re.compile(
    rf"((?:평균|mean|average)\D{{0,4}}{NUMBER}점?) ?(?:\(({NUMBER})\)|± ?({NUMBER}))", re.IGNORECASE
)
_HOMEROOM = re.compile(r"반(?:의)? ?(?:평균|표준|최고|중앙|1 ?등)")


NOT_A_FACT = N_(
    "{text} isn't a fact that I can read. Try `mean 52.3`, `sd 18`, `median 55`, `q3 70`, `highest 98`, "
    "`grade 1 cut 75` or `5 got 90 or more`."
)


class Wording(NamedTuple):
    """How a kind of fact is written and read, and its option in the terminal if it has one."""

    label: str
    patterns: tuple[str, ...]
    flag: str = ""
    flag_help: str = ""


def _called(*names: str) -> tuple[str]:
    return (rf"(?:{'|'.join(names)}){_IS}{_VALUE}",)


KINDS = {
    FactKind.MEAN: Wording(
        N_("mean {value}"),
        _called("(?:class |the )?(?:mean|average|avg)(?: score)?", "(?:학년|전체|과목)? ?평균(?: ?점수)?"),
        "--mean",
        "The announced class mean.",
    ),
    FactKind.SD: Wording(
        N_("standard deviation {value}"),
        _called("sd|std(?: ?dev)?|stdev|standard deviation|σ", "표준 ?편차|표편"),
        "--sd",
        "The announced standard deviation.",
    ),
    FactKind.MEDIAN: Wording(
        N_("median {value}"),
        _called("median|q2", "중앙값|중간값|중위값"),
        "--median",
        "The announced median.",
    ),
    FactKind.LOWER_QUARTILE: Wording(
        N_("lower quartile {value}"),
        _called("q1|(?:lower|first|1st) quartile|25th percentile", "제? ?1 ?사분위수?|하위 ?25 ?%"),
        "--q1",
        "The announced lower quartile.",
    ),
    FactKind.UPPER_QUARTILE: Wording(
        N_("upper quartile {value}"),
        _called("q3|(?:upper|third|3rd) quartile|75th percentile", "제? ?3 ?사분위수?|상위 ?25 ?%"),
        "--q3",
        "The announced upper quartile.",
    ),
    FactKind.HIGHEST: Wording(
        N_("highest score {value}"),
        _called("(?:highest|high|top|best)(?: score)?", "최고(?: ?점수?)?|1 ?등(?: ?점수)?"),
        "--highest",
        "The announced highest score.",
    ),
    FactKind.AT_LEAST: Wording(
        N_("{people} scored {value} or more"),
        (
            rf"{_VALUE} ?(?:이상|\+|or more|or above|and up){_IS}{_PEOPLE} ?(?:명|people|students)?",
            rf"{_PEOPLE} ?명(?:이|은)? ?{_VALUE} ?이상",
            rf"{_PEOPLE} (?:\w+ )?(?:got|scored|have|had) {_VALUE} ?(?:\+|or \w+|and up)",
            rf"{_PEOPLE} (?:\w+ ){{0,2}}(?:at least|>=|≥) ?{_VALUE}",
            rf"(?P<value>만점)자?{_IS}{_PEOPLE} ?명",
            rf"{_PEOPLE} (?:\w+ )?(?:got|scored|have|had) (?P<value>full marks)",
        ),
    ),
    FactKind.CUT: Wording(
        N_("{grade} cut {value}"),
        (
            rf"{_GRADE} ?등급{_IS}{_VALUE}(?: ?(?:이상|부터))?",
            rf"(?:grade )?{_GRADE} ?(?:등급 ?컷?|컷|cut ?-?off|cut){_IS}{_VALUE}",
            rf"cut (?:for )?(?:grade )?{_GRADE}(?: ?[:=] ?| is | ){_VALUE}",
        ),
    ),
}
_PATTERNS = [(kind, re.compile(one, re.IGNORECASE)) for kind, said in KINDS.items() for one in said.patterns]


def fact_name(_: Words, fact: Fact) -> str:
    grade = grade_name(_, fact.grade or "")
    return _(KINDS[fact.kind].label, value=number(fact.value), grade=grade, people=fact.people)


def parse_facts(
    text: str, spec: ExamSpec, points: Callable[[TypedScore], float] | None = None
) -> tuple[Fact, ...]:
    """One fact, or several with commas or just spaces between them. `points` puts a value on the paper."""
    points = points or partial(points_on, spec)
    if _HOMEROOM.search(text):
        raise UserError(
            "One homeroom's figures don't describe everyone who took the exam. "
            "If they do here, leave out the word 반."
        )
    clean = _WITH_DEVIATION.sub(r"\1; sd \2\3", tidy(text[:LONGEST_TEXT].replace("\n", ";")))
    # A head count is "or more" only at full marks, where there is no more.
    clean = re.sub(rf"(?<![0-9.]){spec.ceiling:g}점(?=[은이]? ?(?:[0-9]+ ?명|없음))", r"\g<0> 이상", clean)
    parts = [part.strip(" .") for part in _SEPARATOR.split(clean.replace("없음", "0명")) if part.strip()]
    if not parts or len(text) > LONGEST_TEXT:
        raise UserError(NOT_A_FACT, text=text)
    return tuple(fact for part in parts for fact in _facts_in(part.split(), spec, points))


def _facts_in(words: list[str], spec: ExamSpec, points: Callable[[TypedScore], float]) -> Iterator[Fact]:
    """Takes the longest run of words that makes a fact, again and again."""
    while words:
        for count in range(min(len(words), MOST_WORDS), 0, -1):
            if fact := _fact(" ".join(words[:count]), spec, points):
                break
        else:
            raise UserError(NOT_A_FACT, text=" ".join(words))
        yield fact
        words = words[count:]


def _fact(text: str, spec: ExamSpec, points: Callable[[TypedScore], float]) -> Fact | None:
    for kind, pattern in _PATTERNS:
        if match := pattern.fullmatch(text):
            value = points(parse_typed(match["value"]))
            if kind is FactKind.CUT:
                return Fact(kind, value, grade=_label(match["grade"], spec))
            return Fact(kind, value, people=int(match["people"]) if kind is FactKind.AT_LEAST else None)
    return None


def _label(typed: str, spec: ExamSpec) -> str:
    return next((label for label in spec.scale.labels if label.casefold() == typed.casefold()), typed)

"""Facts as people say them: `평균 52.3`, `1컷 75`, `5 people got 90 or more`."""

import re
from collections.abc import Callable, Iterator
from enum import auto
from functools import partial

from bot.app.typed import NUMBER, Typed, parse_typed, score_within, tidy
from engine.evidence import Fact, FactKind, Paper
from engine.refusal import Cause, Refusal

LONGEST_TEXT = 500
MOST_WORDS = 10  # in one fact

_VALUE = rf"(?P<value>{NUMBER}(?: ?/ ?{NUMBER}| ?%)?) ?(?:점|pts?|points?)?"
_IS = r"(?:은|는|이|가)? ?(?:[:=]|is|was|at|of)? ?"
_PEOPLE = r"(?P<people>[0-9]{1,7})"
_GRADE = r"(?P<grade>[^0-9컷]{1,10}?[0-9]?|[0-9]{1,2})"
_NAMES = {
    FactKind.MEAN: r"(?:class |the )?(?:mean|average|avg)(?: score)?|(?:학년|전체|과목)? ?평균(?: ?점수)?",
    FactKind.SD: r"sd|std(?: ?dev)?|stdev|standard deviation|σ|표준 ?편차|표편",
    FactKind.MEDIAN: r"median|q2|중앙값|중간값|중위값",
    FactKind.LOWER_QUARTILE: r"q1|(?:lower|first|1st) quartile|25th percentile|제? ?1 ?사분위수?|하위 ?25 ?%",
    FactKind.UPPER_QUARTILE: r"q3|(?:upper|third|3rd) quartile|75th percentile|제? ?3 ?사분위수?|상위 ?25 ?%",
    FactKind.HIGHEST: r"(?:highest|high|top|best)(?: score)?|최고(?: ?점수?)?|1 ?등(?: ?점수)?",
}
_FORMS = [
    *((kind, rf"(?:{name}){_IS}{_VALUE}") for kind, name in _NAMES.items()),
    (
        FactKind.AT_LEAST,
        rf"{_VALUE} ?(?:이상|\+|or more|or above|and up){_IS}{_PEOPLE} ?(?:명|people|students)?",
    ),
    (FactKind.AT_LEAST, rf"{_PEOPLE} ?명(?:이|은)? ?{_VALUE} ?이상"),
    (FactKind.AT_LEAST, rf"{_PEOPLE} (?:\w+ )?(?:got|scored|have|had) {_VALUE} ?(?:\+|or \w+|and up)"),
    (FactKind.AT_LEAST, rf"{_PEOPLE} (?:\w+ ){{0,2}}(?:at least|>=|≥) ?{_VALUE}"),
    (FactKind.CUT, rf"{_GRADE} ?등급{_IS}{_VALUE}(?: ?(?:이상|부터))?"),
    (FactKind.AT_LEAST, rf"(?P<value>만점)자?{_IS}{_PEOPLE} ?명"),
    (FactKind.AT_LEAST, rf"{_PEOPLE} (?:\w+ )?(?:got|scored|have|had) (?P<value>full marks)"),
    (FactKind.CUT, rf"(?:grade )?{_GRADE} ?(?:등급 ?컷?|컷|cut ?-?off|cut){_IS}{_VALUE}"),
    (FactKind.CUT, rf"cut (?:for )?(?:grade )?{_GRADE}(?: ?[:=] ?| is | ){_VALUE}"),
]
_PATTERNS = [(kind, re.compile(form, re.IGNORECASE)) for kind, form in _FORMS]
# Between facts: a semicolon, or a slash or comma that is no part of a number. `75,2컷 68` starts a new fact.
_SEPARATOR = re.compile(
    r";|/(?! ?[0-9])|/(?= ?[0-9] ?(?:컷|등급))|(?<![0-9]),|,(?![0-9])|,(?=[0-9] ?(?:컷|등급))"
)
_WITH_DEVIATION = re.compile(
    rf"((?:평균|mean|average)\D{{0,4}}{NUMBER}점?) ?(?:\(({NUMBER})\)|± ?({NUMBER}))", re.IGNORECASE
)
_HOMEROOM = re.compile(r"반(?:의)? ?(?:평균|표준|최고|중앙|1 ?등)")


class BadFactText(Cause):
    NOT_A_FACT = auto()
    ONE_HOMEROOM = auto()


def parse_facts(text: str, paper: Paper, points: Callable[[Typed], float] | None = None) -> tuple[Fact, ...]:
    """One fact, or several with commas or just spaces between them. `points` puts a value on the paper."""
    points = points or partial(score_within, max_score=paper.max_score, extra_credit=paper.extra_credit)
    if _HOMEROOM.search(text):
        raise Refusal(BadFactText.ONE_HOMEROOM)
    clean = _WITH_DEVIATION.sub(r"\1; sd \2\3", tidy(text[:LONGEST_TEXT].replace("\n", ";")))
    # A head count is "or more" only at full marks, where there is no more.
    clean = re.sub(rf"(?<![0-9.]){paper.ceiling:g}점(?=[은이]? ?(?:[0-9]+ ?명|없음))", r"\g<0> 이상", clean)
    parts = [part.strip(" .") for part in _SEPARATOR.split(clean.replace("없음", "0명")) if part.strip()]
    if not parts or len(text) > LONGEST_TEXT:
        raise Refusal(BadFactText.NOT_A_FACT, text=text)
    return tuple(fact for part in parts for fact in _facts_in(part.split(), paper, points))


def _facts_in(words: list[str], paper: Paper, points: Callable[[Typed], float]) -> Iterator[Fact]:
    """Takes the longest run of words that makes a fact, again and again."""
    while words:
        for count in range(min(len(words), MOST_WORDS), 0, -1):
            if fact := _fact(" ".join(words[:count]), paper, points):
                break
        else:
            raise Refusal(BadFactText.NOT_A_FACT, text=" ".join(words))
        yield fact
        words = words[count:]


def _fact(text: str, paper: Paper, points: Callable[[Typed], float]) -> Fact | None:
    for kind, pattern in _PATTERNS:
        if match := pattern.fullmatch(text):
            value = points(parse_typed(match["value"]))
            if kind is FactKind.CUT:
                return Fact(kind, value, grade=_label(match["grade"], paper))
            return Fact(kind, value, people=int(match["people"]) if kind is FactKind.AT_LEAST else None)
    return None


def _label(typed: str, paper: Paper) -> str:
    return next((label for label in paper.scale.labels if label.casefold() == typed.casefold()), typed)

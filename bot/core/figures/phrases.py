"""The ways in which people state a figure, and finding them in a text."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from bot.core import typed
from engine.evidence import FactKind

NUMBER = rf"{typed.NUMBER}(?![0-9]|\.[0-9])"  # never the first digits of a longer one
_SCORE = r"(?: (?:score|grade|mark)\b)?"
# By what each names: a kind of fact, or something that takes more reading to become one.
NAMES: dict[str, str] = {
    FactKind.MEAN: r"(?<!\bi )(?<!n't )(?<!not )(?<!\bon )(?<!above )(?<!below )"
    rf"(?:mean|averaged?|avg\.?|μ|(?-i:M)(?= ?=)){_SCORE}|평균(?: ?점수?|값)?",
    FactKind.SD: r"(?:standard|std?\.?) ?dev(?:iation)?\.?|s\.?d\.?|std|deviation|sigma|σ|표준 ?편차|표편",
    FactKind.MEDIAN: rf"median{_SCORE}|med|mdn|q2|중앙값|중간값|중위값|중위수",
    FactKind.LOWER_QUARTILE: r"q1|(?:lower|first|1st) quartile|제? ?1 ?사분위수?",
    FactKind.UPPER_QUARTILE: r"q3|(?:upper|third|3rd) quartile|제? ?3 ?사분위수?",
    FactKind.HIGHEST: rf"(?:highest|high|top|best){_SCORE}|hi(?=:)|최고(?: ?점수?| ?득점)?"
    r"|1 ?등(?!급)(?: ?점수)?",
    FactKind.LOWEST: rf"(?:lowest|low){_SCORE}|lo(?=:)|(?:최저|최하)(?: ?점수?| ?득점)?|꼴[찌등]",
    "paper": r"(?:max(?:imum)?|total) (?:(?:score |points )?possible(?: score| points)?|points|marks)"
    r"|points possible|full marks|만점|배점|총점(?=.{1,7} 중)",
    "max": rf"max(?:imum)?\.?{_SCORE}|최[대댓]값?",
    "min": rf"min(?:imum)?\.?{_SCORE}|최[소솟]값?",
    "size": r"n|count|class size|(?:(?:number|no\.) of )?(?:students|submissions|takers)"
    r"|(?:수강|응시)(?:자|생| ?인원)(?: ?수)?|(?:총|전체) ?인원|인원수?|학생 ?수",
}
# Of a word, or of a number that is no part of a date or a range.
START = r"(?:(?<![a-z0-9])(?!(?<=[0-9][.,:/~-])[0-9])|(?=[가-힣]))"
_WORK = r"(?:exam|midterm|final|test|quiz|mt|prelim|homework)(?: ?#?[0-9](?= ?(?:[:=]|was|is)))?"
# What may stand between a name and its value. Any other word could change the meaning.
_FILLER = (
    rf"(?:(?:on|for|of|in|across) (?:the |this |our |all )?(?:{_WORK}|class|sections|students)(?: exam)?"
    r"|this (?:year|time|term|semester)|(?:rose|fell|dropped|went up|went down|came out|comes out) to"
    r"|is|was|at|of|an?|be|being|came in|came out|ended up|turned out to|now|still|just|only"
    r"|overall|score|marks|about|around|roughly|approx(?:imately|\.)?|exactly)(?![a-z])"
    rf"|\((?:out of |/ ?)(?P<paper>{NUMBER})\)|\((?:점|명|pts|points|raw|sd|σ)\)"
    r"|[은는이가]|약|대략|무려|총|모두|원점수|[:=≈~|→]|->|-(?= )|(?<! )-"
)
_IS = rf"(?P<link>(?: ?(?:{_FILLER})){{0,6}}) ?"
_UNIT = r"(?: ?(?:점|(?:pts?|points?|marks?)(?![a-z])))?"
_PERCENT = r" ?(?:%|percent\b|퍼센트)"
_VALUE = (
    rf"(?P<value>{NUMBER}점 만점 ?(?:에서?|중에?) ?{NUMBER}|(?:(?<= )-)?{NUMBER}"
    rf"(?:{_UNIT} ?(?:/|out of) ?{NUMBER}|{_PERCENT})?){_UNIT}"
)
# After a name, a slash may lead on to the next figure: `평균 58 / 90점 이상 5명`.
_NAMED_VALUE = _VALUE.replace(
    "out of) ?",
    r"out of) ?(?![0-9.]+점? ?(?:(?:이[상하]|미만)[은는: ]*(?:[0-9]+ ?명|없)|[대명+~]"
    r"|등(?!급 ?컷)|-[0-9]|(?:got|scored|below|above|th)\b|students(?! ?:)))",
)
_FULL = r"(?P<value>만점|full marks|(?:a )?perfect scores?)"
NUMBER_WORDS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_HEADS = r"(?:[0-9]{1,3},[0-9]{3}|[0-9]{1,7})(?![0-9]|\.[0-9])"
_FOLK = r"(?:students?|people|persons?|of you|of them|명)"
_SHARE = rf"(?P<share>{NUMBER}){_PERCENT}"
# How many, before and after what they scored.
_WHO = (
    rf"(?:{_SHARE}(?: of (?:the )?\w+)?|(?P<people>{_HEADS}|nobody|none|no one|{'|'.join(NUMBER_WORDS)})"
    rf"(?: (?:out )?of (?:the )?(?P<size>{_HEADS}))?(?: {_FOLK})?)"
)
_GOT = r"(?: [a-z]+)?? (?:got|scored|have|had|earned|received|were|was|are|with)(?: an?)?"
_MANY = (
    r"(?:[인의]? ?(?:학생|득점자|자))?\)?"
    r"(?P<link>(?: ?(?:[은는이가:=|(→]|is|was|at|of|총|모두|-(?= ))){0,3}) ?"
    rf"(?:{_SHARE}|(?P<people>{_HEADS}|없[가-힣]*)(?: ?{_FOLK})?)"
)
_SPANS = (
    rf"{_VALUE} ?(?:(?:-|~|to|이상 ?~?(?= ?[0-9.]+점? ?(?:미만|이하))|에서) ?"
    rf"(?P<to>{NUMBER})(?P<percent> ?%)?{_UNIT}(?P<open> ?미만| ?이하)?)",
    rf"between {_VALUE} and (?P<to>{NUMBER})(?P<percent> ?%)?",
    r"(?:in the )?(?P<value>[0-9]{1,3}0)(?P<tens>점 ?대|'?s\b)",
    rf"{_VALUE} ?(?:(?P<up>이상|\+|(?:or|and) (?:more|above|higher|better|up|over|greater))|(?P<over>초과)"
    r"|(?P<under>미만)|(?P<down>이하|(?:or|and) (?:less|below|lower|under|worse|fewer)))",
    r"(?:(?P<up>at least|at or above|>=|≥)|(?P<down>at most|at or below|<=|≤)"
    rf"|(?P<over>above|over|(?:more|higher) than|>)|(?P<under>below|under|(?:less|lower) than|<)) ?{_VALUE}",
)
_PLACE = r"(?P<place>[1-9][0-9]{0,5})"
_PHRASES = (
    *((what, rf"(?P<name>{name}){_IS}{_NAMED_VALUE}") for what, name in NAMES.items() if what != "size"),
    (
        FactKind.MEAN,
        rf"(?P<name>{NAMES[FactKind.MEAN]}){_IS}{_VALUE} ?(?:±|\+/?-|(?P<bracket>\())"
        rf" ?(?P<sd>{NUMBER}(?(bracket)|(?: ?%)?))(?(bracket)\))",
    ),
    ("percentile", rf"(?P<share>{NUMBER})(?:st|nd|rd|th)?[ -](?:percentile|%ile|pctl){_IS}{_VALUE}"),
    (
        "percentile",
        rf"(?:(?P<top>top|상위)|bottom|하위) ?{_SHARE}(?: ?(?:컷|cut(?:-?off)?|점수|scored|got|starts|from))?"
        rf"{_IS}(?(top)(?:above |over |at least )?|(?:below |under )?){_VALUE}"
        r"(?(top)(?: ?이상)?|(?: ?이하)?)",
    ),
    ("percentile", rf"백분위 ?(?P<share>{NUMBER})(?:에 해당하는| ?컷)(?: 점수)?{_IS}{_VALUE}"),
    ("rank", rf"{_PLACE} ?(?:[등위](?: ?점수| ?컷)?|(?:st|nd|rd|th) (?:place|highest{_SCORE})){_IS}{_VALUE}"),
    ("rank", rf"rank {_PLACE}(?: ?[:=] ?| is | was ){_VALUE}"),
    ("rank", rf"(?P<value>{NUMBER})점[이은]? ?\(?(?:전교 ?)?{_PLACE} ?[등위](?!급)"),
    *(("band", rf"{span}{_MANY}") for span in _SPANS),
    *(("band", rf"{_WHO}(?:{_GOT}| scores?)? {span}") for span in _SPANS),
    *(("band", rf"(?P<people>{_HEADS}) ?명[이은]? ?{span}") for span in _SPANS),
    ("band", rf"(?P<value>{NUMBER})점(?: ?만점)?(?=.{{1,9}}?[명없]){_MANY}"),
    ("band", rf"(?P<up>){_FULL}(?=.{{1,12}}?[명없]|(?<=scores):){_MANY}"),
    ("band", rf"(?P<up>){_WHO}(?:{_GOT})? {_FULL}"),
    ("level", rf"(?P<grade>(?-i:[A-F][+-]?))(?: ?(?:등급|비율))?[은는]? ?[:=(|]? ?{_SHARE}"),
    ("level", rf"(?P<grade>(?-i:[A-E])) ?\((?P<share>{NUMBER})\)"),
    ("level", rf"(?P<grade>(?-i:[A-F][+-]?))[은는]? ?[:=(|]? ?(?P<people>{_HEADS}) ?{_FOLK}"),
    (
        "cuts",
        r"(?:1(?:[~-][2-9]|(?:[/,][2-9])+) ?(?:등급)? ?컷|등급 ?컷|커트라인|컷|cut(?:-?off)?s)"
        rf"{_IS}(?P<list>(?:[0-9.]+점?(?: ?[/,-] ?| )){{1,13}}[0-9]+(?:\.[0-9]+)?점?)(?![0-9]| ?[등컷명:])",
    ),
    (
        "paper",
        rf"(?<![0-9] )(?:out of|worth|scored? {NUMBER} out of|score: {NUMBER} ?(?:/|out of))"
        rf"(?: a possible| a total of)? ?(?P<value>{NUMBER}){_UNIT}",
    ),
    (
        "paper",
        rf"(?P<value>{NUMBER})(?: ?점 ?만점| (?:points|pts) (?:possible|total)|-point (?=scale|{_WORK}))",
    ),
    ("paper", rf"(?<=\()(?:of |out of |/ ?)(?P<value>{NUMBER}){_UNIT}(?=\))"),
    ("size", rf"(?P<name>{NAMES['size']}){_IS}(?P<size>{_HEADS})(?: ?{_FOLK})?"),
    ("size", rf"(?:총|전체|전교생?|학년) ?(?P<size>{_HEADS}) ?명"),
    ("size", rf"(?P<size>{_HEADS}) ?명(?=이? ?(?:응시|수강|시험을)| ?중| ?기준)"),
    ("size", rf"(?P<size>{_HEADS}) {_FOLK}(?= (?:who )?(?:took|wrote|sat) (?:the|it|this)|,? in total)"),
    (
        "size",
        r"(?:(?:out of|of|all|across|among|for|over) |(?<![a-z] ))"
        rf"(?P<size>{_HEADS}) (?:students|submissions|takers)(?= ?(?:[,.;:|)\n]|$))",
    ),
)
# What makes the number before it something else: a date, a range, a change, a condition or another unit.
_NOT_A_FIGURE = re.compile(
    r"(?<=[0-9])[0-9a-z명분시개문번회일월년호등위배쪽차학반교주장컷]"
    r"|(?<=%)p|(?<=[0-9])[.,:/][0-9]|점?대(?!로)|'s| ?\?"
    r"| ?(?:[~→]|->|to |or |명)(?= ?[0-9]|(?<=명))|-[0-9]"
    r"| (?:students?|people|of (?:your?|the|them|[0-9])|min(?:ute)?s?|h(?:ou)?rs?|sec(?:ond)?s?|days?"
    r"|weeks?|[ap]m|questions?|problems?|pages?|words?|times|degrees|quiz|quizze?s|scores)\b(?![:= .]*[0-9])"
    r"| (?:higher|lower(?! quartile)|above|below|more|less|better|worse|off|short|each|per|to pass"
    r"|(?:is )?(?:required|needed))\b"
    r"|[을를이가은도]? ?(?:정도 ?|가량 ?)?(?:이상|이하|미만|초과|넘|안 |올[라랐려]|오[른르]"
    r"|상승|하락|떨어|내[려렸]|높|낮|차이|감점|가산|보다|씩|이?라?면\b"
    r"|아[니닌닙]|[초중후]반|일 ?[것듯거]|[으]?로 ?(?:예상|맞[추출]))",
    re.IGNORECASE,
)
# Names that are everyday words too: `the top 10`, `a minimum of 60`, `Q2 is 10 points`.
_EVERYDAY = re.compile(r"highest|lowest|high|low|top|best|최고|최저|n|count|students|submissions", re.I)
_BEFORE_ADJECTIVE = re.compile(r"\b(?:bit|little|quite|very|pretty|rather|too|so|is|was|\w+ly) $")
_DOUBTFUL = re.compile(r"q[123]|min.*|최소|최대", re.IGNORECASE)
_WHOSE = re.compile(r"\bclass\b|학년|전체|과목", re.IGNORECASE)  # words that add nothing to a name
_CLAUSE_END = re.compile(r"[,;:.!|/()\n]|\band\b|입니|이[고며에었]|였")


class Mention(NamedTuple):
    """A phrase that states a figure. `parts` holds its pattern's groups."""

    what: str
    start: int
    end: int
    text: str
    parts: dict[str, str]


def find_mentions(text: str, labels: tuple[str, ...]) -> list[Mention]:
    """In the order of the text. `labels` are the grades that a cut may name, beyond the usual ones."""
    found = list(_longest_matches(text, labels))
    ends, starts = [0, *(one.end for one in found)], [*(one.start for one in found), len(text)]
    gaps = [_WHOSE.sub("", text[end:start]) for end, start in zip(ends, starts, strict=True)]
    names = {one.parts.get("name", "").lower()[:3] for one in found}
    has_pair = {"q1", "q3"} <= names or {"min", "max"} <= names
    has_questions = bool(re.search(r"(?i)\bq[4-9]", text))

    def is_meant(mention: Mention, before: str, after: str) -> bool:
        name = mention.parts.get("name", "")
        if after and _NOT_A_FIGURE.match(text, mention.end):
            return False
        # A second number beside the first makes a row of a table, whose columns could be anything.
        if "value" in mention.parts and re.match(r" ?[|:]? ?[0-9.]*[0-9]%?(?: ?[|\n]| [0-9]|$)", after):
            return False
        if has_questions and name.lower().startswith("q"):
            return False
        stands_alone = not (
            after.startswith(":")
            or re.search(r"\w", _CLAUSE_END.split(after)[0].removesuffix("the "))
            or (re.search(r"\w", _CLAUSE_END.split(before)[-1]) and not after.isspace())
        )
        if _DOUBTFUL.fullmatch(name):
            return stands_alone or has_pair
        is_linked = bool(mention.parts.get("link")) and not _BEFORE_ADJECTIVE.search(before[-10:])
        return stands_alone or is_linked or not _EVERYDAY.fullmatch(name)

    return [
        one for one, before, after in zip(found, gaps, gaps[1:], strict=False) if is_meant(one, before, after)
    ]


def _longest_matches(text: str, labels: tuple[str, ...]) -> Iterator[Mention]:
    """From left to right, the longest phrase that starts first."""
    patterns, position = (*_patterns(), *_cut_patterns(labels)), 0
    coming = [(what, match) for what, pattern in patterns if (match := pattern.search(text))]
    while coming:
        what, first = min(coming, key=lambda pair: (pair[1].start(), -pair[1].end()))
        parts = {name: part for name, part in first.groupdict().items() if part is not None}
        yield Mention(what, first.start(), position := first.end(), first[0].strip(), parts)
        later = ((what, m if m.start() >= position else m.re.search(text, position)) for what, m in coming)
        coming = [(what, match) for what, match in later if match]


def _compiled(phrase: str) -> re.Pattern[str]:
    return re.compile(rf"{START}(?:{phrase})", re.IGNORECASE)


@lru_cache(1)
def _patterns() -> list[tuple[str, re.Pattern[str]]]:
    """Compiled on first use, since most runs of the terminal read no text."""
    return [(what, _compiled(phrase)) for what, phrase in _PHRASES]


@lru_cache(32)
def _cut_patterns(labels: tuple[str, ...]) -> list[tuple[str, re.Pattern[str]]]:
    grade = rf"(?P<grade>{'|'.join([*map(re.escape, labels), '[0-9]{1,2}', '[a-f][-+0]?'])})"
    phrases = (
        rf"(?:grade )?{grade} ?(?:(?P<cut>(?:등급 ?)?(?:컷|커트라인)|cut ?-?off|cut)|등급)"
        rf"(?: ?\([^()]{{1,8}}%\))?{_IS}{_NAMED_VALUE}(?: ?(?:이상|부터)| ?~ ?(?P<to>{NUMBER})점?)?",
        rf"등급 {grade}, (?P<cut>(?:등급 ?)?컷): {_VALUE}",
        rf"(?P<cut>cut(?:-?off)?) (?:for )?(?:an? )?(?:grade )?{grade}(?: ?[:=] ?| is | was | ){_VALUE}",
    )
    return [(FactKind.CUT, _compiled(phrase)) for phrase in phrases]

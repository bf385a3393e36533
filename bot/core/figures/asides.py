"""Figures that are about something else: last year, one section, one question, a guess, the whole country.

A word such as `last year` reaches to the end of its brackets or sentence, or in a title over the lines below,
unless a word such as `this year` takes it back. Straight after a figure, it reaches backwards too.
"""

import re
from bisect import bisect_left
from enum import Enum
from itertools import combinations
from typing import NamedTuple

from bot.core.figures.phrases import Mention

SMALL_PART = 20  # points; after a sentence about one question, a figure as small as this is taken to be its

_THIS_TIME = r"\bthis (?:year|time|term|semester|exam|midterm|one)|\bnow\b|\bactual|이번|올해|금년|실제|확정"
_EXAM = r"\b(?:exam|midterm|final|test)\b|시험|고사|지필"
_WHOLE = rf"\b(?:overall|total|whole|entire|all|combined)\b|전체|학년|전교|총점|합계|합산|수강자|{_EXAM}"
_SCHOOL = r"school|\bour\b|학교|교내|본교|전교|학년|내신"
_AVERAGE = r"(?:mean|average|avg|median|평균|중앙)"


class Topic(Enum):
    """What an aside is about: the words that start one, and those that take it back."""

    PAST = (
        r"\b(?:last|previous|prior|past|earlier) (?:years?|terms?|semesters?|quarter|time|fall|spring|summer"
        rf"|winter|exams?|midterms?|tests?|quiz|offerings?|class|cohort|{_AVERAGE})\b"
        r"|\b(?:year|semester)s? ago"
        r"|\bin (?:the )?(?:(?:fall|spring) (?:of )?)?20[0-9]{2}\b"
        r"|\b(?:historical|usual|typical|normal|previous|original)ly"
        rf"|(?:\b(?:historical|usual|typical|old|original)|20[0-9]{{2}}(?:년|학년도|'s)?) (?={_AVERAGE})"
        rf"|\b(?:practice|sample) (?:exam|midterm|final|test)|\b(?:semester|term|cumulative) (?={_AVERAGE})"
        r"|작년|전년|예년|지난(?! ?주| ?[월화수목금]요일| ?[0-9]+[월일])|저번|이전|직전|기존",
        _THIS_TIME,
    )
    GUESS = (
        r"\b(?:expect\w*|predict\w*|target\w*|hop(?:e|ed|ing)|aim\w*|goal|guess\w*|i bet|if|would|should|will"
        r"|curved? to|pass(?:ing)?|need|must|suppose)\b|예상|예측|목표|만약|아마|통과|합격",
        rf"{_THIS_TIME}|\bbut\b|지만|는데",
    )
    HOMEROOM = (
        r"(?<![일후전초중절기])반(?:의|은|에서|별)?(?= ?(?:평균|표준|최고|최저|중앙|[0-9]+ ?등)|:)"
        r"|[0-9A-Z] ?반(?![영올드])|(?:우리|저희|옆|다른) ?반|분반|학급|\b반 [0-9]|\bhomeroom",
        r"학년|전교|수강자|(?:(?<=[,.0-9점/고데만] )|(?<=[\n(\[•])|(?<=• ))(?:전체|과목)|overall",
    )
    GROUP = (
        r"\b(?:(?:section|period|group|version)(?! overall| all| total)(?: #?[0-9]+[a-z]?)?|sec\.? ?[0-9]+"
        r"|(?:other|another|morning|afternoon|evening|honors|online|[0-9:]+ ?[ap]m) class(?:es)?"
        r"|(?:other|by|per|'s) sections?"
        r"|(?:under)?grad(?:uate)?s|(?:students|those|people) who(?! (?:took|wrote|sat) the (?!make))"
        rf"|make-?up|retake)\b|(?:top|bottom|상위|하위) ?[0-9]+(?=.{{0,12}}{_AVERAGE})"
        r"|[0-9]등급(?=.{0,6}(?:평균|인원))|[남여]학생|[남여]자|[문이]과|[상하]위권"
        r"|재시험|(?:옆|다른|타) ?학교",
        rf"{_WHOLE}|\b(?:class|ours)\b",
    )
    PART = (
        r"\b(?:(?:question|problem)s? #?[0-9]+[a-z]?|question|problem|[qp] ?#?[0-9]+[a-z]?|number [0-9]+"
        r"|part (?:[0-9a-e]|i+|one|two)|portion|multiple[- ]choice|mcqs?|frqs?|free[- ]response"
        r"|short[- ]answer|essay|bonus|extra credit|attendance|gpa)\b"
        r"|(?<!exam )(?<!term )(?<!test )(?<!quiz )(?<!\w)#[0-9]+|[0-9] ?번(?!째)|(?<![0-9])(?<![0-9] )문항"
        r"|객관식|주관식|선택형|[서논]술형|서답형|단답형|듣기",
        _WHOLE,
    )
    COURSEWORK = (
        r"\b(?:homeworks?|hw ?[0-9]*|quiz(?:zes)?|labs?|assignments?|projects?|psets?)\b"
        rf"|\bcourse (?={_AVERAGE}\b)|수행|과제|퀴즈",
        _EXAM,
    )
    NATION = (r"\bnation(?:al|ally|wide)\b|전국", _SCHOOL)
    MOCK_EXAM = (r"모의고사|모평|학평|학력평가|수능|\bebsi?\b|메가스터디", _SCHOOL)


# `Question 4's overall mean` is still the question's, so its aside is taken back only once the text turns.
_NESTING = (Topic.GROUP, Topic.PART, Topic.COURSEWORK, Topic.NATION)
_TURN = r"\bbut\b|지만|는데|[았었했]고|으[며나]|[.!] "
_SENTENCE_END = r"(?<!\bvs)(?<!\bsec)(?<!\bavg)(?<!\bstd)(?<!\bdev)[.!?](?= )|\n"
_CLAUSE_END = rf"[,;]|{_SENTENCE_END}"
_BLOCK_END = r"\n(?=\n|[^\n]*:\n)"
_COMPARED = re.compile(
    r"\b(?:than|unlike|like|as|compared (?:to|with)|including|despite|up from|down from) (?:the |i |we )?$",
    re.IGNORECASE,
)
_IN_PASSING = re.compile(
    r"(?: ?\w{2,4})? ?(?:보다|대비|에 비해|[과와] (?:달리|비슷|같|마찬)|대로|처럼"
    r"|[을를]? ?(?:포함|합[산친한]))"
)
_JUST_AFTER = re.compile(r" ?[(\[]?(?P<by>(?:on|in|for|among|at|back in) (?:[\w'-]+ ){0,3})?", re.IGNORECASE)
_INTRODUCING = re.compile(r":$|\bhere(?:'s| is| are)|\bfollow(?:s|ing)\b|다음과|아래[와는]", re.IGNORECASE)
_POSSESSIVE = re.compile(r"(?:'s|[은는의:])? ?")
_ONE_EXAM = re.compile(
    r"\b(?:midterm|exam|test|quiz) #?[0-9]\b|\bmidterm|\bfinal\b(?! (?:grade|score|stat|result|mean|average))"
    r"|중간(?= ?고사| 평균)|기말|국어|수학|영어|과학|사회|한국사",
    re.IGNORECASE,
)


class Reach(NamedTuple):
    """Where an aside holds, and how far it may go on to hold."""

    start: int
    end: int
    doubt: int


class Stops:
    """Where a pattern next matches in a text, which is searched once for each."""

    def __init__(self, text: str) -> None:
        self.text = text
        self._starts: dict[str, list[int]] = {}

    def first(self, pattern: str, since: int) -> int:
        if pattern not in self._starts:
            self._starts[pattern] = [found.start() for found in re.finditer(pattern, self.text, re.I)]
        starts = self._starts[pattern]
        return starts[at] if (at := bisect_left(starts, since)) < len(starts) else len(self.text)


def topics_of(text: str, mentions: list[Mention]) -> list[set[Topic]]:
    """For each mention, the asides that it lies in."""
    topics: list[set[Topic]] = [set() for _ in mentions]
    starts = {one.start for one in mentions if one.what != "band"}  # `Q3 70` and `상위 25% 70` are figures
    stops = Stops(text)
    for topic in Topic:
        if topic is Topic.COURSEWORK and not re.search(_EXAM, text, re.IGNORECASE):
            continue  # the quiz is what was marked
        for word in re.finditer(topic.value[0], text, re.IGNORECASE):
            if word.start() in starts or _IN_PASSING.match(text, word.end()):
                continue
            reach = _reach(stops, word, topic, mentions)
            for mention, found in zip(mentions, topics, strict=True):
                is_near = reach.end < mention.end <= reach.doubt and topic not in found
                if reach.start < mention.end <= reach.end or (is_near and _goes_on(mention, topic, mentions)):
                    found.add(topic)
    return topics


def two_exams(text: str, mentions: list[Mention]) -> tuple[str, str] | None:
    """The names of two exams or subjects that each have a figure in their sentence."""
    stops, named = Stops(text), list(_ONE_EXAM.finditer(text))
    names = []
    for mention in (one for one in mentions if one.what not in ("size", "paper")):
        before = [word for word in named if word.start() < mention.end]
        if before and mention.start < stops.first(_SENTENCE_END, before[-1].end()):
            names.append(before[-1][0])
    for one, other in combinations(dict.fromkeys(names), 2):
        numbers = set(re.findall("[0-9]", one + other))
        kinds = {name.lower().split()[0] for name in (one, other)} - {"exam", "test"}
        if len(numbers) > 1 or len(kinds) > 1:
            return one, other
    return None


def _reach(stops: Stops, word: re.Match[str], topic: Topic, mentions: list[Mention]) -> Reach:
    text, after = stops.text, word.end()
    line_start, line_end = text.rfind("\n", 0, word.start()) + 1, stops.first("\n", after)
    before, line = text[line_start : word.start()], text[line_start:line_end]
    earlier = [one for one in mentions if line_start < one.end <= word.start()]
    figures = (one.end for one in mentions if one.end > word.start() and one.what not in ("size", "paper"))
    coming = next(figures, len(text) + 1)
    start, end = _back_to(text, word, earlier, mentions), stops.first(_SENTENCE_END, after)
    closing = text.find(")", after, line_end)
    if before.count("(") > before.count(")") and closing >= 0 and (earlier or coming <= closing + 1):
        return Reach(start, closing + 1, 0)

    is_short = line.count(" ") < 4 and not re.search(r"^•|[.!?다요]$", line)
    is_title = is_short or _INTRODUCING.search(text, max(line_start, word.start() - 80), end)
    is_compared = bool(_COMPARED.search(before[-30:]))
    has_number = earlier and re.match(r"\S* ?[0-9]", text[after : after + 10])  # mean 68, last year 71, sd 12
    if is_title and coming > line_end and line_end - end <= 1 and not earlier and not is_compared:
        end = stops.first(_BLOCK_END, line_end + 2)
    elif (topic is Topic.GUESS or is_compared or has_number) and coming > stops.first(_CLAUSE_END, after):
        end = end if topic in _NESTING and not is_compared else stops.first(_CLAUSE_END, after)
    elif coming <= end and not earlier and topic is not Topic.GUESS:
        end = line_end
    since = min(stops.first(_TURN, after), coming) if topic in _NESTING else after
    taken_back = stops.first(topic.value[1], since)
    return Reach(start, min(end, taken_back), min(line_end, taken_back))


def _back_to(text: str, word: re.Match[str], earlier: list[Mention], mentions: list[Mention]) -> int:
    """`mean 71 and median 73 last year`: back over the figures of one sentence, while none is repeated."""
    link = earlier and _JUST_AFTER.fullmatch(text, earlier[-1].end, word.start())
    next_word = (_POSSESSIVE.match(text, word.end()) or word).end()
    has_its_own = text[next_word : next_word + 1].isdigit() or any(one.start == next_word for one in mentions)
    if not link or (has_its_own and not link["by"]) or word[0].lower() in ("if", "will", "should", "would"):
        return word.start()
    start, seen = earlier[-1].start, set()
    for mention in reversed(earlier):
        between = text[mention.end : start]
        figure = (mention.what, mention.parts.get("grade")) if mention.what != "band" else mention.text
        if figure in seen or not re.fullmatch(r"[ ,;]*(?:(?:and|with|the|a) )*", between):
            break
        start = mention.start
        seen.add(figure)
    return start


def _goes_on(mention: Mention, topic: Topic, mentions: list[Mention]) -> bool:
    """Whether a figure in the sentence after an aside is still part of it: a small one, or a second one."""
    if topic is Topic.GUESS or "name" not in mention.parts:
        return False
    whole = re.match("[0-9]+", mention.parts.get("value", ""))
    is_small = whole and int(whole[0]) <= SMALL_PART and mention.what not in ("sd", "lowest", "min")
    if is_small and topic in (Topic.PART, Topic.COURSEWORK):
        return True
    return any(one.what == mention.what and one.start < mention.start for one in mentions)

"""What the names of courses, parts and exams say, however they are spelled."""

import re
from functools import lru_cache
from typing import NamedTuple

from bot.app.typed import tidy

_TERM = re.compile(r"[1-6] ?학[기년]|20[0-9]{2}(?: ?학?년도?)?|\b(?:spring|summer|autumn|fall|winter)\b")
_FILLER = re.compile(r"고사|시험|평가|지필|\b(?:exam|examination|test)s?\b|[^\w+#]|_")
_SYNONYMS = {r"\bmid[- ]?terms?": "중간", r"\bfinals?": "기말"}
_EXAM = re.compile(
    r"중간|기말|지필|고사|시험|퀴즈|[1-4] ?[차회]|mid-? ?term|final|exam|\btest|quiz|paper [0-9]"
)
_COURSEWORK = re.compile(
    r"수행|과제|보고서|발표|프로젝트|project|essay|report|presentation|assignment|homework"
)


class Gist(NamedTuple):
    words: str
    terms: frozenset[str]  # such as 1학기 or 2027

    def fits(self, other: "Gist") -> bool:
        """A name may leave its term out, but two terms that differ are two different things."""
        return self.terms <= other.terms or other.terms <= self.terms


@lru_cache(maxsize=4096)
def gist(name: str) -> Gist:
    """`1학기 수학 중간고사` and `수학 중간` have the same words, as have `Mid-term exam` and `midterm`."""
    text = tidy(name).casefold()
    terms = frozenset(re.sub(r" |(?<=[0-9]{4}).+", "", term) for term in _TERM.findall(text))
    for pattern, word in _SYNONYMS.items():
        text = re.sub(pattern, word, text)
    return Gist(_FILLER.sub("", _TERM.sub(" ", text)), terms)


def sounds_like_exam(name: str, *, has_poll: bool) -> bool:
    """Anything else is taken for coursework, in which classes score higher."""
    text = name.casefold()
    return bool(has_poll or _EXAM.search(text)) and not _COURSEWORK.search(text)

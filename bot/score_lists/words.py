"""The words of score lists: what a cell holds, and what a header says of its column."""

import re
from contextlib import suppress
from enum import Enum, auto

from bot.core.typed import NUMBER, TypedScore, parse_number, parse_typed, tidy
from bot.score_lists.results import Why
from engine.errors import UserError

LONGEST_CELL = 200


def _any(korean: str, latin: str) -> str:
    """A pattern for any of these words. Korean joins its words, so only Latin ones must stand alone."""
    return rf"(?:{'|'.join(korean.split())}|(?<![a-z])(?:{'|'.join(latin.split())})s?(?![a-z]))"


_SCORE = _any("원?점수 성적 득점", "score mark point pt result grade note nota punkte? puntos")
_TOTAL = _any("총점 합계 총합 ^계$", "total sum overall gesamt")
_ROUND = _any("중간 기말", "midterm final")
_SUBJECT = _any(
    "국어 수학 영어 과학 사회 한국사 물리 화학 생명 지구",
    "math mathematic english science physic chemistry biology history",
)
_EXAM = f"{_ROUND}|{_SUBJECT}|" + _any(
    "고사 시험 지필 수행 평가 퀴즈 과제 평균 환산 백분율 몇.?점",
    "exam test quiz assignment homework hw lab project average percent percentage",
)
_RANK = _any(
    "석차 순위 등수 등급 백분위 상위 표준.?점수 편차 몇.?등",
    r"rank ranking place position percentile rang platz [zt].?score letter grade.level",
)
_WHO = _any(
    "번호 학번 순번 연번 이름 성명 성함 닉네임 학생 아이디 이메일 타임스탬프 학년 학급 분반 학과 성별"
    " ^반$ ^번$ ^순$ 몇.?반",
    "no nr num number index row seat roll id sid uid (?:user|student)id (?:user|nick|sur|first|last)?name"
    " student candidate e.?mail login timestamp section class group year gender (?:pré)?nom nombre"
    " élève ^# ^n[°o]",
)
_ASIDE = _any(
    "시간 날짜 일시 일자 나이 횟수 인원 개수 연락처 전화 비고 코드 학기 학점 단위 비율",
    "time date age count attempt lateness duration phone status comment feedback remark code downloaded"
    " weight credit room version",
)
_IDENTIFIER = re.compile(
    _any("번호 학번 날짜 일자 시간 인원 난이도는?", "id sid date time count duration difficulty") + r"\W*$"
)
_MAXIMUM = (
    r"만점(?: ?점수)?|배점|가능한 점수|(?:points?|marks?) possible|possible points|out of|full marks"
    r"|max(?:imum|\.)? (?:points?|marks?|grade|possible)"
)
_PART = re.compile(
    r"^(?:(?:q\.?|question|problem|part|문항|문제|문) ?\d|\d+(?:\.\d+)*(?:번|:|$))|\[(?:score|점수)\]$"
    r"|객관식|주관식|선택형|서답형|서술형|논술형|단답형"
)
_BRACKETS = re.compile(r"\(.*?\)|\[.*?\]|/.*|out of.*")
_KNOWN = re.compile(
    rf"{_SCORE}|{_TOTAL}|{_EXAM}|만점|out of|{_PART.pattern}|raw|current|obtained|점|차|반|[\W\d_]"
)
_STATED = re.compile(
    rf"({NUMBER}) ?점? ?만점|(?:만점|배점|out of|\bmax(?:imum|\.)?(?: ?(?:points|pts|marks|score))?"
    r"|(?:points|pts) possible|[(\[](?:total (?:pts|points|marks)|총 ?점수?)(?:: (?:up to|최대))?"
    r"|(?<![\d ]) ?/)"
    rf"[ :=]*({NUMBER})|[(\[]({NUMBER}) ?(?:점|pts?|points?|marks?)(?: possible| total| max)?[)\]]"
    rf"|^{_SCORE} ?[(\[]([1-9]\d\d?)[)\]]"
)
_STATISTIC = _any(
    "평균 총점 합계 총계 소계 총합 편차 분산 중앙값 중간값 최고.?[점득] 최저.?[점득] 최[대소댓솟]값 응시"
    " (?:^|[총\\s])인원 학생.?수 결시[생자] 컷 커트 합격 ^최[고저대소](?![가-힣]) ^계$ ^전체$"
    r" 재적 수강.?[자생] [상하]위.?\d 분위 최빈 만점자 기준.?점 가산점 ^(?:정원|기준|범위)$",
    "average avg median total subtotal st[.d]*\\s?dev deviation variance highest lowest maximum minimum"
    " quartile (?:max|min|high|low|top).score pass.rate number.of moyenne durchschnitt mittelwert summe"
    r" cut cut.off curve percentile threshold boundary pass(?:ing)?.(?:mark|score|grade|line)"
    " enroll?(?:ed|ment)"
    r" class.size (?:top|bottom).\d+ ^(?:q[1-3]|iqr|range|bonus|pass|passed|passing|failed|students)$"
    # These are names too, so they count only with a word or a sign that makes them a figure.
    r" promedio (?:class|overall|section.\w+).(?:mean|mode|sum|count|high|low|max|min)$"
    r" ^(?:mean|mode|sum)(?=\W+score|\s?[:=(\d]) ^(?:count|std)(?:\W+dev)?(?=\.?\s?(?:$|[:=(\d]))",
)
# With these alone, a label names nobody: `1반 수학 평균`, `Class average`, `A cut`.
_COMMON = re.compile(
    r".*(?:average|avg|median|..평균|컷)\W*$|^(?:average|avg|median|평균) .*|\(.*\)|"
    rf"{_STATISTIC}|{_MAXIMUM}|{_SCORE}|{_EXAM}|{_WHO}|"
    + _any(
        "반 총 전체 표준 등급 이상 이하 미만 [점수자생값율선대]", "[a-z] all of the grand overall standard"
    )
    + r"|[\W\d_]"
)
_ABSENT = re.compile(
    r"(?:0점? ?(?=\())?\W*(?:(?:질병|인정|미인정|무단|기타|사고)? ?(?:결시?|결석|결과)|질병|[병공]결"
    r"|미?인정|미응시|불참|미제출|전[출학입]|자퇴|휴학|퇴학|면제|유예|위탁|결번"
    r"|absente?|abs|ab|excused|exempt(?:ed)?|exc?|missing|no.?show|withdrawn|dropped|sick|dns"
    r"|incomplete|not (?:taken|submitted|graded)|ungraded|needs grading)"
    r"[생자점]? ?(?:\(\D*\))?\W*"
)
_NO_ANSWER = re.compile(
    r"[\W_]*|n/?a|nan|null|none|x|idk|(?:i )?don.?t know|없음|모름|몰라요?|비밀|비공개|\((?:인|서명)\)"
)
_SPACED_OUT = re.compile(r" (?<=\b[가-힣] )(?=[가-힣]\b)")  # 성 명, 평 균
_EXPONENT = re.compile(r"\d(?:\.\d+)?e[+-]\d\d?")

MAXIMUM = re.compile(rf"\W*(?:{_MAXIMUM})\W*")
SUMMARY = re.compile(_STATISTIC)
BAND = re.compile(r"\d ?등급|\d+ ?점? ?(?:이상|이하|미만|대|~.*)|(?P<tens>[2-9])0 ?[-–] ?(?:(?P=tens)9|100)")
READ_ONLY = ("(read only)", "(읽기 전용)")  # Canvas puts these in its row of points possible.
TEST_STUDENT = re.compile(r"student, test|test student|학생, 테스트|테스트 학생")
HOMEROOM = re.compile(r"(?:\d학년 ?|\d-)?(?:\d\d?|[a-z]) ?반|(?:class|section) (?:\d+|[a-z])")
HOMEROOM_CORNER = re.compile(r"반|학급|반\W*번호|번호\W*반")
SUBJECT = re.compile(r"교?과목명?|subject|assignment(?: name)?")
HEAD_COUNT = re.compile(
    r"(?:인원 ?수?|학생 ?수|도수|빈도|count|frequency|(?:number of )?students)(?: ?\(명\))?"
)
PERCENT = re.compile(r"\(%\)|(?<![\d ]) ?%$|백분율|\bpercent(?:age)?\b")
EXAM_NAMES = (re.compile(_ROUND), re.compile(rf"{_SUBJECT}(?![가-힣]*과\b)"))  # 수학과 is a department.
ABSENCE = re.compile(rf"(?:{_ABSENT.pattern}|absence)(?: ?(?:여부|유무|사유))?\W*(?:\(.*\))?")
PRESENCE = re.compile(
    r"(?:(?:응시|출석|참석|제출) ?(?:여부|유무)|응시|출결|present|attended|sat)\W*(?:\(.*\))?"
)
DIGIT = re.compile(r"\d")


class Role(Enum):
    """What a header says that its column holds."""

    SCORE = auto()  # plainly the score
    TOTAL = auto()
    EXAM = auto()  # one score among others: "Midterm", "Current Score"
    PART = auto()  # one question
    MAXIMUM = auto()
    WHO = auto()  # names, numbers and whatever else every student's row has
    RANK = auto()
    ASIDE = auto()
    UNKNOWN = auto()


SCORES = (Role.SCORE, Role.TOTAL, Role.EXAM)
NEVER_SCORES = (Role.MAXIMUM, Role.WHO, Role.RANK, Role.ASIDE)
_ROLES = {
    Role.RANK: re.compile(_RANK),
    Role.EXAM: re.compile(f"{_SCORE}|{_TOTAL}|{_EXAM}"),
    Role.ASIDE: re.compile(_ASIDE),
    Role.WHO: re.compile(_WHO),
}


def fold(text: str) -> str:
    folded = tidy(text[:LONGEST_CELL]).lower()
    return _SPACED_OUT.sub("", folded) if " " in folded else folded


def score_in(cell: str) -> TypedScore | None:
    text = fold(cell)
    if _EXPONENT.fullmatch(text):
        return TypedScore(float(text))
    with suppress(UserError):
        return parse_typed(cell.strip())
    return None


def mark_in(cell: str) -> Why | None:
    """Why a student has no score, if the cell says so or says nothing."""
    text = fold(cell)
    if _ABSENT.fullmatch(text):
        return Why.ABSENT
    return Why.BLANK if _NO_ANSWER.fullmatch(text) else None


def role_of(header: str) -> Role:
    text = fold(header)
    bare = _BRACKETS.sub("", text).strip(" :*") or text
    if MAXIMUM.fullmatch(bare) or bare in ("max", "max score", "maximum", "maximum score"):
        return Role.MAXIMUM
    if ABSENCE.fullmatch(text) or PRESENCE.fullmatch(text):
        return Role.ASIDE
    if _PART.search(text):
        return Role.PART
    if HOMEROOM.fullmatch(bare):
        return Role.EXAM
    if re.fullmatch(_SCORE, bare):
        return Role.SCORE
    if re.fullmatch(rf"{_TOTAL} ?{_SCORE}?", bare):
        return Role.TOTAL
    role = next((role for role, words in _ROLES.items() if words.search(bare)), Role.UNKNOWN)
    return Role.ASIDE if role is Role.EXAM and _IDENTIFIER.search(bare) else role


def surely_no_name(header: str) -> bool:
    return fold(header) != "mark" and not _KNOWN.sub("", fold(header))


def surely_a_header(cell: str) -> bool:
    return fold(cell) != "mark" and bool(
        re.fullmatch(rf"(?:first |last |student )?{_WHO}\.?|{_SCORE}", fold(cell))
    )


def own_words(label: str) -> str:
    """What is left of a label without the words that summaries are made of."""
    return _COMMON.sub("", label)


def maximum_in(text: str) -> float | None:
    """The maximum that a header or title states: `점수(50점 만점)`, `Grade/20.00`."""
    if match := _STATED.search(fold(text)):
        with suppress(UserError):
            return parse_number(next(filter(None, match.groups()))) or None
    return None

"""A course's parts, and marks for them, as people type them."""

import re
from collections.abc import Sequence

from bot.core.grading import checked_maximum
from bot.core.linking import name_key, sounds_like_exam
from bot.core.typed import NEGATIVE, NUMBER, TypedScore, parse_number, parse_one_score, search_form, tidy
from bot.core.words import N_
from engine.errors import UserError
from engine.semester.classes import PartKind
from engine.semester.totals import exact
from storage.records import CoursePart

MOST_PARTS = 12
LONGEST_PART_NAME = 30
LONGEST_LIST = 600
LEAST_WEIGHT = 0.01

# A comma between digits is a decimal comma, unless a name such as `2차` follows it.
_COMMA = r"(?<![0-9]),|,(?![0-9]+ ?(?:[%,;/)]|점|$))"
BETWEEN_MARKS = re.compile(rf"[;、]|{_COMMA}")
BETWEEN_PARTS = re.compile(rf"[;、]|{_COMMA}|(?<=[0-9%)점]) ?(?:[+·&]| and |/(?! ?[0-9]))")
_POINTS = r"(?:점|points?|pts?|marks?)"
# In a list with no commas, a word after a number starts the next name, unless it belongs to that number.
_OF_A_NUMBER = rf"(?:{_POINTS}|out of|max|percent|퍼센트|프로|만점(?:에서?)?|중에?)\b"
AFTER_A_NUMBER = re.compile(rf"(?<=[0-9%)점]) (?!{_OF_A_NUMBER})(?=[^\W\d]|[0-9][차회])", re.IGNORECASE)
_MAXIMUM = re.compile(
    rf"({NUMBER}) ?점 ?만점|(?:/|\bout of|\bmax\b|만점) ?({NUMBER})(?: ?{_POINTS})?", re.IGNORECASE
)
_PERCENT = re.compile(rf"({NUMBER}) ?(?:%|퍼센트|프로(?!젝)|percent)", re.IGNORECASE)
_IN_POINTS = re.compile(rf"({NUMBER}) ?{_POINTS}(?!\w)", re.IGNORECASE)
_LAST_NUMBER = re.compile(rf"({NUMBER})(?: ?{_POINTS})?[ ().]*$", re.IGNORECASE)
_SCORE_STARTS = re.compile(r"(?<![0-9.,/+-])-?\.?[0-9]|만점|full", re.IGNORECASE)
_QUIZ = re.compile(r"quiz|퀴즈|쪽지|단어 ?시험", re.IGNORECASE)

TOO_MANY_PARTS = N_("A list takes at most {most} parts and {longest} characters.")
LISTED_TWICE = N_("{name} is in the list twice.")


def parse_parts(text: str) -> list[CoursePart]:
    """`중간 30, 기말 30, 수행 40` or `Midterm 30%, Final /80 40%, Essay 30%`."""
    parts = list(map(_part, _pieces(text, BETWEEN_PARTS)))
    check_names(parts)
    if (total := sum(exact(part.weight) for part in parts)) != 100:
        read = ", ".join(f"{part.name} {part.weight:g}%" for part in parts)
        raise UserError(
            "The weights must total 100%, and these total {total}%: {parts}", total=float(total), parts=read
        )
    return parts


def check_names(parts: Sequence[CoursePart]) -> None:
    names = [search_form(part.name) for part in parts]
    if twice := [part for part, name in zip(parts, names, strict=True) if names.count(name) > 1]:
        raise UserError(LISTED_TWICE, name=twice[0].name)


def part_kind(name: str, *, has_poll: bool = False) -> PartKind:
    if _QUIZ.search(name):
        return PartKind.QUIZ
    return PartKind.EXAM if sounds_like_exam(name, has_poll=has_poll) else PartKind.COURSEWORK


def check_bare(typed: TypedScore, name: str, out_of: float) -> None:
    """Where nobody said what a part worth 40% is out of, 38 could be nearly full marks or a poor score."""
    if not typed.out_of and 0 < typed.points <= out_of < 100:
        raise UserError(
            "What is the {score} for {part} out of? Write it like {score}/{weight} or {score}/100.",
            part=name,
            score=float(typed.points),
            weight=float(out_of),
        )


def checked_weight(weight: float) -> float:
    if not LEAST_WEIGHT <= weight <= 100:
        raise UserError("A weight must be between {least} and 100.", least=LEAST_WEIGHT)
    return weight


def parse_marks(
    text: str, parts: Sequence[CoursePart], likely: Sequence[CoursePart]
) -> dict[CoursePart, TypedScore]:
    """`수행 38/40, 중간 82`. A score with no name is for the `likely` part, if there is just one."""
    marks = {}
    for piece in _pieces(text, BETWEEN_MARKS) if text.strip() else []:
        part, score = named_score(piece, parts, likely)
        if part in marks:
            raise UserError(LISTED_TWICE, name=part.name)
        marks[part] = parse_one_score(score)
        if marks[part].points < 0:
            raise UserError(NEGATIVE, text=score)
    return marks


def named_part(text: str, parts: Sequence[CoursePart]) -> CoursePart:
    found = _same_name(text[:100], parts) or _similar_name(text[:100], parts)
    if len(found) != 1:
        raise _which_part(text, parts)
    return found[0]


def _pieces(text: str, between: re.Pattern[str]) -> list[str]:
    if len(text) > LONGEST_LIST:
        raise UserError(TOO_MANY_PARTS, most=MOST_PARTS, longest=LONGEST_LIST)
    clean = tidy(text.replace("\n", ";"))
    pieces = [piece.strip() for piece in between.split(clean) if piece.strip()]
    if len(pieces) == 1 and not re.match(rf"{NUMBER} ?%", clean):
        pieces = AFTER_A_NUMBER.split(pieces[0])
    if len(pieces) > MOST_PARTS:
        raise UserError(TOO_MANY_PARTS, most=MOST_PARTS, longest=LONGEST_LIST)
    return pieces or [""]


def _part(text: str) -> CoursePart:
    rest, max_score = _without(_MAXIMUM, text)
    rest, weight = _without(_PERCENT, rest)
    if weight is None:
        rest, weight = _without(_LAST_NUMBER, rest)
    if max_score is None:
        rest, max_score = _without(_IN_POINTS, rest)
    name = tidy(re.sub(r"\( *\)", "", rest)).strip(" :=-–(.")
    if weight is None or not re.search(r"[^\W\d]", name) or len(name) > LONGEST_PART_NAME:
        raise UserError(
            "I can't read {text} as a part. Give each a name of up to {longest} characters and a weight: "
            "`Midterm 30, Final 40, Essay 30`.",
            text=text,
            longest=LONGEST_PART_NAME,
        )
    return CoursePart(name, checked_weight(weight), None if max_score is None else checked_maximum(max_score))


def _without(pattern: re.Pattern[str], text: str) -> tuple[str, float | None]:
    """The text with the pattern cut out, and the number that it held."""
    if not (match := pattern.search(text)):
        return text, None
    return f"{text[: match.start()]} {text[match.end() :]}", parse_number(match[match.lastindex or 0])


def named_score(
    text: str, parts: Sequence[CoursePart], likely: Sequence[CoursePart]
) -> tuple[CoursePart, str]:
    """A name may hold digits itself, as `Quiz 1` does, so every place where a score could start is tried."""
    starts = [] if _same_name(text, parts) else [match.start() for match in _SCORE_STARTS.finditer(text)]
    splits = [(text[:start].strip(" :=-"), text[start:]) for start in starts]
    for matching in (_same_name, _similar_name):
        for name, score in reversed(splits):
            if name and len(found := matching(name, parts)) == 1:
                return found[0], score
    if starts[:1] == [0] and len(likely) == 1:
        return likely[0], text
    raise _which_part(text, parts)


def _same_name(text: str, parts: Sequence[CoursePart]) -> list[CoursePart]:
    return [part for part in parts if search_form(part.name) == search_form(text)]


def _similar_name(text: str, parts: Sequence[CoursePart]) -> list[CoursePart]:
    words = name_key(text).words
    if not re.search(r"[^\W\d]", words):
        return []
    same = [part for part in parts if name_key(part.name).words == words]
    return same or [part for part in parts if search_form(text) in search_form(part.name)]


def _which_part(text: str, parts: Sequence[CoursePart]) -> UserError:
    names = ", ".join(part.name for part in parts)
    return UserError(
        "I can't tell which part {text} means. The parts are: {parts}. "
        "A mark goes like this: {example} 18/20",
        text=text,
        parts=names,
        example=parts[-1].name,
    )

"""A scale of one's own, as a syllabus writes it: `A 93, A- 90`, `A: 90-100, F: below 60`, `A 30% / B 70%`."""

import re
from dataclasses import dataclass, replace
from itertools import accumulate, pairwise
from typing import NamedTuple

from bot.core.typed import WIDEST_GAP, parse_number, plain_signs
from bot.core.words import Words, number
from engine.errors import N_, UserError
from engine.scales import Rule, Scale

MOST_GRADES = 15
LONGEST_LABEL = 10
LONGEST_SCALE = 600

ACHIEVEMENT = re.compile(r"(?:성취도|achievement|(?:추정 ?)?분할 ?점수)[ :]*", re.IGNORECASE)
_TITLE = re.compile(
    r"(?:grading(?: scale)?:|grades:|scale:|curve:?(?= [A-Z])|[상절]대 ?평가:?) ", re.IGNORECASE
)
# The comma in `12,5%` is a decimal one, unlike that in `90,2>=80`.
_NUMBER = r"[0-9]+(?:\.[0-9]+|,[0-9]+(?= ?[%점,;]))?"
_UNIT = r"%|점|(?:pts?|points?)\b"
_RANGE = re.compile(
    r"(?:(?P<from>>=|≥|at least)|(?P<below><=?|≤|(?<=[ :=(])(?:below|under|less than)))? ?"
    rf"(?<![A-Za-z0-9.])(?P<number>{_NUMBER})(?![0-9]|등급) ?(?P<unit>{_UNIT})?"
    rf"(?: ?(?:-|~|to|이상(?= ?[0-9.]+점? ?미만)) ?<? ?(?P<to>{_NUMBER}) ?(?P<to_unit>{_UNIT})?(?: ?미만)?)?"
    r"(?: ?(?:(?P<up>\+|이상|(?:and|or) (?:above|up|higher|more|over|better))"
    r"|(?P<down>미만|이하|(?:and|or) (?:below|under|lower|less))|이내))?",
    re.IGNORECASE,
)
_PLAIN_LABEL = re.compile(
    r"[-,;/|:=()•·*→ ]*(?:otherwise |else |그 아래는 )?"
    r"(?P<label><?(?:[A-Za-z가-힣]+(?:~[A-Z])?[-+0*]?|[0-9]등급))"
    r"(?:[,;/|:=()•·→. ]|(?<= )[-*]|(?<=[ :])(?:(?P<top>top|상위)|next|bottom|(?:the )?rest|나머지))*"
)
# With `=` or `>=`, a label can be nearly anything.
_ANY_GRADE = re.compile(
    rf"(?P<label>[^=≥≤<>:,;]+?)(?: ?(?:(?P<from>>=|≥)|=|:) ?| )(?P<number>{_NUMBER})"
    rf" ?(?P<unit>{_UNIT})? ?(?P<up>이상)?(?:[,; ]+|(?<=[% ])|$)"
)
_ANY_LABEL = re.compile(r"<?[^=≥≤<>:,;]*")

NOT_A_SCALE = N_(
    "{text} isn't a scale that I know. Use `9-grade`, `5-grade`, `csat`, `english`, `history`, "
    "`achievement`, a curve like `A=30%,B=40%,C=30%` or thresholds like `A>=93,B>=85,C`."
)


class GradeRow(NamedTuple):
    """A grade's share, or its lowest score. A bottom grade, given as `below 60`, has that as `top`."""

    label: str
    number: float
    unit: str = ""
    is_score: bool = False  # as written, it can't be a share
    top: float | None = None


@dataclass(frozen=True)
class GradeTable:
    """Every grade but the `last`, which takes whoever is left."""

    rows: tuple[GradeRow, ...]
    last: str
    is_curve: bool
    title: str = ""

    def spelled(self) -> str:
        """As text that reads the same again."""
        rows = [
            f"{row.label}{'=' if self.is_curve else '>='}{number(row.number)}{row.unit}" for row in self.rows
        ]
        return self.title + ",".join([*rows, f"{self.last}={self._rest}%" if self.is_curve else self.last])

    def name_in(self, _: Words) -> str:
        sign = "" if self.is_curve else "≥"
        rows = ", ".join(f"{row.label} {sign}{number(row.number)}{row.unit}" for row in self.rows)
        if self.is_curve:
            return _("curve {grades}", grades=f"{rows}, {self.last} {self._rest}%")
        grades = _("{grades}, otherwise {last}", grades=rows.replace("pts", _("pts")), last=self.last)
        return _("achievement {grades}", grades=grades) if self.title else grades

    def is_in_percent(self, max_score: float) -> bool:
        """Whether its bare numbers are: `A 93` on an exam out of 50 can be nothing else."""
        return not self.rows[0].unit and max_score < self.rows[0].number <= 100

    def on(self, max_score: float) -> Scale:
        labels = (*(row.label for row in self.rows), self.last)
        if self.is_curve:
            shares = accumulate(row.number for row in self.rows)
            return Scale(Rule.CAPPED, labels, tuple(round(share, 6) for share in shares))
        percent = ("%", "") if self.is_in_percent(max_score) else ("%",)
        floors = [row.number * max_score / 100 if row.unit in percent else row.number for row in self.rows]
        if floors[0] > max_score or not falls([*floors, 0]):
            raise UserError(
                "Thresholds must fall from at most {maximum}, like `A>=93,B>=85,C`.", maximum=max_score
            )
        return Scale(Rule.ABSOLUTE, labels, tuple(floors))

    @property
    def _rest(self) -> str:
        return number(100 - sum(row.number for row in self.rows))


def read_table(text: str) -> GradeTable:
    clean = plain_signs(text).strip(",; ") if len(text) <= LONGEST_SCALE else ""
    title = ACHIEVEMENT.match(clean) or _TITLE.match(clean)
    is_achievement, clean = bool(ACHIEVEMENT.match(clean)), clean[title.end() if title else 0 :]
    rows, last = (is_achievement and _levels(clean)) or _plain_rows(clean) or _any_rows(clean)
    is_curve = not is_achievement and _is_curve(rows, last) if rows else None
    if is_curve is None or (len(rows) < 2 and not last and not rows[0].is_score):
        raise UserError(NOT_A_SCALE, text=text)
    table = _curve(rows, last) if is_curve else _thresholds(rows, last, is_achievement)
    check_labels((*(row.label for row in table.rows), table.last))
    return replace(table, title="성취도 " * is_achievement)


def check_labels(labels: tuple[str, ...]) -> None:
    distinct = len({label.casefold() for label in labels}) == len(labels)
    if not distinct or not 1 < len(labels) <= MOST_GRADES or max(map(len, labels)) > LONGEST_LABEL:
        raise UserError(
            "A scale takes up to {most} different grades, each of up to {longest} characters.",
            most=MOST_GRADES,
            longest=LONGEST_LABEL,
        )


def _levels(text: str) -> tuple[list[GradeRow], str] | None:
    """A school's own cuts for 성취도, with no letters: `85/72/55/38`."""
    cuts = re.fullmatch(r"(?:[0-9.]+[/, ]+){1,3}[0-9.]+점?", text) and re.findall("[0-9.]+", text)
    return ([GradeRow("ABCD"[at], parse_number(cut)) for at, cut in enumerate(cuts)], "") if cuts else None


def _plain_rows(text: str) -> tuple[list[GradeRow], str] | None:
    """The ranges, each with the one-word label before it, or each with that after it."""
    ranges = list(_RANGE.finditer(text))
    between = _RANGE.sub("\n", text).split("\n")
    labels_follow = not between[0].strip("•-*|( ")
    pieces = between[1:] if labels_follow else between if between[-1].strip(",;/|). ") else between[:-1]
    found = [match for piece in pieces if (match := _PLAIN_LABEL.fullmatch(piece.strip()))]
    if not ranges or len(found) < len(pieces):
        return None
    labels = [match["label"] for match in found]
    if all(label.endswith("-") for label in labels[: len(ranges)]) and re.match(r"\w-[0-9]", text):
        labels = [label.removesuffix("-") for label in labels]  # A-90, B-80
    rows = [_row(label, match.groupdict()) for label, match in zip(labels, ranges, strict=False)]
    if sum(bool(match["top"]) for match in found) > 1:  # the top 30%, the top 70%
        above = [0, *(row.number for row in rows)]
        rows = [row._replace(number=row.number - share) for row, share in zip(rows, above, strict=False)]
    if labels[0] in ("F", "E") and labels[-1].startswith("A") and len(labels) == len(rows):
        rows.reverse()
    return rows, "".join(labels[len(ranges) :])


def _any_rows(text: str) -> tuple[list[GradeRow], str]:
    rows = []
    while grade := _ANY_GRADE.match(text):
        rows.append(_row(grade["label"], grade.groupdict()))
        text = text[grade.end() :]
    return (rows, text) if _ANY_LABEL.fullmatch(text) else ([], "")


def _row(label: str, parts: dict[str, str | None]) -> GradeRow:
    ends = [parse_number(end) for end in (parts["number"], parts.get("to")) if end]
    unit = (parts["unit"] or parts.get("to_unit") or "").lower()
    unit = unit if unit in ("", "%") else "pts"
    if parts.get("below") or parts.get("down"):
        return GradeRow(label, 0, unit, True, max(ends))
    is_score = bool(parts["from"] or parts["up"] or unit == "pts" or len(ends) > 1)
    return GradeRow(label, min(ends), unit, is_score, max(ends) if len(ends) > 1 else None)


def _is_curve(rows: list[GradeRow], last: str) -> bool | None:
    """None where the numbers could be either shares or scores, or are some of each."""
    numbers = [row.number for row in rows]
    if any(row.is_score for row in rows):
        is_mixed = not all(row.is_score for row in rows) and sum(numbers[:2]) <= 100
        return None if is_mixed or 0 in numbers[:-1] else False
    if all(row.unit for row in rows):
        return not (falls(numbers) and sum(numbers[:2]) > 100)
    adds_up = sum(numbers) < 100 if last else round(sum(numbers), 6) == 100
    return None if adds_up == falls(numbers) else adds_up


def _curve(rows: list[GradeRow], last: str) -> GradeTable:
    total = round(sum(row.number for row in rows), 6)
    if min(row.number for row in rows) <= 0 or (total >= 100 if last else total != 100):
        raise UserError(
            "A curve's shares must be above 0 and total 100%, like `A=30%,B=40%,C=30%`. "
            "Yours total {total}%.",
            total=total,
        )
    shares = tuple(row._replace(unit="%") for row in rows)
    return GradeTable(shares if last else shares[:-1], last or rows[-1].label, is_curve=True)


def _thresholds(rows: list[GradeRow], last: str, is_achievement: bool) -> GradeTable:
    filled = rows[:1]
    for above, row in pairwise(rows):
        if row.top is not None and row.top > above.number:
            raise UserError("The ranges of {text} and {name} overlap.", text=above.label, name=row.label)
        # A hole goes to the letters that were skipped. Where none were, it falls short of the better grade.
        skipped = [
            letter for letter in "ABCD" if above.label[0] < letter < row.label[0] and _is_letter(above.label)
        ]
        if row.top is not None and above.number - row.top > WIDEST_GAP and skipped:
            label = "~".join(dict.fromkeys([skipped[0], skipped[-1]]))
            floor = row.top if row.top % 5 == 0 else row.top // 1 + 1  # `below 60` and `0-59` alike
            filled.append(GradeRow(label, floor, above.unit))
        filled.append(row)
    if not last and (filled[-1].number == 0 or filled[-1].label == "F"):
        last = filled.pop().label
    return GradeTable(tuple(filled), last or _grade_under(filled[-1].label, is_achievement), is_curve=False)


def _grade_under(label: str, is_achievement: bool) -> str:
    """For a table that stops early. Under a B+ there may be many grades, so that is all that is said."""
    if label.isdecimal():
        return str(int(label) + 1)
    if is_achievement and label in ("B", "D", "E"):
        return {"B": "C", "D": "E", "E": "미도달"}[label]
    if _is_letter(label) and label[0] in "DE":
        return "F"
    return {"Pass": "Fail", "P": "F", "S": "U"}.get(label, f"<{label[: LONGEST_LABEL - 1]}")


def _is_letter(label: str) -> bool:
    return bool(re.fullmatch("[A-F][-+0]?", label))


def falls(numbers: list[float]) -> bool:
    return all(high > low for high, low in pairwise(numbers))

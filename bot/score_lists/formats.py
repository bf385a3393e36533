"""The exports that people bring, known by their headers. Any other sheet is `PLAIN`."""

import re
from typing import NamedTuple


class Export(NamedTuple):
    """Patterns for folded headers. `sign` is looked for in the whole header row, joined with tabs."""

    name: str
    sign: str
    scores: str = "(?!)"  # the columns that hold an exam's scores; the rest are read only if named
    percent: str = "(?!)"  # those that hold percentages without a % sign
    maximum: str = "(?!)"  # where a header states it
    official: bool = True  # nobody typed their own score
    numbered: bool = False  # every student's row starts with a number, and every other row is a note


EXPORTS = (
    Export("Canvas gradebook", r"\tid\t.*sis login id", r"\(\d+\)$", percent=r"(current|final) score"),
    Export("Canvas quiz", r"\tn correct\tn incorrect", r"^score$"),
    Export("Gradescope assignment", r"total score\tmax points", r"^total score$"),
    Export("Gradescope course", r" - max points\t"),
    Export("Gradescope question", r"question submission id", r"^score$"),
    Export("Moodle quiz", r"\ttime taken\t.*grade/\d|\tduration\t.*grade/\d", r"^grade/"),
    Export("Moodle gradebook", r"last downloaded from this course", r"\(real\)$", percent=r"\(percentage\)$"),
    Export(
        "Blackboard",
        r"\[(total pts|총 점수):",
        r"\[(total pts|총 점수):",
        percent=r"(percentage|백분율)\]",
        maximum=r"\[(?:total pts|총 점수):\D*([\d.,]+)",
    ),
    Export("Brightspace", r"end-of-line indicator|points grade <", r"points grade"),
    Export("Google Forms", r"^(timestamp|타임스탬프)\t", r"^(total score|score|총점|점수)$", official=False),
    Export("NEIS", r"^반\W?번호\t|^번호\t.*\t[가-힣·/ ()]+:.+\( ?\d+ ?\)", numbered=True),
)
PLAIN = Export("", "", official=False)


def export_with(headers: list[str]) -> Export:
    line = "\t".join(filter(None, headers[:200] + headers[200:][-20:]))
    return next((export for export in EXPORTS if re.search(export.sign, line)), PLAIN)

"""Rows of cells from CSV, TSV and plain text."""

import csv
import io
import math
import re
from itertools import islice, pairwise

from bot.score_lists.results import MOST_CELLS, MOST_ROWS, TOO_MANY_CELLS, TOO_MANY_ROWS, UNREADABLE
from bot.score_lists.words import KNOWN, has, made_of, mark_in, score_in, surely_a_header
from engine.errors import UserError

ENCODINGS = ["utf_8", "cp949", "utf_16", "cp1252"]
ONE_COLUMN = "\x1f"  # A separator that never occurs.
SAMPLE_LINES, SAMPLE_WIDTH = 60, 2_000
MOST_LINES = 3 * MOST_ROWS  # Some programs leave a blank line after each row.

_SEP_LINE = re.compile(r'"?sep=([,;|\t])"?[,;\t]*\n', re.IGNORECASE)
_DECIMAL_COMMA = re.compile(r"(?<![\d.,])(?<!\d[-–~])(\d{1,3}),(\d{1,2})(?![\d.,])")
_JOINED = re.compile(r"([가-힣]{2,4}|[A-Za-z ]{2,40}(?=[(/])) ?[(/]? ?(\d[\d.]*점?)\)?")  # 김가람(82), Ann/82
# A word ends at a space, but `41 / 50`, `60 + 22`, `82 pts` and the band in `80 - 89: 5` are one word each.
_WORD = re.compile(
    r"[^\s:=]+(?:(?<=\d)(?: ?(?:/|\+|out of) ?\d\S*| (?:점|%|pts|points)(?!\S)| - \d+(?=:? \d)))*"
)


def text_rows(data: bytes) -> list[list[str]]:
    from charset_normalizer import from_bytes

    # A list of names and numbers is no prose, so no reading is ruled out for looking untidy.
    decoded = from_bytes(data, cp_isolation=ENCODINGS, threshold=math.inf).best()
    if decoded is None:
        raise UserError(UNREADABLE)
    text = str(decoded).lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    stated = _SEP_LINE.match(text)
    text, separator = (text[stated.end() :], stated[1]) if stated else (text, _separator(text))
    text = text.rstrip(separator + "\n ")  # Excel may save a million rows of bare separators.
    if text.count(separator) > MOST_CELLS:
        raise UserError(TOO_MANY_CELLS, limit=MOST_CELLS)
    if text.count("\n") > MOST_LINES:
        raise UserError(TOO_MANY_ROWS, limit=MOST_ROWS)
    if separator == " ":
        return [_words(line) for line in text.split("\n")]
    rows: list[list[str]] = []
    try:
        rows.extend(csv.reader(io.StringIO(text + "\n\n"), delimiter=separator, skipinitialspace=True))
    except csv.Error:
        rows.append(["too long"])
    if rows[-1]:  # The blank line at the end was swallowed.
        raise UserError("Row {row} has a quotation mark that is never closed, or a huge cell.", row=len(rows))
    return rows


def _words(line: str) -> list[str]:
    """The cells of a line with spaces between them. A name of several words is one cell."""
    if joined := _JOINED.fullmatch(line.strip()):
        return list(joined.groups())
    words = [word.rstrip(",") for word in _WORD.findall(line) if word not in ("-", "–")]
    if sum(surely_a_header(word) or made_of(word.lower(), "head_count") for word in words[:9]) > 1:
        return words
    cells: list[list[str]] = []
    in_name = False
    for word in words:
        is_name = not (word.lstrip("-−.")[:1].isdigit() or mark_in(word) or (cells and word == "만점"))
        if not (is_name and in_name):
            cells.append([])
        cells[-1].append(word)
        in_name = is_name
    return [" ".join(cell) for cell in cells]


def _separator(text: str) -> str:
    """The one that leaves a score in most lines. The comma comes late, since it also splits `Kim;85,7`."""
    filled = filter(str.strip, islice(io.StringIO(text), MOST_LINES))
    lines = [line.rstrip("\n")[:SAMPLE_WIDTH] for line in islice(filled, SAMPLE_LINES)]

    def scored(separator: str) -> int:
        rows = (next(csv.reader([line], delimiter=separator, skipinitialspace=True)) for line in lines)
        return sum(len(row) > 1 and any(map(score_in, row)) for row in rows)

    by_space = sum(any(map(score_in, _words(line))) for line in lines)
    for separator in "\t;|":
        if scored(separator) >= max(1, 0.7 * scored(","), 0.4 * by_space):
            return separator
    decimal = _commas_are_decimal(lines)
    if not decimal and scored(",") >= max(1, 0.4 * by_space):
        return ","
    if by_space > 2 * sum(bool(score_in(line.strip('" '))) for line in lines):
        return " "
    return ONE_COLUMN if decimal else ","


def _commas_are_decimal(lines: list[str]) -> bool:
    """Whether `85,7` is one score, rather than two cells."""
    lines = [re.sub('"[^"]*"', "x", line) for line in lines]
    if (first := next((n for n, line in enumerate(lines) if _DECIMAL_COMMA.search(line)), None)) is None:
        return False
    lines = lines[max(0, first - 1) :]  # Titles may have commas of their own.
    pairs = [match.groups() for line in lines if (match := _DECIMAL_COMMA.search(line))]
    is_headed = "," in lines[0] and has(lines[0].lower().partition(",")[2], KNOWN)
    if is_headed or any("," in _DECIMAL_COMMA.sub("", line).replace(", ", " ") for line in lines):
        return False
    # Few scores end in anything but tenths or quarters, so other ends suggest a cell of their own.
    odd_ends = 2 * sum(len(end) == 2 and int(end) % 25 > 0 for _, end in pairs) > len(pairs)
    wholes = [int(whole) for whole, _ in pairs]
    if len(pairs) > 2 and all(b == a + 1 for a, b in pairwise(wholes)) and (odd_ends or wholes[0] <= 1):
        return False
    # Scores in order, each once and with a small number after it, are as likely a tally.
    in_order = sorted(set(wholes)) in (wholes, wholes[::-1]) and len(pairs) > 3
    odd_ends |= in_order and any(end not in ("0", "5", "00", "25", "50", "75") for _, end in pairs)
    if not odd_ends or any("," not in line and (score_in(line) or surely_a_header(line)) for line in lines):
        return True
    raise UserError(
        "The file's commas could mark decimals or a new column. Add a header row, or write `85.7`."
    )

"""Rows of cells from CSV, TSV and plain text."""

import csv
import io
import math
import re
from collections.abc import Iterator
from itertools import islice

from bot.score_lists.numbering import are_ranks, counts_up
from bot.score_lists.results import (
    MOST_CELLS,
    MOST_ROWS,
    RAGGED_ROW,
    TOO_MANY_CELLS,
    TOO_MANY_ROWS,
    UNREADABLE,
)
from bot.score_lists.words import DIGIT, SCORES, Role, mark_in, role_of, score_in
from engine.errors import UserError

ENCODINGS = ["utf_8", "cp949", "utf_16", "cp1252"]
ONE_COLUMN = "\x1f"  # A separator that never occurs.
SAMPLE_LINES = 60
SAMPLE_WIDTH = 2_000
MOST_LINES = 3 * MOST_ROWS  # Some programs leave a blank line after each row.

_DOCUMENT = re.compile(r"%PDF|\{\\rtf|\s*<(?:!doctype|html|\?xml|table|meta)", re.IGNORECASE)
_SEP_LINE = re.compile(r'"?sep=([,;|\t])"?[,;\t]*(?=[\r\n])', re.IGNORECASE)
_QUOTED = re.compile(r'"[^"]*"')
_DECIMAL_COMMA = re.compile(r"(?<![\d.,])(\d{1,3}),(\d{1,2})(?![\d.,])")
# 김가람(82), 김가람/82, 김가람82점
_JOINED = re.compile(r"([가-힣]{2,4}|[A-Za-z ]{2,40}(?=[(/])) ?[(/]? ?(\d[\d.]*점?)\)?")
# A word ends at a space, but `41 / 50`, `60 + 22` and `82 pts` are one word each.
_WORD = re.compile(
    r"[^\s:=]+(?:(?<=\d) ?(?:/|\+|out of) ?\d\S*|(?<=\d) (?:점|%|pts|points)(?!\S)|:\d\d\b:\d\d)*"
)


def text_rows(data: bytes) -> list[list[str]]:
    from charset_normalizer import from_bytes

    # A list of names and numbers is no prose, so no reading is ruled out for looking untidy.
    decoded = from_bytes(data, cp_isolation=ENCODINGS, threshold=math.inf).best()
    text = str(decoded or "").lstrip("\ufeff")
    if decoded is None or _DOCUMENT.match(text) or text.count("\0") > len(text) / 20:
        raise UserError(UNREADABLE)
    if stated := _SEP_LINE.match(text):
        text, separator = text[stated.end() :], stated[1]
    else:
        separator = _separator(text)
    text = text.rstrip(separator + "\r\n ")  # Excel may save a million rows of bare separators.
    if text.count(separator) > MOST_CELLS:
        raise UserError(TOO_MANY_CELLS, limit=MOST_CELLS)
    rows = list(islice(_split(text, separator), MOST_LINES + 1))
    if len(rows) > MOST_LINES:
        raise UserError(TOO_MANY_ROWS, limit=MOST_ROWS)
    return rows


def _split(text: str, separator: str) -> Iterator[list[str]]:
    if separator == " ":
        yield from map(_words, io.StringIO(text, newline=None))
        return
    count, row = 0, [""]
    try:
        for row in csv.reader(
            io.StringIO(text + "\n\n", newline=None), delimiter=separator, skipinitialspace=True
        ):
            count += 1
            yield row
    except csv.Error:
        raise UserError(RAGGED_ROW, row=count + 1) from None
    if row:  # A quotation mark that is never closed has swallowed the blank line at the end.
        raise UserError(RAGGED_ROW, row=count)


def _words(line: str) -> list[str]:
    """The cells of a line with spaces between them. A name of several words is one cell."""
    if (joined := _JOINED.fullmatch(line.strip())) and role_of(joined[1]) is Role.UNKNOWN:
        return [joined[1], joined[2]]
    words = [word.rstrip(",") for word in _WORD.findall(line) if word not in ("-", "–")]
    if not DIGIT.search(line) and sum(role_of(word) is not Role.UNKNOWN for word in words[:9]) > 1:
        return words
    cells: list[list[str]] = []
    in_name = False
    for word in words:
        is_name = not DIGIT.match(word.lstrip("-−.")) and not mark_in(word) and not (cells and word == "만점")
        if not (is_name and in_name):
            cells.append([])
        cells[-1].append(word)
        in_name = is_name
    return [" ".join(cell) for cell in cells]


def _separator(text: str) -> str:
    """The separator that leaves a score in most lines."""
    filled = filter(str.strip, islice(io.StringIO(text, newline=None), MOST_LINES))
    lines = [line.rstrip("\n")[:SAMPLE_WIDTH] for line in islice(filled, SAMPLE_LINES)]

    def scored_lines(separator: str) -> int:
        rows = (next(csv.reader([line], delimiter=separator, skipinitialspace=True)) for line in lines)
        return sum(len(row) > 1 and any(map(score_in, row)) for row in rows)

    by_comma = scored_lines(",")
    by_space = sum(any(map(score_in, _words(line))) for line in lines)
    # These go first, even if a title or two favour the comma: it also splits `Kim;85,7`.
    for separator in "\t;|":
        if scored_lines(separator) >= max(1, 0.7 * by_comma, 0.4 * by_space):
            return separator
    decimal = _commas_are_decimal(lines, text)
    if not decimal and by_comma >= max(1, 0.4 * by_space):
        return ","
    if by_space > 2 * sum(bool(score_in(line.strip('" '))) for line in lines):
        return " "
    return ONE_COLUMN if decimal else ","


def _commas_are_decimal(lines: list[str], text: str) -> bool:
    """Whether `85,7` is one score, rather than two cells."""
    bare = [_QUOTED.sub("x", line) for line in lines]
    first = next((index for index, line in enumerate(bare) if _DECIMAL_COMMA.search(line)), None)
    if first is None:
        return False
    above, below = bare[first - 1] if first else "", bare[first:]
    other_commas = ("," in _DECIMAL_COMMA.sub("", line).replace(", ", " ") for line in [above, *below])
    if any(other_commas) or ("," in above and not DIGIT.search(above)):
        return False
    pairs = [match.groups() for line in below if (match := _DECIMAL_COMMA.search(line))]
    wholes = [float(whole) for whole, _ in pairs]
    # Few scores end in anything but tenths or quarters, so other ends suggest a cell of their own.
    odd_ends = 2 * sum(len(end) == 2 and int(end) % 25 > 0 for _, end in pairs) > len(pairs)
    if are_ranks(wholes) or (counts_up(wholes) and (odd_ends or wholes[0] <= 1)):
        return False
    lone_cells = any("," not in line and (DIGIT.search(line) or mark_in(line)) for line in below)
    if not odd_ends or lone_cells or score_in(above) or role_of(above) in SCORES:
        return True
    raise UserError(
        "The comma in row {row} could mark decimals or a new column. "
        "Add a header row, or use decimal points.",
        row=len((text[: text.find(lines[first])] + ".").splitlines()),
    )

"""Rows of cells from CSV, TSV and plain text."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import islice

from bot.app.score_lists.numbering import counts_up
from bot.app.score_lists.results import MOST_CELLS, MOST_ROWS, BadList
from bot.app.score_lists.words import DIGIT, LONGEST_CELL, SCORES, Role, mark_in, role_of, score_in
from engine.refusal import Refusal

ENCODINGS = ["utf_8", "cp949", "utf_16", "cp1252"]
SAMPLE_LINES = 60
MOST_LINES = 3 * MOST_ROWS  # Some programs leave a blank line after each row.

_SEP_LINE = re.compile(r'"?sep=([,;|\t])"?[,;\t]*(?=[\r\n])', re.IGNORECASE)
_DECIMAL_COMMA = re.compile(r"(?<![\d.,])(\d{1,3}),(\d{1,2})(?![\d.,])")
# A word ends at a space, but `41 / 50`, `60 + 22` and `82 pts` are one word each.
_WORD = re.compile(
    r"[^\s:=]+(?:(?<=\d) ?(?:/|\+|out of) ?\d\S*|(?<=\d) (?:점|%|pts|points)(?!\S)|:\d\d\b:\d\d)*"
)


def text_rows(data: bytes) -> list[list[str]]:
    from charset_normalizer import from_bytes

    # A list of names and numbers is no prose, so no reading is ruled out for looking untidy.
    decoded = from_bytes(data, cp_isolation=ENCODINGS, threshold=1.0).best()
    text = str(decoded or "").lstrip("\ufeff").rstrip(",;\t\r\n ")
    if decoded is None or text.startswith(("%PDF", "{\\rtf", "<")) or text.count("\0") > len(text) / 20:
        raise Refusal(BadList.UNREADABLE)
    if stated := _SEP_LINE.match(text):
        text, separator = text[stated.end() :], stated[1]
    else:
        separator = _separator(text)
    if text.count(separator) > MOST_CELLS:
        raise Refusal(BadList.TOO_MANY_CELLS, limit=MOST_CELLS)
    rows = list(islice(_split(text, separator), MOST_LINES + 1))
    if len(rows) > MOST_LINES:
        raise Refusal(BadList.TOO_MANY_ROWS, limit=MOST_ROWS)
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
        raise Refusal(BadList.RAGGED_ROW, row=count + 1) from None
    if row:  # A quotation mark that is never closed has swallowed the blank line at the end.
        raise Refusal(BadList.RAGGED_ROW, row=count)


def _words(line: str) -> list[str]:
    """The cells of a line with spaces between them. A name of several words is one cell."""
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
    """The separator that leaves a score in most lines. With a single column, one that never occurs."""
    filled = filter(str.strip, islice(io.StringIO(text, newline=None), MOST_LINES))
    lines = [line.rstrip("\n")[: 10 * LONGEST_CELL] for line in islice(filled, SAMPLE_LINES)]

    def merit(separator: str) -> tuple[int, int]:
        rows = [next(csv.reader([line], delimiter=separator, skipinitialspace=True)) for line in lines]
        return sum(any(map(score_in, row)) for row in rows), sum(len(row) > 1 for row in rows)

    merits = {separator: merit(separator) for separator in "\t;|,\x1f"}
    best = max(merits, key=lambda separator: merits[separator][0])
    if best != "," and merits[best][0] and 2 * merits[best][1] >= merits[best][0]:
        return best
    # Separators are ranked, so that the one in `Kim;85,7` wins over the comma.
    for separator in "\t;|":
        if merits[separator][0] and min(merits[separator]) >= 0.8 * merits[","][0] > 0:
            return separator
    best = "\x1f" if _commas_are_decimal(lines, text) else ","
    if merits[best][0] and best == "," and 2 * merits[best][1] >= merits[best][0]:
        return best
    spaced = sum(sum(bool(score_in(cell)) for cell in _words(line)) for line in lines)
    return " " if spaced > 2 * merits[best][0] else best


def _commas_are_decimal(lines: list[str], text: str) -> bool:
    """Whether `85,7` is one score, rather than two cells."""
    first = next((index for index, line in enumerate(lines) if _DECIMAL_COMMA.search(line)), None)
    if first is None:
        return False
    above = lines[first - 1] if first else ""
    rest = [_DECIMAL_COMMA.sub("", line).replace(", ", " ") for line in [above, *lines[first:]]]
    pairs = [match.groups() for line in lines[first:] if (match := _DECIMAL_COMMA.search(line))]
    wholes = [float(whole) for whole, _ in pairs]
    if any("," in line for line in rest) or ("," in above and not DIGIT.search(above)):
        return False
    if len(wholes) > 1 and wholes[0] <= 1 and counts_up(wholes):
        return False
    some_whole = len(pairs) < sum(bool(DIGIT.search(line)) for line in lines[first:]) or score_in(above)
    odd_ends = sum(len(end) == 2 and end not in ("00", "25", "50", "75") for _, end in pairs)
    if some_whole or role_of(above) in SCORES or 2 * odd_ends <= len(pairs):
        return True
    raise Refusal(BadList.AMBIGUOUS_COMMA, row=len((text[: text.find(lines[first])] + ".").splitlines()))

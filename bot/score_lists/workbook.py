"""Rows of cells from an xlsx, xls or ods workbook, as its CSV export would give them."""

import io
import re
import zipfile
import zlib
from collections.abc import Sequence
from functools import reduce

from bot.score_lists.results import LARGEST_UNPACKED, MOST_CELLS, TOO_LARGE, TOO_MANY_CELLS, UNREADABLE
from engine.errors import UserError

ZIP = b"PK\x03\x04"
WORKBOOKS = (ZIP, b"\xd0\xcf\x11\xe0")
MOST_PARTS = 2_000

_ADDRESS = re.compile(rb"""\sr=["']([A-Za-z]{0,7})(\d{1,10})["']""")
_FILLED_CELL = re.compile(_ADDRESS.pattern.replace(b"{0,7}", b"{1,7}") + rb"[^<>]{0,200}+(?<!/)>")
_UNPLACED_CELL, _UNPLACED_ROW = (
    re.compile(rb"<(?:\w{1,9}:)?%b\b(?![^<>]{0,200}\sr=)" % tag) for tag in (b"c", b"row")
)
_STYLED_NUMBER = re.compile(
    rb'<c r="([A-Z]{1,3})(\d{1,7})"[^<>]*? s="(\d{1,7})"[^<>]*>(?:<f[^<]*(?:</f>)?)?<v>([\d.E-]+)<'
)
_SHARED_TEXT = re.compile(rb' t="s"[^<>]*><v>(\d+)<')
_STYLE = re.compile(rb"<xf\b([^<>]*)>")
_PERCENT_FORMAT = re.compile(rb'<numFmt (numFmtId="\d+") formatCode="[#0.,]+ ?%')


def workbook_sheets(data: bytes) -> list[list[list[str]]]:
    """Every sheet in order. A hidden sheet has no rows."""
    from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    try:
        percents = _survey(data) if data.startswith(ZIP) else []
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        sheets, cells = [], 0
        for index, about in enumerate(book.sheets_metadata):
            rows: Sequence[Sequence[object]] = []
            if about.visible == SheetVisibleEnum.Visible and about.typ == SheetTypeEnum.WorkSheet:
                sheet = book.get_sheet_by_index(index, load_merged_cells=False)
                _check_extent(cells := cells + (sheet.total_height + 1) * (sheet.total_width + 1))
                rows = sheet.to_python(skip_empty_area=False, preserve_errors=True)
            sheets.append([list(map(_text, row)) for row in rows])
            for row, column, share in percents:
                if row < len(rows) and column < len(rows[row]) and rows[row][column] == share:
                    sheets[-1][row][column] = f"{share * 100:.6f}%"
    except (CalamineError, zipfile.BadZipFile, zlib.error, EOFError, KeyError, RuntimeError, ValueError):
        raise UserError(UNREADABLE) from None
    return sheets


def hides_percentages(data: bytes) -> bool:
    """Outside xlsx, a cell shown as 82% can't be told from 0.82."""
    return data.startswith(WORKBOOKS) and b"xl/workbook.xml" not in data


def _survey(data: bytes) -> list[tuple[int, int, float]]:
    """Refuses a workbook that would fill the memory, and finds the cells that are shown as percentages.

    Calamine tells neither in time: it makes room for a sheet's whole rectangle, and gives 82% as 0.82.
    """
    archive = zipfile.ZipFile(io.BytesIO(data))
    parts = archive.infolist()
    if len(parts) > MOST_PARTS or sum(part.file_size for part in parts) > LARGEST_UNPACKED:
        raise UserError(TOO_LARGE, limit=LARGEST_UNPACKED)
    contents = {part.filename: archive.open(part).read(part.file_size) for part in parts}
    styles = _percent_styles(contents.get("xl/styles.xml", b""))
    lengths = [len(text) for text in contents.get("xl/sharedStrings.xml", b"").split(b"<si>")[1:]]
    percents, cells, text_size = [], 0, 0
    for xml in (xml for xml in contents.values() if b"sheetData" in xml):
        # A text is stored once, however many cells show it, but is unpacked for each of them.
        text_size += sum(
            lengths[index] for index in map(int, _SHARED_TEXT.findall(xml)) if index < len(lengths)
        )
        if text_size > LARGEST_UNPACKED:
            raise UserError(TOO_LARGE, limit=LARGEST_UNPACKED)
        _check_extent(cells := cells + _extent(xml))
        for letters, row, style, value in _STYLED_NUMBER.findall(xml) if styles else ():
            if int(style) in styles:
                percents.append((int(row) - 1, _column_number(letters) - 1, float(value)))
    return percents


def _extent(xml: bytes) -> int:
    """At least the cells in a sheet's rectangle. A cell or row with no address follows the one before it."""
    unplaced = _UNPLACED_CELL.search(xml)
    addresses = (_ADDRESS if unplaced else _FILLED_CELL).findall(xml)
    width = max(map(_column_number, {letters for letters, _ in addresses}), default=0)
    height = max((int(row) for _, row in addresses), default=0)
    if unplaced:
        width += max(len(_UNPLACED_CELL.findall(row)) for row in xml.split(b"row>"))
        height += len(_UNPLACED_ROW.findall(xml))
    return width * height


def _percent_styles(xml: bytes) -> set[int]:
    formats = {b'numFmtId="9"', b'numFmtId="10"', *_PERCENT_FORMAT.findall(xml)}
    styles = _STYLE.findall(xml.partition(b"<cellXfs")[2].partition(b"</cellXfs")[0])
    return {index for index, style in enumerate(styles) if formats.intersection(style.split())}


def _check_extent(cells: int) -> None:
    if cells > MOST_CELLS:
        raise UserError(TOO_MANY_CELLS, limit=MOST_CELLS)


def _column_number(letters: bytes) -> int:
    return reduce(lambda number, letter: 26 * number + letter - 64, letters.upper(), 0)


def _text(cell: object) -> str:
    if isinstance(cell, str):
        return cell
    return f"{cell:.12g}" if isinstance(cell, float) else str(cell)

"""Invented score lists, saved the way that spreadsheets save them."""

import csv
import io
import zipfile

import pytest
from openpyxl import Workbook

from bot.core.errors import error_line
from bot.core.words import Words, unstyled
from bot.score_lists.results import Reading
from bot.score_lists.service import read_scores
from engine.errors import UserError


def as_text(rows, separator=",", encoding="utf-8", line_end="\r\n", quoting=csv.QUOTE_MINIMAL):
    text = io.StringIO()
    csv.writer(text, delimiter=separator, lineterminator=line_end, quoting=quoting).writerows(rows)
    return text.getvalue().encode(encoding)


def as_xlsx(*sheets, edit=lambda book: None):
    book = Workbook()
    book.remove(book.active)
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append([None if cell == "" else cell for cell in row])
    edit(book)
    data = io.BytesIO()
    book.save(data)
    return data.getvalue()


def read(data, max_score=None, **options):
    """In text, `¶` ends a line."""
    data = data.replace("¶", "\n").encode() if isinstance(data, str) else data
    return read_scores(data, Reading(max_score, **options))


def refusal(data, max_score=None, **options):
    """As the terminal words it."""
    with pytest.raises(UserError) as caught:
        read(data, max_score, **options)
    return unstyled(error_line(Words("en"), caught.value))


def with_sheet(rows):
    """A workbook whose sheet has this XML for its rows."""
    data, plain = io.BytesIO(), zipfile.ZipFile(io.BytesIO(as_xlsx([])))
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name in plain.namelist():
            sheet = f"<worksheet><sheetData>{rows}</sheetData></worksheet>"
            archive.writestr(name, sheet if name.endswith("sheet1.xml") else plain.read(name))
    return data.getvalue()


def repeating_ods(rows, columns, text="x"):
    """Under 1 kB, whatever it unpacks to."""
    cell = f'<table:table-cell table:number-columns-repeated="{columns}" office:value-type="string">'
    row = f'<table:table-row table:number-rows-repeated="{rows}">{cell}<text:p>{text}</text:p>'
    sheet = f'<table:table table:name="s">{row}</table:table-cell></table:table-row></table:table>'
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        archive.writestr("content.xml", f"<office:document-content>{sheet}</office:document-content>")
    return data.getvalue()

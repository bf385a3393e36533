"""Invented score lists, saved the way that spreadsheets save them."""

import csv
import io

from openpyxl import Workbook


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

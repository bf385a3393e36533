"""Encodings, workbooks and limits."""

import datetime
import io
import re
import subprocess
import sys
import zipfile

import pytest

from bot.score_lists import process
from bot.score_lists.results import LARGEST_FILE, MOST_ROWS, Column, Reading, Skipped, Why
from engine.errors import UserError
from tests.score_lists.files import as_text, as_xlsx, read, refusal, repeating_ods, with_sheet

FIRST = [["No", "Score"], [1, 82], [2, 64.5]]
SECOND = [["No", "Score"], [1, 91], [2, 40]]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp949"])
def test_a_short_korean_file(encoding):
    found = read(as_text([["점수"], [82], ["결시"]], encoding=encoding), 100)
    assert (found.columns, found.skipped) == ((Column("A", "점수"),), (Skipped(3, Why.ABSENT),))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
def test_a_western_file(encoding):
    rows = [["Prénom", "Épreuve écrite"], ["Zoë", "82,5"], ["Jürgen", "64"], ["Núñez", "–"]]
    found = read(as_text(rows, ";", encoding), 100)
    assert (found.scores, found.columns) == ((82.5, 64), (Column("B", "Épreuve écrite"),))


def test_rows_and_columns_are_those_that_the_spreadsheet_shows():
    found = read(as_xlsx([[], ["", "Name", "Score"], ["", "Ann", 82], ["", "Bo", "EX"]]), 100)
    assert (found.columns, found.skipped) == ((Column("C", "Score"),), (Skipped(4, Why.ABSENT),))


def test_several_sheets_are_offered_singly_and_together():
    data = as_xlsx(FIRST, SECOND)
    keys = re.findall(r"column (\S+) “", refusal(data))
    assert {key: read(data, 100, column=key).scores for key in keys} == {
        "1!B": (82, 64.5),
        "2!B": (91, 40),
        "all": (82, 64.5, 91, 40),
    }


def test_notes_and_hidden_sheets_are_passed_over():
    def hide_last(book):
        book.worksheets[-1].sheet_state = "hidden"

    data = as_xlsx([["Read me"], ["Revision", 2]], FIRST, SECOND, edit=hide_last)
    assert read(data, 100).scores == (82, 64.5)


@pytest.mark.parametrize("shown_as", ["0%", "0.00%", "0.0%"])
def test_a_cell_shown_as_a_percentage_is_a_share(shown_as):
    def show(book):
        book.active["A3"].number_format = shown_as

    assert read(as_xlsx([["Score"], [30], [0.82], [0.5]], edit=show), 50).scores == (30, 41, 0.5)


@pytest.mark.parametrize("cell", [datetime.date(2026, 9, 10), datetime.time(8, 20), True, "#REF!", -3])
def test_a_cell_of_another_kind_is_refused(cell):
    refused = refusal(as_xlsx([*FIRST, [3, cell]]), official=True)
    assert re.search("(mark of absence|lowest possible score of 0): row 4", refused)


@pytest.mark.parametrize("corner", ["XFD1048576", "CA1000000"])
def test_a_far_cell_is_refused_before_room_is_made_for_it(corner):
    def add_far_cell(book):
        book.active[corner] = 1

    assert "cells, counting the empty ones" in refusal(as_xlsx(FIRST, edit=add_far_cell))


def test_a_workbook_that_unpacks_too_large_is_refused():
    data = io.BytesIO(as_xlsx(FIRST))
    with zipfile.ZipFile(data, "a", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("xl/padding.xml", bytes(100_000_001))
    assert "The file, or the workbook" in refusal(data.getvalue())


def test_one_long_text_in_many_cells_counts_for_each():
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/workbook.xml", "<workbook/>")
        archive.writestr("xl/sharedStrings.xml", f"<sst><si><t>{'a' * 30_000}</t></si></sst>")
        archive.writestr("xl/worksheets/sheet2.xml", "<sheetData>" + '<c t="s"><v>0</v></c>' * 4_000)
    assert "The file, or the workbook" in refusal(data.getvalue())


@pytest.mark.parametrize(
    "data",
    [as_xlsx(FIRST)[:900], b"\xd0\xcf\x11\xe0" + bytes(600), b"%PDF-1.7\n1 0 obj\n", b"\x89PNG" + bytes(90)],
    ids=["cut short", "old or locked workbook", "pdf", "picture"],
)
def test_other_files_are_unreadable(data):
    assert "The file isn't text or" in refusal(data)


def test_limits():
    assert len(read(b"Score\n" + b"70\n" * MOST_ROWS, 100).scores) == MOST_ROWS
    assert "The file is over the limit of 100,000 rows." in refusal(b"70\n" * (MOST_ROWS + 1))
    assert "The file is over the limit of 100,000 rows." in refusal(b"70 " * 3 * MOST_ROWS)
    assert "The file, or the workbook" in refusal(bytes(LARGEST_FILE + 1))


def test_the_file_libraries_are_loaded_only_for_a_file():
    loaded = "{'python_calamine', 'charset_normalizer'} & {*sys.modules}"
    script = f"import sys, bot.score_lists.service; print({loaded})"
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "set()"


CELL = "<c><v>1</v></c>"


@pytest.mark.parametrize(
    "rows",
    [
        f'<row>{CELL * 40}</row><row r="1000000">{CELL}</row>',
        f"<row>{CELL * 2000}</row>{'<row/>' * 9000}<row>{CELL}</row>",
    ],
    ids=["a far row", "no addresses at all"],
)
def test_far_cells_without_addresses_are_refused_before_room_is_made(rows, monkeypatch):
    monkeypatch.setattr("python_calamine.CalamineWorkbook", None)
    assert "cells, counting the empty ones" in refusal(with_sheet(rows))


def test_near_cells_without_addresses_are_read():
    assert read(with_sheet("<row><c><v>82</v></c></row><row><c><v>64</v></c></row>")).scores == (82, 64)


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux enforces the limit")
def test_the_reader_is_stopped_at_its_memory_limit():
    with pytest.raises(UserError, match="MB to read"):
        process.read_in_a_process(repeating_ods(30_000, 1000), Reading())


def test_the_reader_is_stopped_at_its_time_limit(monkeypatch):
    assert process.read_in_a_process(b"82\n64", Reading()).scores == (82, 64)
    monkeypatch.setattr(process, "MOST_SECONDS", 0)
    with pytest.raises(UserError, match="seconds"):
        process.read_in_a_process(b"82\n64", Reading())

"""The history as CSV."""

import csv

import pytest

from engine.slices import finish
from tests.ui.logs import LOG
from ui.records.history.spreadsheet import history_csv
from ui.records.record import record_of


def exported(name):
    record = record_of("a", LOG, mode="imported", source="imported", ended=0, name=name)
    pieces = []
    finish(history_csv([record], {}, pieces.append))
    data = b"".join(pieces)
    assert data.startswith(b"\xef\xbb\xbf")
    return data.decode("utf-8-sig").splitlines(keepends=True)


@pytest.mark.parametrize(
    ("name", "cell"),
    [
        *((formula, f"'{formula}") for formula in ("=1+1", "+1", "-1", "@SUM(A1)")),
        ("\t=1", "'=1"),
        (" =cmd", "'=cmd"),
        ("\u200b=1", "'=1"),
        ('Işık, "x"\ny', 'Işık, "x" y'),
        ("Anna-Lena", "Anna-Lena"),
        ("a\N{RIGHT-TO-LEFT OVERRIDE}gpj.exe\ud800", "agpj.exe"),
    ],
    ids=ascii,
)
def test_a_name_stays_text_in_a_spreadsheet(name, cell):
    [row] = csv.DictReader(exported(name))
    assert (row["name"], row["ended_utc"], row["time_ms"]) == (cell, "1970-01-01 00:00:00", "20200")


@pytest.mark.parametrize("delimiter", ",;\t")
@pytest.mark.parametrize("name", ["a;=1+1", 'a;"=1+1";', "a,@x", "a\t=1", "a; -1"])
def test_no_cell_is_a_formula_wherever_a_spreadsheet_splits_the_lines(name, delimiter):
    _, line = exported(name)
    [cells] = csv.reader([line], delimiter=delimiter)
    assert ',"a' in line and not any(cell.lstrip().startswith(tuple("=+-@")) for cell in cells)

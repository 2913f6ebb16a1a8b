"""The history as CSV."""

import csv

import pytest

from engine.slices import finish
from tests.ui.logs import LOG
from ui.records.record import record_of
from ui.records.spreadsheet import history_csv


@pytest.mark.parametrize("name", ["=1+1", "+1", "-1", "@SUM(A1)", "\t=1", " =cmd", 'Işık, "x"\ny'])
def test_a_name_stays_text_in_a_spreadsheet(name):
    record = record_of("a", LOG, mode="imported", source="imported", player="", ended=0, name=name)
    pieces = []
    finish(history_csv([record], {}, pieces.append))
    data = b"".join(pieces)
    [row] = csv.DictReader(data.decode("utf-8-sig").splitlines(keepends=True))
    assert data.startswith(b"\xef\xbb\xbf") and row["ended_utc"] == "1970-01-01 00:00:00"
    assert row["name"] == (name if name.startswith("I") else "'" + name)

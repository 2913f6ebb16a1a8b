from datetime import UTC, datetime

import pytest

from engine.formats import read
from tests.engine.formats.samples import avf, evf3, evf4, mbf, mvf, rawvf, rmv

WALL_TIME = datetime(2021, 5, 23, 17, 55, 44)
INSTANT = WALL_TIME.replace(tzinfo=UTC)


@pytest.mark.parametrize(
    ("stamp", "started"),
    [
        ("2021-05-23T17:55:44", WALL_TIME),
        ("2021-05-23 17:55:44", WALL_TIME),
        ("23.5.2021.17:55:44:7716", WALL_TIME),
        ("2021-05-23T17:55:44.000Z", INSTANT),
        ("2021-05-23T20:55:44+03:00", INSTANT),
        ("1621792544", INSTANT),
        ("1621792544000", INSTANT),
        ("1621792544000000", INSTANT),
        ("0", None),
        ("1970-01-01T00:00:00", None),
        ("0001-01-01T00:00:00+03:00", None),
        ("31.2.2021.17:55:44", None),
        ("9" * 30, None),
        pytest.param("9" * 5000, None, id="5000 digits"),
        ("dün", None),
    ],
)
def test_a_date_in_text(stamp, started):
    found = read(rawvf(header=f"Timestamp: {stamp}")).started
    assert found == started
    assert found is None or found.tzinfo is started.tzinfo


@pytest.mark.parametrize(
    ("data", "started"),
    [
        (avf(), datetime(2020, 2, 1, 10)),
        (mvf(), datetime(2008, 1, 26, 13, 40, 32)),
        (rmv(1, created=1621792544), INSTANT),
        (rmv(2), None),
        (evf3(), None),
        (evf4(), None),
        (evf4().replace(b"TR" + bytes(8), b"TR" + b"\xff" * 8), None),
        (mbf(), None),
    ],
)
def test_a_date_in_a_binary_file(data, started):
    assert read(data).started == started


@pytest.mark.parametrize(
    ("data", "no_guess", "aided"),
    [
        (avf(), False, False),
        (evf3(), False, False),
        (evf3(mode=1), False, True),
        (evf3(mode=6), True, False),
        (evf3(mode=10), False, True),
        (evf3(mode=14), True, True),
        (evf3(summary=0), False, True),
        (rmv(1, mode=2), False, True),
        (rmv(2, mode=3), False, False),
        (rmv(2, mode=5), True, False),
        (rawvf(header="Mode: Classic"), False, False),
        (rawvf(header="Mode: UPK"), False, True),
        (rawvf(header="Mode: No Guess"), True, False),
        (rawvf(header="SuperFlag: On"), False, True),
        (mvf(mode=2), False, False),
        (mvf(mode=3), False, True),
        (mvf(7, mode=4), False, True),
        (mvf(8), False, True),
    ],
)
def test_modes(data, no_guess, aided):
    replay = read(data)
    assert (replay.no_guess, replay.aided) == (no_guess, aided)

import json

import pytest

from engine import Board, Move
from engine.slices import finish
from ui.game.log import Log
from ui.game.long_logs import reading_log, writing_log
from ui.kit.storage import UNREADABLE

BESIDE = {"missed": [[1, "left"]], "name": '"moves":[[]]'}


def log_of(count):
    return Log(Board.from_rows(["*.", ".."]), [Move(t, "flag", t % 2, 1) for t in range(count)])


@pytest.mark.parametrize("count", [0, 1, 500, 3000])
def test_a_log_in_slices_is_the_same_text_and_the_same_log(count):
    log = log_of(count)
    text = finish(writing_log(log, 1, BESIDE))
    assert text == log.to_json(1, BESIDE)
    for stored in (text, json.dumps(json.loads(text))):
        read, rest = finish(reading_log(stored))
        assert read == log and BESIDE.items() <= json.loads(rest).items()


def test_a_long_log_takes_several_slices_and_is_checked_to_its_end():
    text = log_of(3000).to_json()
    assert len(list(reading_log(text))) > 3
    with pytest.raises(UNREADABLE):
        finish(reading_log(text.replace('[2999,"flag",1,1]', '[2999,"flag",2,1]')))

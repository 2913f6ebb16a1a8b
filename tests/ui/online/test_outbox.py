"""The page's bookkeeping of results that wait, and of their answers."""

import pytest

from tests.ui.fakes import FakeCourier, in_loop, settle
from ui.online.api import Api
from ui.online.outbox import Outbox
from ui.storage.database import StorageError


def answer(game_id, won=False, **more):
    return {"id": game_id, "attempts": 0, "seen": False, "game": {"won": won}, **more}


def watched_outbox():
    courier, told = FakeCourier(), []
    outbox = Outbox(courier, Api("/", None))
    outbox.answered.connect(lambda news: told.extend(entry["id"] for entry in news))
    return outbox, courier, told


@in_loop
async def test_only_the_answer_on_screen_and_a_loss_that_went_through_at_once_go_untold():
    outbox, courier, told = watched_outbox()
    for game_id in ("routine", "retried", "won", "refused", "shown"):
        await outbox.add(answer(game_id))
    outbox.on_screen = "shown"
    courier.answers = [
        answer("routine"),
        answer("retried", attempts=1),
        answer("from another tab"),
        answer("won", won=True),
        answer("refused", error="too_fast"),
        answer("shown", won=True),
    ]
    for _ in range(2):
        outbox.refresh()
        await settle()
    assert told == ["retried", "from another tab", "won", "refused"]
    assert all(entry["seen"] for entry in courier.answers)


@in_loop
async def test_a_hidden_page_leaves_the_news_for_when_it_is_seen():
    outbox, courier, told = watched_outbox()
    courier.answers = [answer("a", won=True)]
    for outbox.visible, expected in ((False, []), (True, ["a"])):
        outbox.refresh()
        await settle()
        assert told == expected


@in_loop
async def test_an_outbox_that_cannot_be_read_is_not_taken_for_an_empty_one():
    async def fail():
        raise StorageError("no answer")

    outbox, courier, _ = watched_outbox()
    await outbox.add(answer("a"))
    await settle()
    courier.read = fail
    outbox.send_now()
    await settle()
    assert len(outbox.waiting) == courier.nudges == 1
    with pytest.raises(StorageError):
        await outbox.waiting_for("ada")

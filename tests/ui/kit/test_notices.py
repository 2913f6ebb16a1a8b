import asyncio

from tests.ui.fakes import in_skipping_loop
from ui.kit.notices import Notices
from ui.kit.translation import Message
from ui.kit.widgets import Action

A, B, C = map(Message, "abc")


def watched():
    notices, told = Notices(), []
    notices.changed.connect(lambda asked: told.append("asked" if asked else "unasked"))
    notices.rested.connect(lambda: told.append("rested"))
    return notices, told


@in_skipping_loop
async def test_notices_take_turns_of_ten_seconds_and_none_waits_twice():
    notices, told = watched()
    for message in (A, B, C, B):
        notices.show(message)
    await asyncio.sleep(1)
    for message in (A, C, B):
        assert notices.busy and notices.current.message == message
        await asyncio.sleep(10)
    assert not notices.busy and told == [*["unasked"] * 7, "rested"]


@in_skipping_loop
async def test_a_notice_with_an_action_goes_first_and_is_gone_before_its_action_runs():
    notices, told = watched()
    notices.show(A)
    notices.show(B, Action("do", lambda: told.append(notices.current.message)))
    assert notices.current.message == B
    notices.act()
    notices.dismiss()
    assert told == ["unasked", "unasked", "asked", A, "asked", "rested"]


@in_skipping_loop
async def test_the_notice_after_a_withdrawn_one_gets_its_full_time():
    notices, told = watched()
    notices.withdraw(C)
    assert told == []
    notices.show(A)
    notices.show(B)
    await asyncio.sleep(9)
    notices.withdraw(A)
    await asyncio.sleep(9)
    assert notices.current.message == B

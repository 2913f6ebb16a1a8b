import asyncio

import pytest

from tests.ui.fakes import Device, in_skipping_loop
from tests.ui.wire import joined, online
from ui.online.pairing import fate_of


@pytest.fixture
def database_url(sqlite_url):
    return sqlite_url


async def offered(wire):
    tab = await joined(wire)
    return tab, await tab.account.call("POST", "me/pairing")


@in_skipping_loop
async def test_a_code_is_followed_through_a_spell_offline_until_it_is_used(wire):
    (tab, offer), other = await offered(wire), await online(Device(), wire)
    following = asyncio.ensure_future(fate_of(offer, tab.account))
    for wire.drop in (("me/pairing",), ()):
        await asyncio.sleep(5)
    assert not following.done()
    await other.entrance().use_code(offer["code"])
    assert await following == "used"


@in_skipping_loop
async def test_the_use_of_a_newer_code_is_not_taken_for_this_one_s(wire):
    (tab, newer), other = await offered(wire), await online(Device(), wire)
    await other.entrance().use_code(newer["code"])
    older = newer | {"expires_at": newer["expires_at"] - 1}
    assert await fate_of(older, tab.account) == "expired"


@in_skipping_loop
async def test_without_the_server_a_code_expires_after_its_minutes(wire):
    tab, offer = await offered(wire)
    wire.drop, clock = ("me/pairing",), asyncio.get_running_loop().time
    start = clock()
    assert await fate_of(offer, tab.account) == "expired"
    assert clock() - start == pytest.approx(offer["minutes"] * 60)

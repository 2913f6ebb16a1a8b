"""The store, over a database that fails."""

import asyncio

from hypothesis import given
from hypothesis import strategies as st

from tests.ui.fakes import (
    Device,
    FakeDatabase,
    in_loop,
    settle,
)
from ui.storage.database import drop_from
from ui.storage.store import Store

KEYS = st.sampled_from(["a/1", "a/2", "a/3", "b/1", "b/2"])
WRITES = st.tuples(
    st.dictionaries(KEYS, st.sampled_from("xyz"), max_size=3),
    st.lists(st.sampled_from(["a/", "b/", "a/2"]), max_size=1),
)


@given(st.lists(st.tuples(WRITES, st.booleans(), st.booleans()), max_size=12))
def test_whichever_writes_fail_reads_see_them_all_and_in_the_end_the_database_does(steps):
    async def run():
        database, expected = FakeDatabase(Device()), {}
        store = Store(database)
        for (put, drop), fails, wait in steps:
            database.writes_fail = fails
            store.write(put, drop)
            drop_from(expected, drop)
            expected.update(put)
            if wait:
                await settle()
                assert await store.read("") == expected
        database.writes_fail = False
        await settle()
        store.retry()
        await settle()
        assert database.values == expected and not store.busy

    asyncio.run(run())


@in_loop
async def test_a_closed_connection_costs_no_read_and_no_write():
    database, failures = FakeDatabase(Device(values={"a": "1"})), []
    store = Store(database)
    store.failed.connect(lambda: failures.append("failed"))
    database.closed = True
    assert await store.read("a") == {"a": "1"}
    database.closed = True
    assert await store.write({"b": "2"}) and "b" in database.values and not failures


@in_loop
async def test_pages_hold_every_key_once_and_in_order_with_what_is_not_yet_stored():
    values = {f"a/{number:04}": "stored" for number in range(0, 1000, 2)}
    database = FakeDatabase(Device(values=values | {"b": "other"}))
    store, database.writes_fail = Store(database), True
    held = dict.fromkeys(("a/0398", "a/0399", "a/0001", "a/9"), "held")
    dropped = [key for key in values if key < "a/01"]
    assert not await store.write(held, dropped)
    drop_from(values, dropped)
    found = [item async for page in store.pages("a/") for item in page.items()]
    assert found == sorted((values | held).items())


@in_loop
async def test_the_store_comes_to_rest_in_whatever_order_its_writes_are_confirmed():
    database, replies = FakeDatabase(Device()), []
    store, write = Store(database), database.write

    def write_and_hold_the_reply(put, drop):
        write(put, drop).close()
        replies.append(asyncio.get_running_loop().create_future())
        return replies[-1]

    database.write = write_and_hold_the_reply
    writes = [store.write({"a/1": value}) for value in "xyz"]
    for number in (2, 0, 1):
        assert store.busy
        replies[number].set_result(True)
        await writes[number]
    assert not store.busy
    database.values["a/1"] = "from another tab"
    assert await store.read("a/") == {"a/1": "from another tab"}

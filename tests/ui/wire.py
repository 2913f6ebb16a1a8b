"""Tabs that talk to the real server's routes, over a network that a test can break."""

import asyncio

from tests.ui.fakes import BEGINNER, EXPERT, Device, FakeCourier, Tab, settle
from ui.assembly import Server
from ui.online.api import Api
from ui.online.key_slot import KEY


class Wire:
    """`lose`, `drop` and `stall` hold endings of paths, whose reply or request goes missing."""

    def __init__(self, http):
        self.http, self.courier = http, FakeCourier()
        self.lose = self.drop = self.stall = ()
        # How many requests get through before those faults begin.
        self.spared = 0
        self.calls, self.bytes = [], 0

    async def __call__(self, method, address, headers, body):
        path, self.spared = address.partition("?")[0], self.spared - 1
        faulty = self.spared < 0
        self.calls.append(f"{method} {path}")
        if faulty and path.endswith(self.drop):
            raise OSError("the request was lost")
        reply = self.http.request(method, address, headers=headers, content=body)
        self.bytes += len(body or "") + reply.num_bytes_downloaded
        if path.endswith(self.stall):
            await asyncio.Event().wait()
        if faulty and path.endswith(self.lose):
            raise OSError("the reply was lost")
        # As on a network, other things happen before the reply comes.
        return await asyncio.sleep(0, (reply.status_code, reply.text))

    def server(self, patience=60):
        return Server(Api("/", self), self.courier, patience)


async def tab_on(device, wire, patience=60, setup=EXPERT):
    tab = Tab(device, wire.server(patience))
    await tab.upgrade.games_in_progress()
    await tab.go_to(setup)
    return tab


async def online(device, wire, key=None, setup=BEGINNER):
    """A tab that uses the network by itself, as a page does. Run it `in_skipping_loop`."""
    if key:
        device.preferences[KEY] = key
    tab = await tab_on(device, wire, setup=setup)
    tab.connection.start()
    await settle()
    return tab


async def joined(wire, name="Ada", device=None):
    tab = await online(device or Device(), wire)
    await tab.entrance().join(name, "UTC")
    await settle()
    return tab


async def wait(seconds):
    await asyncio.sleep(seconds)
    await settle()

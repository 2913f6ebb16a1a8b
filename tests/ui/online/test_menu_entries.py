from tests.ui.fakes import Device, in_skipping_loop, settle
from tests.ui.wire import online
from ui.online.menu_entries import account_entries


@in_skipping_loop
async def test_the_menu_offers_what_the_player_has_a_use_for(wire):
    def entries():
        return [*account_entries(tab.account, tab.connection.outbox)]

    tab = await online(Device(), wire)
    assert entries() == ["join"]
    wire.courier.answers.append({"id": "old", "seen": True, "game": {}})
    tab.connection.outbox.refresh()
    await settle()
    assert entries() == ["join", "outbox"]
    wire.courier.answers.clear()
    await tab.entrance().join("Ada", "UTC")
    await settle()
    assert entries() == ["account"]
    wire.courier.results.append({"id": "new", "game": {"player": tab.account.player}})
    tab.connection.outbox.refresh()
    await settle()
    assert entries() == ["account", "outbox"]
    tab.account.profile["moderator"] = True
    assert entries() == ["account", "outbox", "admin"]

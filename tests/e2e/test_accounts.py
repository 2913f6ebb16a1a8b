"""An account on two devices: adding one, sync between them, and keys that die or clash."""

import io
import time
from contextlib import ExitStack, closing

import zxingcpp
from PIL import Image
from playwright.sync_api import expect

from server.commands.export import export_site
from server.http.site import built_site
from tests.e2e.hosts import DROP_REPLY, PASS, STALL, GameServer, StaticHost
from tests.e2e.player import PHONE, attempts


def games_in_history(player):
    return player.dialog.get_by_role("button", name="Delete this game")


def test_a_second_phone_is_added_by_a_qr_code_and_the_two_keep_one_history(new_player, server):
    first = new_player(server.url, has_touch=True)
    first.finish(first.start_seeded())
    first.page.click("#new-game")
    expect(first.menu("Join the leaderboards")).to_contain_text("kept privately on the server")
    first.close_dialog()
    first.join("Ada")
    picture = first.menu("Account", "Add a device").get_by_role("img").screenshot()
    link = zxingcpp.read_barcode(Image.open(io.BytesIO(picture))).text
    assert link == f"{server.url}#pair={first.dialog.locator('code').inner_text()}"

    second = new_player(server.url, PHONE).visit(link.removeprefix(server.url))
    expect(second.dialog.locator(".player-name")).to_have_text("Ada")
    assert second.page.url == server.url and second.key is None
    second.press("Sign in")
    expect(second.dialog).to_contain_text("Everything is synced")
    expect(first.dialog).to_contain_text("The other device is signed in")
    assert second.key != first.key
    second.close_dialog()
    second.menu("Records")
    expect(games_in_history(second)).to_have_count(1)

    first.close_dialogs()
    first.lose(first.start_ranked())
    for _ in attempts("the game reaches the server"):
        if len(server.query("select 1 from synced_records where name like 'game/%'")) == 2:
            break
        first.page.wait_for_timeout(100)
    for hidden in (True, False):
        second.set_hidden(hidden)
    expect(games_in_history(second)).to_have_count(2)
    games_in_history(second).first.dblclick()
    expect(second.dialog.get_by_role("button", name="Undo")).to_have_count(1)
    with second.page.expect_response(lambda reply: reply.request.method == "POST"):
        second.set_hidden(True)
    first.menu("Records")
    expect(games_in_history(first)).to_have_count(1)
    first.close_dialog()

    first.menu("Account").get_by_role("switch").click()
    first.press("Stop and erase")
    expect(first.dialog.get_by_role("button", name="Sync now")).to_have_count(0)
    assert server.query("select count(*) from synced_records") == [(0,)]
    first.close_dialog()
    expect(first.menu("Records")).to_contain_text("Sync is off")
    first.close_dialog()
    switch, now = first.menu("Account").get_by_role("switch"), time.time()
    switch.scroll_into_view_if_needed()
    place = first.box("[role=switch]").middle
    first.tap(place, at=now)
    expect(switch).to_be_checked()
    first.tap(place, at=now + 0.2)
    first.press("Sync now")

    # The link in a page that is already open, and used.
    second.close_dialog()
    second.page.evaluate("link => location.assign(link)", link)
    expect(second.dialog).to_contain_text("wrong, used or out of date")


def test_a_lost_reply_and_a_second_tab_cost_no_key_and_no_game(new_player, network):
    player = new_player(network.url).visit()
    beside = new_player(beside=player).visit()
    beside.menu("Join the leaderboards").get_by_label("Name").fill("Bo")
    player.finish(player.start_random())
    player.press("Join the leaderboards")
    player.dialog.get_by_label("Name").fill("Ada")
    network.fault = lambda path: DROP_REPLY if path.endswith("/players") else PASS
    player.press("Join")
    expect(player.dialog).to_contain_text("cannot be reached")
    network.fault = lambda _: PASS
    player.press("Join")
    expect(player.dialog.locator(".player-name")).to_have_text("Ada")
    expect(player.page.locator("#result")).not_to_contain_text("Join")
    key = player.key

    beside.press("Join")
    expect(beside.dialog).to_contain_text("This device is signed in as Ada")
    beside.press("Cancel")
    assert beside.key == key

    replies = iter([DROP_REPLY])
    player.press("Delete account")
    expect(player.page.locator("#sync-status")).to_contain_text("Everything is synced")
    network.fault = lambda path: next(replies, PASS) if path.endswith("/me") else PASS
    player.press("Delete account")
    expect(player.dialog).to_contain_text("key no longer works")
    expect(player.dialog.get_by_role("button")).to_have_text(
        ["", "Sign in", "Keep games as a guest"]
    )
    player.press("Keep games as a guest")
    expect(player.page.locator("dialog")).to_have_count(0)
    player.menu("Records")
    expect(games_in_history(player)).to_have_count(1)


def test_an_old_profile_is_marked_at_once_and_save_cannot_put_it_back(new_player, network, server):
    player = new_player(network.url).visit()
    player.join("Ada")
    expect(player.menu("Leaderboards")).to_contain_text("As of")
    player.close_dialog()
    network.fault = lambda path: STALL if "/api/" in path else PASS
    headers = {"Authorization": f"Bearer {player.key}"}
    assert player.page.request.patch(
        f"{server.url}api/me", data={"name": "Eve"}, headers=headers
    ).ok
    for screen in ("Leaderboards", "Account"):
        player.close_dialogs()
        expect(player.menu(screen)).to_contain_text("As of")

    network.fault = lambda _: PASS
    player.dialog.get_by_text("Change name").click()
    player.press("Save")
    expect(player.dialog.get_by_label("Name")).to_have_value("Eve")
    assert server.query("select name from players") == [("Eve",)]

    player.dialog.get_by_text("Change name").click()
    assert player.page.request.patch(
        f"{server.url}api/me", data={"name": "Ida"}, headers=headers
    ).ok
    player.dialog.get_by_text("Change name").click()
    expect(player.dialog.get_by_label("Name")).to_have_value("Ida")


def test_while_the_server_hangs_nothing_is_called_synced_and_signing_out_says_so(
    new_player, network
):
    player = new_player(network.url).visit()
    player.join("Ada")
    expect(player.menu("Account")).to_contain_text("Everything is synced")
    player.close_dialog()
    network.fault = lambda path: STALL if "/api/" in path else PASS
    player.finish(player.start_seeded())
    player.menu("Account", "Sync now")
    expect(player.page.locator("#sync-status")).to_have_text("Checking for games…")

    player.press("Sign out")
    expect(player.dialog).to_contain_text("Finished games that are not on the server: 1.")
    player.dialog.get_by_role("switch").click()
    expect(player.dialog).to_contain_text("will be lost")
    with player.page.expect_download():
        player.press("Save a backup")
    expect(player.dialog).to_contain_text("Finished games in it: 1.")
    player.close_dialog()
    player.press("Sign out")
    expect(player.page.locator("dialog")).to_have_count(0)
    assert player.key is None and player.stored("game/") == {}


def test_a_key_is_not_sent_to_the_server_of_another_site_on_the_same_host(new_player, tmp_path):
    with ExitStack() as running:
        host = running.enter_context(closing(StaticHost(tmp_path / "www")))
        servers = {}
        for name in "ab":
            (tmp_path / name).mkdir()
            allowed = f"--allowed-origins={host.url.rstrip('/')}"
            servers[name] = running.enter_context(GameServer(tmp_path / name, allowed))
            export_site(built_site(), tmp_path / "www" / name, servers[name].url)
        first = new_player(f"{host.url}a/", service_workers="block").visit()
        first.join("Ada")
        second, sent = new_player(beside=first), []
        second.url = f"{host.url}b/"
        second.page.on("request", lambda request: sent.append(request.headers.get("authorization")))
        second.visit().join("Bo")
        assert any(sent) and f"Bearer {first.key}" not in sent
        for player, name in ((first, "Ada"), (second, "Bo")):
            expect(player.reload().menu("Account").locator(".player-name")).to_have_text(name)

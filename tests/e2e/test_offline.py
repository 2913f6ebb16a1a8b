"""Starting up, installing, playing offline, and updating."""

import gzip
from contextlib import closing

import pytest
from playwright.sync_api import expect

from server.http.site import built_site
from tests.e2e.browsers import launch_options
from tests.e2e.deploys import (
    VERSION,
    WAITING,
    check_for_update,
    deploy_another_version,
    update_by_new_game,
    wait_for_update,
)
from tests.e2e.hosts import DROP_REQUEST, PASS
from tests.e2e.player import SEED, Player
from tests.shared_data import ROOT

pytestmark = pytest.mark.whole_browser


def test_it_installs_within_its_byte_budget_and_plays_with_the_server_gone(
    playwright, network, server, tmp_path
):
    options = launch_options(playwright)
    with closing(
        playwright.chromium.launch_persistent_context(tmp_path / "profile", **options)
    ) as profile:
        addresses = []
        profile.on("request", lambda request: addresses.append(request.url))
        player = Player(profile.new_page(), network.url).visit()
        player.wait_until_offline_ready()
        assert player.devtools.send("Page.getInstallabilityErrors")["installabilityErrors"] == []
        assert 3_000_000 < network.bytes_sent <= 5_000_000

        server.kill()
        player.devtools.send("Network.clearBrowserCache")
        player.finish(player.start_seeded())
        player.menu("Daily board")
        player.press("Play today's board")
        player.expect_status("playing")
        player.page.click("#hint")
        player.press("Answer")
        expect(player.page.locator("#coach")).to_contain_text("So the ringed cell is")
        assert all(address.startswith((network.url, "data:")) for address in addresses)
        assert player.problems == []


def test_the_shell_is_small_paints_at_once_and_keeps_the_first_tap(new_player):
    site = built_site()
    shell = [site / "index.html", *site.glob("app/*/shell.css"), *site.glob("app/*/boot.js")]
    assert sum(len(gzip.compress(path.read_bytes())) for path in shell) <= 30_000

    player, held = new_player(service_workers="block"), []
    player.page.route("**/*.wasm", lambda route: held.append(route))
    player.page.goto(f"{player.url}?level=expert&seed={SEED.hex()}", wait_until="domcontentloaded")
    expect(player.page.locator("[data-state=covered]")).to_have_count(480)
    player.wait_until("document.querySelector('#progress').value > 5")
    assert player.page.evaluate("document.querySelector('#progress').value") < 50
    point = player.centre((20, 3))
    player.click((20, 3))
    held[0].continue_()
    player.ready().expect_face((20, 3), "0")
    assert all(abs(a - b) <= 1 for a, b in zip(point, player.centre((20, 3)), strict=True))


def test_a_failed_load_says_why_and_offers_a_retry(new_player, network):
    network.fault = lambda path: DROP_REQUEST if path.endswith(".wasm") else PASS
    player = new_player(network.url)
    player.page.goto(player.url)
    expect(player.page.locator("#failure")).to_contain_text("could not be downloaded")
    expect(player.page.locator("#failure")).to_contain_text("pyodide.asm.wasm")
    network.fault = lambda _: PASS
    with player.page.expect_navigation():
        player.page.get_by_role("link", name="Try again").click()
    player.ready()
    player.problems.clear()


def test_opened_from_a_file_the_page_says_how_to_serve_it(player):
    for folder in (built_site(), ROOT):
        player.page.goto((folder / "index.html").as_uri())
        expect(player.page.locator("#failure-reason")).to_be_visible()
        expect(player.page.locator("#failure-reason")).to_contain_text("make run")


def test_an_export_works_under_a_sub_path_and_calls_no_api(new_player, static_host):
    player = new_player(
        static_host.site_url, script="localStorage['minesweeper.key'] = 'a'.repeat(64)"
    )
    player.visit().wait_until_offline_ready()
    player.click((4, 4))
    player.page.click("#menu")
    expect(player.dialog).not_to_contain_text("Leaderboards")
    assert all(
        path.startswith("/games/mines/") and "api" not in path for path in static_host.requests
    )


def test_an_update_installs_whole_or_not_at_all_and_waits_for_the_game(
    new_player, static_host, tmp_path
):
    player = new_player(static_host.site_url)
    board = player.start_seeded()
    player.wait_until_offline_ready()
    old, position = player.page.evaluate(VERSION), player.faces()
    deploy_another_version(static_host.folder, tmp_path)
    static_host.requests.clear()

    static_host.cut_off = {"app.zip"}
    check_for_update(player)
    assert not player.page.evaluate(f"async () => Boolean({WAITING})")
    assert player.reload().page.evaluate(VERSION) == old

    static_host.cut_off = set()
    wait_for_update(player)
    assert player.reload().page.evaluate(VERSION) == old
    assert player.faces() == position
    assert not any("runtime" in path for path in static_host.requests)

    static_host.close()
    player.finish(board)
    update_by_new_game(player)
    assert player.ready().page.evaluate(VERSION) != old
    assert len(player.stored("game/")) == 1
    assert len(player.page.evaluate("caches.keys()")) == 2


def test_an_update_waits_for_undo_and_comes_when_its_notice_closes(
    new_player, static_host, tmp_path
):
    player = new_player(static_host.site_url).visit("?level=expert")
    player.get_under_way()
    player.wait_until_offline_ready()
    old, position = player.page.evaluate(VERSION), player.faces()
    deploy_another_version(static_host.folder, tmp_path)
    wait_for_update(player)

    player.page.click("#new-game")
    player.expect_notice("replaced")
    assert player.page.evaluate(f"async () => Boolean({WAITING})")
    with player.page.expect_event("load"):
        player.press("Dismiss")
    assert player.ready().page.evaluate(VERSION) != old
    player.page.click("#level")
    player.dialog.get_by_role("button", name="Replaced").click()
    player.expect_status("playing")
    assert player.faces() == position

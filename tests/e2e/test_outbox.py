"""The outbox of ranked results, against a real server that fails in every way."""

import json
import random
import time
from collections import Counter
from pathlib import Path

import httpx
import pytest
from playwright.sync_api import expect

from engine import LEVELS, generate
from tests.e2e.hosts import DROP_REPLY, DROP_REQUEST, PASS, STALL, Reply
from tests.e2e.player import attempts, winning_cells

pytestmark = pytest.mark.whole_browser

OUTBOX = "JSON.parse(await minesweeperShell.outbox.read())"
FIXTURES = Path(__file__).parent.parent / "fixtures"


def busy(status, *headers):
    return Reply(status, b'{"error": {"code": "unavailable", "message": ""}}', headers)


def joined(new_player, url, **options):
    player = new_player(url, **options).visit()
    player.join("Ada")
    if "service_workers" not in options:
        player.wait_until_offline_ready()
    return player


def account(player, server):
    key = player.page.evaluate("localStorage['minesweeper.key']")
    return httpx.Client(base_url=f"{server.url}api/", headers={"Authorization": f"Bearer {key}"})


def games_played(server):
    return server.query("select games_played from players")[0][0]


def wait_for_games(player, server, count):
    deadline = time.monotonic() + 120
    while games_played(server) < count and time.monotonic() < deadline:
        player.page.wait_for_timeout(100)
    assert games_played(server) == count


def lost_game_entry(api, url):
    """An outbox entry as the page would make it, for a game opened through the API."""
    game = api.post("ranked", json={"level": "beginner"}).json()["id"]
    opened = api.post(f"ranked/{game}/open", json={"x": 4, "y": 4}).json()
    board = generate(LEVELS["beginner"], bytes.fromhex(opened["seed"]), 4, 4)
    cells = (4, 4), board.grid.cells(board.mine_mask)[0]
    moves = [{"t": t, "kind": "open", "x": x, "y": y} for t, (x, y) in enumerate(cells)]
    stored = json.loads((FIXTURES / "queue-entry-v1.json").read_text())
    address = f"{url}api/ranked/{game}/result"
    return stored | {
        "id": game,
        "url": address,
        "ticket": opened["ticket"],
        "body": json.dumps({"moves": moves}),
    }


def put_in_outbox(player, entries):
    player.page.evaluate(
        """entries => new Promise((resolve) => {
            indexedDB.open("minesweeper-outbox").onsuccess = ({target: {result: database}}) => {
                const transaction = database.transaction("results", "readwrite");
                const results = transaction.objectStore("results");
                for (const entry of entries) results.put(entry, entry.id);
                transaction.oncomplete = () => resolve(database.close());
            };
        })""",
        entries,
    )


@pytest.mark.parametrize("options", [{}, {"service_workers": "block"}], ids=["worker", "no worker"])
def test_a_win_with_the_server_dead_arrives_later_exactly_once(new_player, server, options):
    player = joined(new_player, server.url, **options)
    board = player.start_ranked()
    server.kill()
    player.finish(board)
    player.expect_verdict("queued")
    entry = player.menu().get_by_role("button", name="Sent results")
    expect(entry).to_have_accessible_description("1")
    entry.click()
    expect(player.dialog).to_contain_text("Waiting: 1")
    server.start()
    player.expect_verdict("verified")
    expect(player.dialog).to_contain_text("Waiting: 0")
    assert server.query("select games_played, games_won from players") == [(1, 1)]


def test_every_answer_that_is_not_final_is_retried(new_player, network, server):
    player = joined(new_player, network.url)
    portal = Reply(200, b"<html>Sign in to the Wi-Fi</html>")
    faults = [
        busy(429, ("Retry-After", "3")),
        STALL,
        busy(408),
        busy(503),
        portal,
        Reply(200, b'{"ok": true}'),
    ]
    faults += [Reply(404, b"no such host"), DROP_REQUEST, DROP_REPLY]
    tries = []

    def fault(path):
        if not path.endswith("/result"):
            return PASS
        tries.append(time.monotonic())
        return faults.pop(0) if faults else PASS

    network.fault = fault
    player.finish(player.start_ranked())
    player.expect_verdict("queued")
    for _ in attempts("every fault is met", seconds=120):
        if not faults:
            break
        # The connection "comes back" again and again, which lifts the backoff but not Retry-After.
        player.page.evaluate("dispatchEvent(new Event('online'))")
        player.page.wait_for_timeout(200)
    player.expect_verdict("verified")
    assert len(tries) == 10
    assert tries[1] - tries[0] >= 3
    assert games_played(server) == 1


def test_background_sync_sends_with_no_page_and_the_verdict_shows_on_the_next_visit(
    new_player, server
):
    player = joined(new_player, server.url)
    board = player.start_ranked()
    server.kill()
    player.finish(board)
    player.expect_verdict("queued")
    registrations = []
    player.devtools.on(
        "ServiceWorker.workerRegistrationUpdated",
        lambda e: registrations.extend(e["registrations"]),
    )
    player.devtools.send("ServiceWorker.enable")
    assert player.page.evaluate("async () => (await navigator.serviceWorker.ready).sync.getTags()")
    player.page.goto("about:blank")
    player.devtools.send("ServiceWorker.stopAllWorkers")

    server.start()
    sync = {"origin": server.url.rstrip("/"), "tag": "minesweeper-outbox", "lastChance": False}
    player.devtools.send(
        "ServiceWorker.dispatchSyncEvent",
        sync | {"registrationId": registrations[0]["registrationId"]},
    )
    wait_for_games(player, server, 1)
    player.visit().expect_notice("Beginner: Replay verified")


def test_a_tab_or_worker_killed_around_the_last_move_loses_and_repeats_nothing(new_player, server):
    player = joined(new_player, server.url)
    for count, delay_ms in enumerate((0, 15, 80), 1):
        *cells, last = winning_cells(player.start_ranked(), (4, 4))
        player.open(*cells)
        point = player.centre(last)
        player.devtools.send("ServiceWorker.enable")
        player.page.mouse.click(*point, button="right")
        time.sleep(delay_ms / 1000)
        player.devtools.send("ServiceWorker.stopAllWorkers")
        player.page.close()

        player = new_player(beside=player).visit()
        if player.page.get_attribute("#board", "data-status") == "playing":
            player.open(last)
        wait_for_games(player, server, count)
        player.wait_until(f"{OUTBOX}.results.length === 0")
        player.page.keyboard.press("F2")
    assert len(player.stored_when_put_away("game/")) == 3


@pytest.mark.parametrize("days", [1, -1])
def test_a_clock_moved_by_a_day_costs_no_result(new_player, network, server, days):
    shift = "{ const now = Date.now; Date.now = () => now() + Number(localStorage.shift ?? 0) }"
    player = joined(new_player, network.url, script=shift, service_workers="block")
    network.fault = lambda path: DROP_REQUEST if path.endswith("/result") else PASS
    board = player.start_ranked()
    player.page.evaluate(f"localStorage.shift = {days * 86_400_000}")
    player.finish(board)
    player.expect_verdict("queued")
    player.page.evaluate("localStorage.shift = 0")
    network.fault = lambda _: PASS
    player.expect_verdict("verified")
    verdict = player.page.inner_text("#result-verdict")
    assert "Rank 1" in verdict and "clock" not in verdict.replace("Your clock showed", "")
    assert games_played(server) == 1


def test_200_results_through_a_bad_network_and_a_restart_each_count_once(
    new_player, network, server
):
    player = joined(new_player, network.url)
    other_tab = new_player(beside=player).visit()
    with account(player, server) as api:
        entries = [lost_game_entry(api, network.url) for _ in range(200)]
        blocked = lost_game_entry(api, network.url)
    refused = blocked | {"id": "refused", "ticket": "wrong", "url": entries[0]["url"]}
    chance, stalls = random.Random(1), iter([STALL])

    def fault(path):
        if blocked["id"] in path:
            return busy(500)
        if not path.endswith("/result"):
            return PASS
        return next(stalls, None) or chance.choice(
            [DROP_REQUEST, DROP_REPLY, busy(502), *[PASS] * 4]
        )

    network.fault = fault
    put_in_outbox(
        player, [blocked, refused, {"id": "from a later version", "version": 99}, *entries]
    )
    # One tab hands the work to the worker, and the other, as if it had none, does it too.
    other_tab.page.evaluate(
        "Object.defineProperty(navigator.serviceWorker, 'controller', {value: null})"
    )
    for tab in (player, other_tab):
        tab.page.evaluate("dispatchEvent(new Event('online'))")
    for _ in attempts("30 results arrive", seconds=120):
        if games_played(server) >= 30:
            break
        player.page.wait_for_timeout(100)
    server.kill()
    server.start()

    for _ in attempts("200 results arrive", seconds=180):
        if games_played(server) >= 200:
            break
        # Only to spare the test the longer backoffs.
        player.page.evaluate("dispatchEvent(new Event('online'))")
        player.page.wait_for_timeout(2000)
    player.wait_until(f"{OUTBOX}.results.length === 1")
    assert games_played(server) == 200
    assert Counter(path.endswith("/result") for path in network.requests)[True] > 250
    assert player.page.evaluate(f"async () => {OUTBOX}.results[0].id") == blocked["id"]

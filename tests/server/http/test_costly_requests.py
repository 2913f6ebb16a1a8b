"""Limits come before parsing, and heavy work waits apart from ranked games."""

import asyncio
import json
import re
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from itertools import product

import httpx
import pytest
from limits.storage import RedisStorage

from server.app import ROUTES
from server.http.bodies import LARGE_BODIES_AT_ONCE, SMALL_BODY_BYTES
from server.ranked import result_body
from tests.server.clients import Player, bearer, in_parallel, ok, refusal
from tests.server.processes import NO_WAITING, PATIENCE_SECONDS, Server, free_port

MEBIBYTE = 2**20


def filled(start, repeated, end):
    return start + repeated * ((MEBIBYTE - len(start + end)) // len(repeated)) + end


HOSTILE_RESULTS = [
    filled(b'{"moves":[', b"{},", b"{}]}"),
    filled(b'{"moves":[', b"[],", b"[]]}"),
    filled(b'{"moves":[{"a":[', b"[0],", b"0]}]}"),
    filled(b'{"moves":', b"[", b""),
    filled(b'{"moves":', b"9", b"}"),
    filled(b'{"moves":"', rb"\u1234", b'"}'),
    b'{"moves":[{%b}]}' % b",".join(b'"%x":0' % key for key in range(70_000)),
    # Few enough to be parsed, and each one wrong in four ways.
    b'{"moves":[%b]}' % b",".join([b"{}"] * 39_000),
]


@pytest.fixture
def database_url(sqlite_url):
    """Nothing here depends on the kind of database."""
    return sqlite_url


def post_result(http, game, content):
    return http.post(f"/api/ranked/{game.id}/result", content=content, headers=bearer(game.ticket))


def large_loss(game):
    return json.dumps({"moves": game.losing_log()}).encode().ljust(SMALL_BODY_BYTES + 1)


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the cap")
def test_hostile_results_are_refused_within_a_memory_cap(database_url):
    with (
        Server(database_url, *NO_WAITING, ulimit="-d 300000") as server,
        httpx.Client(base_url=server.url, timeout=PATIENCE_SECONDS, trust_env=False) as http,
    ):
        game = Player(http, "Ada").start()
        replies = in_parallel(lambda body: post_result(http, game, body), HOSTILE_RESULTS * 4)
        assert set(map(refusal, replies)) == {(422, "invalid_log")}
        assert ok(game.submit(game.losing_log()))["outcome"] == "lost"


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the cap")
def test_every_route_refuses_deep_nesting_and_huge_numbers_within_a_memory_cap(database_url):
    with (
        Server(database_url, "--rate-limits=off", ulimit="-d 300000") as server,
        httpx.Client(base_url=server.url, timeout=PATIENCE_SECONDS, trust_env=False) as http,
    ):
        ada = Player(http, "Ada")
        http.headers.update(bearer(ada.credential) | {"Content-Type": "application/json"})
        names = {"game_id": ada.start().id, "player_id": ada.id, "decision": "remove"}
        names |= dict.fromkeys(("row", "col", "rows", "columns", "mines"), 9) | {"mark": "mark"}
        classic = names | {"game_id": ok(ada.post("/game/reset/10/10/9"), 201)["game"]["id"]}
        bodies, numbers = [], []
        for path, methods in ok(http.get("/api/openapi.json"))["paths"].items():
            for method, route in methods.items():
                if "application/json" in route.get("requestBody", {}).get("content", ()):
                    bodies.append((method, path.format(**names)))
                parameters = route.get("parameters", ())
                whole = [p["name"] for p in parameters if p["schema"].get("type") == "integer"]
                numbers += [(method, path, name) for name in whole]
        assert len(bodies) >= 18 and len(numbers) >= 30

        for (method, path), value in product(bodies, ("[" * 20_000, "9" * 20_000)):
            reply = http.request(method, path, content=f'{{"a":{value}}}')
            assert reply.status_code in (400, 422), path
            assert re.search("too deeply|recursion limit|out of range", reply.text), reply.text
        for (method, path, name), value in product(numbers, (2**63, -(10**400), "9" * 5000)):
            query = {"level": "expert", name: value} if f"{{{name}}}" not in path else {}
            reply = http.request(method, path.format(**classic | {name: value}), params=query)
            assert reply.status_code in (404, 422), (path, name)
        assert ada.me()["name"] == "Ada"


def test_a_body_of_more_values_than_any_log_is_not_parsed(http, ada, monkeypatch):
    monkeypatch.setattr(result_body, "from_json", None)
    assert refusal(post_result(http, ada.start(), HOSTILE_RESULTS[0])) == (422, "invalid_log")


def test_checking_a_log_stops_at_its_first_bad_move():
    with pytest.raises(ValueError, match=r"^4 validation errors"):
        result_body.Submission.model_validate({"moves": [{}, {}]})


def test_only_a_route_that_parses_its_own_body_takes_a_large_one(http, ada):
    paths = ok(http.get("/api/openapi.json"))["paths"]
    parsed_by_fastapi = [route for route in ROUTES if route.body_field]
    assert {"/api/players", "/api/ranked"} <= {route.path for route in parsed_by_fastapi}
    for route in parsed_by_fastapi:
        [method] = route.methods
        reply = http.request(method, route.path, content=b" " * (SMALL_BODY_BYTES + 1))
        assert reply.status_code == 413, route.path
    assert "requestBody" in paths["/api/ranked/{game_id}/result"]["post"]
    game = ada.start()
    assert ok(post_result(http, game, large_loss(game)))["outcome"] == "lost"


def test_the_longest_login_fits_in_any_script(http):
    login = {"email": "𐐨" * 127 + "@" + "𐐨" * 126, "password": "𐐨" * 1024}
    ok(http.post("/api/user/register", content=json.dumps(login | {"user": login})))


@pytest.mark.parametrize(
    ("method", "path", "content", "status"),
    [
        ("POST", "/api/players", b"{", 422),
        ("POST", "/api/players", b" " * (SMALL_BODY_BYTES + 1), 413),
        ("POST", "/api/ranked/1/result", b"{}", 401),
        ("GET", "/api/game/1/click/row/0/col/0", b"", 401),
        ("GET", "/api/nothing", b"", 404),
        ("GET", "/api/ranked", b"", 405),
        ("GET", "/api/openapi.json", b"", 200),
        ("GET", "/api/leaderboards/xp?" + "a&" * 64, b"", 400),
        ("GET", "/api/leaderboards/xp?" + "a" * 8192, b"", 400),
    ],
    ids=lambda value: str(value)[:24],
)
def test_every_request_is_counted_whatever_its_answer(start_app, method, path, content, status):
    http = start_app(address_rate="1/hour", account_rate="1/hour", click_rate="1/hour")
    statuses = [http.request(method, path, content=content).status_code for _ in range(2)]
    assert statuses == [status, 429]
    ok(http.get("/api/health"))


def test_large_bodies_are_counted_by_size_and_leave_small_ones_alone(start_app):
    http = start_app(upload_rate="70/hour")
    game = Player(http, "Ada").start()
    statuses = [post_result(http, game, large_loss(game)).status_code for _ in range(3)]
    assert statuses == [200, 200, 429]
    ok(game.submit(game.losing_log()))


def test_a_game_is_played_while_large_results_wait_their_turn(http, ada, services):
    game, go_on = ada.start(), threading.Event()
    services.heavy_worker.submit(go_on.wait, PATIENCE_SECONDS)
    with ThreadPoolExecutor(1) as pool:
        large = pool.submit(post_result, http, game, large_loss(game))
        assert ada.win()["timed"] and not large.done()
        go_on.set()
    assert ok(large.result())["outcome"] == "lost"


def test_of_too_many_large_bodies_the_slowest_gives_way(http, ada):
    game = ada.start()

    async def crowd():
        arrived = asyncio.Semaphore(0)

        async def endless():
            yield large_loss(game)
            arrived.release()
            await asyncio.Future()

        transport = httpx.ASGITransport(http.app)
        async with httpx.AsyncClient(transport=transport, base_url="http://test") as client:
            slow = []
            for _ in range(LARGE_BODIES_AT_ONCE):
                slow.append(asyncio.create_task(post_result(client, game, endless())))
                await arrived.acquire()
            ok(await post_result(client, game, large_loss(game)))
            assert refusal(await asyncio.wait_for(slow[0], 10)) == (408, "timeout")
            assert not any(task.done() for task in slow[1:])

    asyncio.run(crowd())


def test_a_slow_rate_store_stops_neither_the_server_nor_a_players_clock(
    start_app, ada, clock, monkeypatch
):
    pytest.importorskip("redis", reason="the redis extra is not installed")
    game = ada.start()
    http = ada.http = start_app(rate_limit_store=f"redis://127.0.0.1:{free_port()}")
    asked, answer = threading.Event(), threading.Event()

    def count_slowly(*_, **__):
        asked.set()
        assert answer.wait(PATIENCE_SECONDS)
        return 1

    monkeypatch.setattr(RedisStorage, "incr", count_slowly)
    clock.now += 10_000
    with ThreadPoolExecutor(1) as pool:
        result = pool.submit(game.submit, game.winning_log(10_000))
        assert asked.wait(PATIENCE_SECONDS)
        ok(http.get("/api/health"))
        clock.now += 5_000
        answer.set()
    assert ok(result.result())["time_ms"] == 10_000

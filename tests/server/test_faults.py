"""Real processes that start together, share a database, lose it and are killed."""

import shutil
import sqlite3
import subprocess
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing

import httpx
import pytest

from server.commands.cli import main
from server.storage.tables import players
from tests.server.clients import Caller, ClassicUser, Player, in_parallel, ok, refusal
from tests.server.processes import NO_WAITING, PATIENCE_SECONDS, Server, free_port, wait_for_line

pytestmark = pytest.mark.slow

SLOW_MACHINE = "--database-wait-ms=60000"


@pytest.fixture
def serve():
    """Starts servers all at once, and returns each with a client for it."""
    with ExitStack() as running:

        def start(database, *options, count=1):
            options = (*NO_WAITING, SLOW_MACHINE, *options)
            servers = [running.enter_context(Server(database, *options)) for _ in range(count)]
            return [
                (
                    server,
                    running.enter_context(
                        httpx.Client(base_url=server.url, timeout=120, trust_env=False)
                    ),
                )
                for server in servers
            ]

        yield start


@pytest.fixture
def redis_url(tmp_path):
    pytest.importorskip("redis", reason="the redis extra is not installed")
    if not shutil.which("redis-server"):
        pytest.skip("Redis is not installed")
    port = free_port()
    command = ["redis-server", "--bind", "127.0.0.1", "--port", str(port), "--save", ""]
    with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE, text=True) as process:
        try:
            wait_for_line(process, "Ready to accept")
            yield f"redis://127.0.0.1:{port}"
        finally:
            process.kill()


def test_processes_start_together_on_an_empty_database_and_act_as_one(serve, database_url):
    clients = [http for _, http in serve(database_url, count=3)]
    ada = Player(clients[0], "Ada")
    game = ada.start()
    result = (f"/ranked/{game.id}/result", {"moves": game.winning_log(9_000)})
    verdicts = in_parallel(lambda http: ok(Caller(http, game.ticket).post(*result)), clients * 4)
    assert all(verdict == verdicts[0] for verdict in verdicts)
    assert ada.me()["games_played"] == 1

    user = ClassicUser(clients[0])
    game_id = user.new_game(30, 30, 200)
    callers = [Caller(http, user.credential) for http in clients]
    in_parallel(lambda n: ok(callers[n % 3].post(f"/game/{game_id}/mark/row/0/col/{n}")), range(30))
    assert {cell["state"] for cell in user.game(game_id)["board"]["cells"][:30]} == {"marked"}


def test_processes_share_rate_limits_and_believe_only_trusted_proxies(serve, sqlite_url, redis_url):
    options = (f"--rate-limit-store={redis_url}", "--address-rate=2/hour")
    [(_, direct)] = serve(sqlite_url, *options, "--trusted-proxies=")
    [(_, proxied)] = serve(sqlite_url, *options, "--trusted-proxies=127.0.0.0/8")

    def status(http, **headers):
        return http.get("/api/leaderboards/xp", headers=headers).status_code

    forwarded = {"X-Forwarded-For": "192.0.2.7"}
    assert [status(direct), status(proxied), status(proxied)] == [200, 200, 429]
    assert [status(direct, **forwarded), status(proxied, **forwarded)] == [429, 200]


def test_results_count_once_when_the_server_is_killed_among_them(serve, database_url):
    [(server, http)] = serve(database_url, "--rate-limits=off")
    ada = Player(http, "Ada")
    games = [ada.start() for _ in range(40)]

    def send(number):
        try:
            verdict = ok(games[number].submit(games[number].winning_log(9_000)))
        except httpx.TransportError:
            return None
        if number == 10:
            server.kill()
        return verdict

    with ThreadPoolExecutor(8) as pool:
        before = list(pool.map(send, range(40)))
    [(_, ada.http)] = serve(database_url)
    after = [ok(game.submit(game.winning_log(9_000))) for game in games]
    assert all(first in (None, second) for first, second in zip(before, after, strict=True))
    assert (ada.me()["games_played"], ada.me()["xp"]) == (40, sum(game.bbbv - 1 for game in games))


def test_a_busy_database_is_a_503_and_the_result_counts_later(start_app, services, clock):
    ada = Player(start_app(database_wait_ms="1000"), "Ada", clock)
    game = ada.start()
    with services.database.transaction() as connection:
        connection.execute(players.update().values(tz="UTC"))
        replies = in_parallel(lambda _: game.submit(game.losing_log()), range(10))
    assert {refusal(reply) for reply in replies} == {(503, "unavailable")}
    assert replies[0].headers["Retry-After"] == "1"
    assert ok(game.submit(game.losing_log()))["outcome"] == "lost"


@pytest.mark.parametrize("database_url", ["postgresql"], indirect=True)
def test_the_server_outlives_its_database(postgres, ada):
    game = ada.start()
    in_parallel(lambda _: ada.me(), range(20))
    postgres.stop()
    try:
        for reply in (game.submit(game.losing_log()), ada.get("/me"), ada.get("/admin/audit")):
            assert refusal(reply) == (503, "unavailable")
    finally:
        postgres.start()
    assert ok(game.submit(game.losing_log()))["outcome"] == "lost"
    assert {me["games_played"] for me in in_parallel(lambda _: ada.me(), range(20))} == {1}


@pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)
def test_a_backup_taken_under_load_restores_whole(serve, database_url, start_app, tmp_path):
    [(_, http)] = serve(database_url, "--rate-limits=off")
    everyone = [Player(http, f"P{number}") for number in range(4)]
    acknowledged, stop, copies = [], threading.Event(), {}

    def keep_playing(player):
        while not stop.is_set():
            acknowledged.append(player.win()["game_id"])

    with ThreadPoolExecutor(4) as pool:
        playing = [pool.submit(keep_playing, player) for player in everyone]
        try:
            for wanted in (10, 20, 30):
                deadline = time.monotonic() + PATIENCE_SECONDS
                while len(acknowledged) < wanted and not any(task.done() for task in playing):
                    assert time.monotonic() < deadline, "the games have stalled"
                    time.sleep(0.01)
                copy = tmp_path / "backups" / f"{wanted}.sqlite3"
                copies[copy] = list(acknowledged)
                assert main(["backup", str(copy), "--database", database_url]) == 0
        finally:
            stop.set()
    for task in playing:
        task.result()
    assert sorted((tmp_path / "backups").iterdir()) == list(copies)

    for copy, game_ids in copies.items():
        with closing(sqlite3.connect(copy)) as connection:
            assert connection.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
            totals = "SELECT count(verdict), sum(json_extract(verdict, '$.xp')) FROM games"
            recorded = connection.execute(totals).fetchone()
        restored = start_app(database=f"sqlite:///{copy}")
        profiles = [ok(Caller(restored, player.credential).get("/me")) for player in everyone]
        assert recorded == tuple(sum(p[name] for p in profiles) for name in ("games_played", "xp"))
        for game_id in game_ids:
            ok(restored.get(f"/api/replays/{game_id}"))

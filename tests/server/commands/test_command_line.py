import json
import signal
import socket
import sqlite3
import subprocess
from contextlib import closing
from http.client import HTTPConnection

import pytest

from server.clock import system_clock
from server.commands.cli import main
from server.settings import Settings, read_settings
from tests.engine.formats.samples import rawvf
from tests.server.clients import ok
from tests.server.processes import (
    COMMAND,
    PATIENCE_SECONDS,
    ROOT,
    Server,
    clean_environment,
    free_port,
)


@pytest.fixture
def database_url(sqlite_url):
    return sqlite_url


@pytest.fixture(autouse=True)
def in_a_home_of_its_own(monkeypatch, tmp_path):
    monkeypatch.setattr("os.environ", clean_environment() | {"HOME": str(tmp_path)})
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))
    monkeypatch.setenv("MINESWEEPER_API_ONLY", "on")
    monkeypatch.setenv("MINESWEEPER_PORT", "0")
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def failure(capsys):
    """Runs a command that must fail, and returns its one line."""

    def run(*arguments):
        capsys.readouterr()
        try:
            status = main(arguments)
        except SystemExit as stop:
            status = stop.code
        output = capsys.readouterr()
        assert status != 0 and output.out == ""
        [line] = output.err.splitlines()
        return line

    return run


def test_an_option_wins_over_a_variable():
    variables = {
        "MINESWEEPER_PORT": "1",
        "MINESWEEPER_HOST": "::",
        "MINESWEEPER_LEAST_3BV": "1,2,3",
    }
    settings = read_settings({"port": "2"}, variables)
    assert (settings.port, settings.host, settings.scoring.least_3bv.expert) == (2, "::", 3)
    assert read_settings({}, {"MINESWEEPER_DATABASE": ""}) == Settings()


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        ("dance", "invalid choice"),
        ("--port 70000", "--port needs a whole number from 0 to 65535"),
        ("--port x serve", "--port needs"),
        ("serve --host 1::2::3", "cannot listen on 1::2::3"),
        ("serve --rate-limits maybe", "on or off"),
        ("serve --floor-rates 1,2", "three numbers"),
        ("serve --allowed-origins *", "origins like"),
        ("serve --trusted-proxies proxy.example", "addresses or networks"),
        ("serve --player-rate lots", "a rate looks like"),
        ("serve --rate-limit-store pigeon://", "rate limit store"),
        ("serve --database nonsense", "a database URL looks like"),
        ("serve --database mysql://localhost/x", "sqlite or postgresql"),
        ("serve --database sqlite://", "needs a file"),
        ("serve --database sqlite:///no/such/folder/x", "cannot open the database"),
        ("admin grant Ada", "there is no database"),
        ("backup copy --database sqlite:///missing", "there is no database"),
        ("backup copy --database postgresql:///x", "pg_dump"),
        ("inspect missing.avf", "cannot read missing.avf"),
        ("export", "DIR"),
    ],
)
def test_a_failure_is_one_line(failure, arguments, complaint):
    assert complaint in failure(*arguments.split())


def test_an_unreachable_database_is_named_without_its_password(failure):
    line = failure("--database", f"postgresql://ada:hunter22@127.0.0.1:{free_port()}/x")
    assert "hunter22" not in line


def test_an_old_sqlite_is_refused_at_the_start(failure, monkeypatch, tmp_path):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    assert "SQLite 3.35 or later is needed" in failure("--database=sqlite:///new")
    assert not (tmp_path / "new").exists()


def test_files_that_are_not_ours_are_left_alone(failure, tmp_path):
    (tmp_path / "notes").write_text("my notes " * 100)
    assert "not a database" in failure("--database=sqlite:///notes")
    assert "cannot read notes" in failure("inspect", "notes")
    assert (tmp_path / "notes").read_text() == "my notes " * 100


def test_a_database_from_a_later_release_is_refused(failure, http, tmp_path, sqlite_url):
    with closing(sqlite3.connect(tmp_path / "server.sqlite3")) as connection, connection:
        connection.execute("UPDATE alembic_version SET version_num = '999'")
    assert "newer release" in failure("--database", sqlite_url)


@pytest.mark.slow
def test_a_port_in_use_is_one_line_from_the_real_command(sqlite_url):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        options = [f"--port={port}", f"--database={sqlite_url}", "--api-only=on"]
        done = subprocess.run(
            [*COMMAND, *options], cwd=ROOT, capture_output=True, text=True, timeout=PATIENCE_SECONDS
        )
    [line] = done.stderr.splitlines()
    assert (done.returncode, done.stdout) == (1, "")
    assert line.startswith(f"minesweeper: cannot listen on 127.0.0.1 port {port}: ")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("stop", "status"), [(signal.SIGINT, 130), (signal.SIGTERM, -15), (signal.SIGKILL, -9)]
)
def test_a_signal_ends_the_server_quietly_and_frees_its_port(stop, status, sqlite_url, tmp_path):
    # A shell makes its background jobs ignore Ctrl+C, and they would pass that on.
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    with (tmp_path / "log").open("w") as log, Server(sqlite_url, log=log) as server:
        signal.signal(signal.SIGINT, previous)
        address = server.url.removeprefix("http://")
        with closing(HTTPConnection(address, timeout=PATIENCE_SECONDS)) as idle:
            idle.request("GET", "/api/health")
            assert idle.getresponse().read() == b'{"status":"ok"}'
            assert server.stop(stop) == status
    assert (tmp_path / "log").read_text() == ""
    socket.create_server((idle.host, idle.port)).close()


def test_granting_and_revoking_take_effect_at_once(failure, join, sqlite_url, monkeypatch):
    ipek = join("İpek")
    assert main(["admin", "grant", "ipek", "--database", sqlite_url]) == 0
    assert ok(ipek.get("/admin/audit"))["entries"][0]["action"] == "grant"
    monkeypatch.setenv("MINESWEEPER_DATABASE", sqlite_url)
    assert main(["admin", "revoke", "IPEK"]) == 0
    assert ipek.get("/admin/audit").status_code == 403
    assert "no player is named 'Bo'" in failure("admin", "grant", "Bo")


def test_recover_prints_a_code_that_signs_a_device_in_and_is_logged(
    failure, http, moderator, ada, sqlite_url, clock, capsys
):
    clock.now = system_clock()
    assert main(["admin", "recover", "ADA", "--database", sqlite_url]) == 0
    [code] = capsys.readouterr().out.splitlines()
    assert ok(http.post("/api/pairing/claim", json={"code": code}), 201)["player"]["id"] == ada.id
    entry = ok(moderator.get("/admin/audit"))["entries"][0]
    assert (entry["action"], entry["player_name"]) == ("recover", "Ada") and code not in str(entry)
    ok(moderator.post(f"/admin/players/{ada.id}/ban"))
    assert "Ada is banned" in failure("admin", "recover", "Ada", "--database", sqlite_url)


def test_a_backup_cannot_replace_the_database(failure, http, sqlite_url):
    assert "the database itself" in failure("backup", "server.sqlite3", "--database", sqlite_url)


def test_inspect_prints_one_json_object(tmp_path, capsys):
    (tmp_path / "board.mbf").write_bytes(bytes([3, 2, 0, 1, 2, 1]))
    assert main(["inspect", "board.mbf"]) == 0
    assert json.loads(capsys.readouterr().out)["mine_coordinates"] == [[2, 1]]


def test_inspect_names_the_option_for_a_name_that_is_not_utf_8(tmp_path, capsys, failure):
    (tmp_path / "game.rawvf").write_bytes(rawvf(player="王琦".encode("gbk")))
    assert main(["inspect", "game.rawvf"]) == 0
    printed = capsys.readouterr()
    assert json.loads(printed.out)["won"] and "--encoding" in printed.err
    assert main(["inspect", "game.rawvf", "--encoding", "gbk"]) == 0
    printed = capsys.readouterr()
    assert (json.loads(printed.out)["player"], printed.err) == ("王琦", "")
    assert "not a text encoding" in failure("inspect", "game.rawvf", "--encoding", "runes")

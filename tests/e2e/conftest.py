import json
from contextlib import ExitStack, closing

import pytest
from playwright.sync_api import expect, sync_playwright

from server.commands.export import export_site
from server.http.site import built_site
from tests.e2e.browsers import launch_options
from tests.e2e.crashes import crashes_reported
from tests.e2e.hosts import FaultyNetwork, GameServer, StaticHost
from tests.e2e.player import DESKTOP, PATIENCE_MS, Player

expect.set_options(timeout=PATIENCE_MS / 2)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call():
    with crashes_reported():
        return (yield)


# Fixtures drive pages too.
pytest_runtest_setup = pytest_runtest_teardown = pytest_runtest_call


# Playwright runs an event loop while it is open, which the other folders' tests must not meet.
@pytest.fixture(scope="package")
def playwright():
    with sync_playwright() as started:
        yield started


@pytest.fixture(scope="package")
def whole_browser(playwright):
    with closing(playwright.chromium.launch(**launch_options(playwright))) as launched:
        yield launched


@pytest.fixture(scope="package")
def light_browser(playwright):
    options = launch_options(playwright, shell_will_do=True)
    with closing(playwright.chromium.launch(**options)) as launched:
        yield launched


@pytest.fixture
def browser(request):
    is_whole = request.node.get_closest_marker("whole_browser")
    return request.getfixturevalue("whole_browser" if is_whole else "light_browser")


@pytest.fixture(scope="package")
def shared_server(tmp_path_factory):
    with GameServer(tmp_path_factory.mktemp("server")) as running:
        yield running


@pytest.fixture
def server(tmp_path, request):
    """For a test that kills it or needs an empty database. Its options come from a mark."""
    mark = request.node.get_closest_marker("server_options")
    with GameServer(tmp_path, "--hold-under-ms=0,0,0", *(mark.args if mark else ())) as running:
        yield running


@pytest.fixture
def network(server):
    with closing(FaultyNetwork(server.port)) as proxy:
        yield proxy


@pytest.fixture
def static_host(tmp_path):
    """The exported site, under a sub-path."""
    folder = tmp_path / "www" / "games" / "mines"
    export_site(built_site(), folder)
    with closing(StaticHost(tmp_path / "www")) as host:
        host.folder, host.site_url = folder, host.url + "games/mines/"
        yield host


@pytest.fixture
def new_player(browser, request):
    """Each has a browser profile of their own, unless given another's with `beside`.

    Without `settings`, they are past the welcome, and so play ordinary Beginner boards.
    """
    players = []
    with ExitStack() as contexts:

        def make(url=None, device=DESKTOP, settings=None, script=None, beside=None, **options):
            if beside:
                players.append(Player(beside.page.context.new_page(), beside.url))
                return players[-1]
            options = {"locale": "en-US", "reduced_motion": "reduce", **device, **options}
            if url is None:
                # The shared server is never offline, and installing the worker takes a second.
                options.setdefault("service_workers", "block")
            context = contexts.enter_context(browser.new_context(**options))
            for name, value in ({"welcomed": True} if settings is None else settings).items():
                key, text = f"minesweeper.setting.{name}", json.dumps(json.dumps(value))
                context.add_init_script(f"try {{ localStorage['{key}'] ??= {text} }} catch {{}}")
            if script:
                context.add_init_script(script)
            address = url or request.getfixturevalue("shared_server").url
            players.append(Player(context.new_page(), address))
            return players[-1]

        yield make
    problems = [problem for player in players for problem in player.problems]
    assert not problems, "\n".join(problems)


@pytest.fixture
def player(new_player):
    return new_player()

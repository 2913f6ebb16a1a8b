"""Ranked play from a static host, with the API on another origin."""

from contextlib import closing

import pytest

from server.commands.export import export_site
from server.http.site import built_site
from tests.e2e.hosts import FaultyNetwork, GameServer
from tests.e2e.test_outbox import account, joined, lost_game_entry, put_in_outbox, wait_for_games

pytestmark = pytest.mark.whole_browser


@pytest.fixture
def server(tmp_path, static_host):
    options = "--hold-under-ms=0,0,0", f"--allowed-origins={static_host.url}"
    with GameServer(tmp_path, *options) as running:
        yield running


@pytest.fixture
def api(server, static_host):
    """The way to the server, which sees the preflights that the browser hides from a test."""
    with closing(FaultyNetwork(server.port)) as network:
        export_site(built_site(), static_host.folder, network.url)
        yield network


def results(api):
    """The path of each request about a result. A preflight would show as one more."""
    return [path for path in api.requests if "/result" in path]


@pytest.mark.parametrize("options", [{}, {"service_workers": "block"}], ids=["worker", "no worker"])
def test_a_result_needs_no_preflight(new_player, static_host, api, server, options):
    player = joined(new_player, static_host.site_url, **options)
    board = player.start_ranked()
    opening = [path for path in api.requests if path.endswith("/open")][-1]
    assert api.requests.count(opening) == 2
    player.reload()
    player.finish(board)
    player.expect_verdict("verified")
    assert results(api) == [opening.replace("/open", "/result")]

    with account(player, server) as client:
        older = lost_game_entry(client, api.url)
    put_in_outbox(player, [older])
    wait_for_games(player.reload(), server, 2)
    assert results(api)[1:] == [f"/api/ranked/{older['id']}/result"]

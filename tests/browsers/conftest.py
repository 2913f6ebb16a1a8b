import pytest

from tests.browsers.drivers import firefox, webkit
from tests.browsers.player import Player
from tests.e2e.hosts import GameServer


@pytest.fixture
def server(tmp_path):
    with GameServer(tmp_path) as running:
        yield running


@pytest.fixture(params=[firefox, webkit])
def player(request, server, tmp_path):
    with request.param(tmp_path) as browser:
        yield Player(browser, server.url)

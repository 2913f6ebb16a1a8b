import re
from contextlib import contextmanager

import pytest

from tests.browsers.drivers import LOG, firefox, webkit
from tests.browsers.player import Player
from tests.e2e.hosts import GameServer

_PROBLEM_IN_LOG = re.compile(r".*(?:Traceback|Content.Security.Policy|JavaScript error: http).*")


@pytest.fixture
def server(tmp_path):
    with GameServer(tmp_path) as running:
        yield running


@pytest.fixture(params=[firefox, webkit])
def start_browser(request):
    return request.param


@pytest.fixture
def new_player(start_browser, request, tmp_path_factory):
    """Each has a browser and a profile of their own, for the length of a `with`."""

    @contextmanager
    def start(url=None):
        folder = tmp_path_factory.mktemp("browser")
        with start_browser(folder) as browser:
            player = Player(browser, url or request.getfixturevalue("server").url, folder)
            yield player
            assert not player.problems()
        assert not _PROBLEM_IN_LOG.findall((folder / LOG).read_text(errors="replace"))

    return start


@pytest.fixture
def player(new_player, server):
    with new_player(server.url) as started:
        yield started

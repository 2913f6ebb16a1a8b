import pytest

from server.moderation.operator import set_moderator
from tests.server.clients import Player


@pytest.fixture
def http(start_app):
    return start_app()


@pytest.fixture
def services(http):
    return http.app.state.services


@pytest.fixture
def join(http, clock):
    return lambda name, **more: Player(http, name, clock, **more)


@pytest.fixture
def ada(join):
    return join("Ada")


@pytest.fixture
def moderator(join, services, clock):
    player = join("Mod")
    set_moderator(services.database, "Mod", True, clock.now)
    return player

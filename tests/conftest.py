import json
from contextlib import ExitStack

import pytest
from fastapi.testclient import TestClient
from hypothesis import HealthCheck, settings

from server.app import create_app
from server.settings import read_settings
from tests.project import ROOT
from tests.server.clients import Clock
from tests.server.processes import postgres_programs, running_postgres

# The same examples on every run, and no deadline for a busy machine to miss.
settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def shared_data():
    """The folder of third-party data. This is the only way to it, as a clone comes without it."""
    folder = ROOT.parent / "shared" / "data"
    if not folder.is_dir():
        pytest.skip("the outside test data is not in ../shared/data")
    return folder


@pytest.fixture
def outside_positions(shared_data):
    return [*map(json.loads, (shared_data / "positions.jsonl").read_text().splitlines())]


@pytest.fixture(scope="session")
def postgres():
    """One cluster for each test process."""
    pytest.importorskip("psycopg", reason="the postgres extra is not installed")
    programs = postgres_programs()
    if programs is None:
        pytest.skip("PostgreSQL is not installed")
    with running_postgres(programs, "-c fsync=off") as cluster:
        yield cluster


@pytest.fixture
def sqlite_url(tmp_path):
    return f"sqlite:///{tmp_path / 'server.sqlite3'}"


@pytest.fixture(params=["sqlite", pytest.param("postgresql", marks=pytest.mark.slow)])
def database_url(request, sqlite_url):
    if request.param == "sqlite":
        return sqlite_url
    return request.getfixturevalue("postgres").new_database()


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def start_app(database_url, clock):
    """Starts an application on this test's database. Settings are given as they are typed."""
    with ExitStack() as running:

        def start(site=None, address="192.0.2.1", **options):
            settings = read_settings({"database": database_url, **options}, {})
            app = create_app(settings, site, clock)
            return running.enter_context(TestClient(app, client=(address, 1)))

        yield start

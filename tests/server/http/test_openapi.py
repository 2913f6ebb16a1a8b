import gzip

import httpx
import pytest
import schemathesis
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi import checks

from server.commands.cli import main
from tests.server.clients import Player, bearer, ok
from tests.server.processes import NO_WAITING, Server

CHECKS = [
    not_a_server_error,
    checks.status_code_conformance,
    checks.content_type_conformance,
    checks.response_schema_conformance,
]
# Each of these ends the caller's key.
SIGNING_OUT = ("POST /api/me/key", "DELETE /api/me")


@schemathesis.serializer("application/gzip")
def gzipped(_, value):
    return gzip.compress(getattr(value, "data", repr(value).encode()))


@settings(max_examples=6, suppress_health_check=list(HealthCheck))
@given(data=st.data())
def exercise(operation, player, real_values, data):
    """Send generated requests, valid and not, some about games and players that exist."""
    case = data.draw(st.one_of([operation.as_strategy(mode) for mode in GenerationMode]))
    for name, generated in (case.path_parameters or {}).items():
        case.path_parameters[name] = data.draw(
            st.sampled_from([*real_values.get(name, []), generated])
        )
    url = str(player.http.base_url)
    case.call_and_validate(base_url=url, headers=bearer(player.credential), checks=CHECKS)


@pytest.mark.slow
def test_the_server_keeps_to_its_description(database_url):
    with (
        Server(database_url, "--rate-limits=off", *NO_WAITING) as server,
        httpx.Client(base_url=server.url, timeout=120, trust_env=False) as http,
    ):
        moderator, ada = Player(http, "Mod"), Player(http, "Ada")
        assert main(["admin", "grant", "Mod", "--database", database_url]) == 0
        game_ids = [ada.win()["game_id"], moderator.start().id, moderator.deal()["id"]]
        ranked = {"player_id": [ada.id], "game_id": game_ids}
        classic_id = ok(moderator.post("/game/reset/9/9/10"), 201)["game"]["id"]
        classic = {"game_id": [classic_id], "row": [0, 8], "col": [4], "rows": [5], "columns": [5]}

        schema = schemathesis.openapi.from_dict(ok(http.get("/api/openapi.json")))
        operations = {found.ok().label: found.ok() for found in schema.get_all_operations()}
        assert {"POST /api/ranked", "POST /api/user/login", *SIGNING_OUT} <= operations.keys()
        for label, operation in operations.items():
            player = Player(http, label) if label in SIGNING_OUT else moderator
            exercise(operation, player, classic if "/game/" in label else ranked)

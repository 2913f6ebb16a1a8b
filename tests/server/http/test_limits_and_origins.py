import json

import pytest

from server.http.rate_limits import counted_address
from tests.server.clients import ClassicUser, Player, bearer, ok, refusal
from tests.server.processes import free_port

HOME = "https://mines.example"


@pytest.fixture
def database_url(sqlite_url):
    """Nothing here depends on the kind of database."""
    return sqlite_url


def test_a_large_body_is_refused_whether_or_not_it_declares_its_size(start_app):
    http = start_app(max_body_bytes="100")
    for content in (b" " * 101, iter([b" " * 60] * 2)):
        assert refusal(http.post("/api/players", content=content)) == (413, "too_large")
    ok(http.post("/api/players", content=b'{"name": "Ada"}'.ljust(100)), 201)


def test_the_longest_log_fits_in_a_body(ada, clock):
    game = ada.start()
    clock.now += 10_000
    log = game.winning_log(10_000)
    wasted = [log[-1] | {"kind": "question"}] * (10_000 - len(log))
    assert ok(game.submit(log + wasted))["timed"]


def test_every_mistake_is_answered_in_the_json_form(http, ada):
    headers = bearer(ada.credential) | {"Content-Type": "application/json"}
    for path in ("/api/players", "/api/ranked"):
        for content in (
            b"",
            b"{",
            b"\xff\xfe\xfd",
            b"[" * 30_000,
            b"null",
            b'{"name": "\\ud800"}',
        ):
            assert refusal(http.post(path, content=content, headers=headers))[0] in (400, 422)
    assert refusal(http.get("/api/nothing")) == (404, "not_found")
    assert http.put("/api/me").headers["Allow"] == "DELETE, GET, PATCH"
    assert refusal(http.get("/api/replays/a%00b")) == (404, "not_found")
    assert refusal(http.get("/api/ranked")) == (405, "method_not_allowed")


@pytest.mark.parametrize("content_type", ["text/plain", "application/x-www-form-urlencoded"])
def test_only_a_result_takes_json_under_any_content_type(http, ada, content_type):
    def post(path, content):
        headers = bearer(ada.credential) | {"Content-Type": content_type}
        return http.post(f"/api/ranked{path}", content=content, headers=headers)

    assert refusal(post("", '{"level": "beginner"}')) == (422, "invalid_request")
    game = ada.start()
    assert refusal(post(f"/{game.id}/result", "moves=1")) == (422, "invalid_log")
    result = json.dumps({"moves": game.losing_log()})
    assert ok(post(f"/{game.id}/result", result))["outcome"] == "lost"


def test_a_refusal_never_echoes_a_password(http):
    for path in ("/api/keys", "/api/user/login", "/api/user/register"):
        reply = http.post(path, json={"email": 1, "password": "hunter22"})
        assert reply.is_client_error and "hunter22" not in reply.text


def test_the_site_is_served_beside_the_api(start_app, tmp_path):
    (tmp_path / "index.html").write_text("<p>mines")
    http = start_app(site=tmp_path)
    assert http.get("/").text == "<p>mines"
    assert refusal(http.post("/api/nothing")) == (404, "not_found")
    assert refusal(http.get("/api/ranked")) == (405, "method_not_allowed")


def test_one_busy_player_does_not_use_up_the_household(start_app):
    http = start_app(player_rate="12/hour", allowed_origins=HOME)
    ada, bo = Player(http, "Ada"), Player(http, "Bo")
    game = ada.start()
    replies = [
        http.get("/api/me", headers=bearer(ada.credential) | {"Origin": HOME}) for _ in range(11)
    ]
    assert refusal(replies[-1]) == (429, "rate_limited")
    assert 1 <= int(replies[-1].headers["Retry-After"]) <= 3600
    assert replies[-1].headers["Access-Control-Expose-Headers"] == "Retry-After"
    ok(bo.get("/me"))
    ok(game.submit(game.losing_log()))


@pytest.mark.slow
def test_a_classroom_can_join_but_not_a_flood(http):
    statuses = [http.post("/api/players", json={"name": f"P{n}"}).status_code for n in range(121)]
    assert statuses == [201] * 120 + [429]


@pytest.mark.slow
def test_guessing_one_password_is_slowed(start_app):
    http = start_app(password_rate="2/hour")

    def attempt(email):
        return http.post("/api/user/login", json={"email": email, "password": "guess"}).status_code

    assert [attempt(email) for email in ("a@b.c", "A@b.c", " a@b.c", "z@b.c")] == [
        400,
        400,
        429,
        400,
    ]


def test_classic_moves_have_an_allowance_of_their_own(start_app):
    user = ClassicUser(start_app(address_rate="1/hour", player_rate="1/hour", click_rate="9/hour"))
    game_id = user.new_game()
    assert [user.move(game_id, "click", 0, 0).status_code for _ in range(10)] == [200] * 9 + [429]


def test_limits_can_be_switched_off(start_app):
    http = start_app(rate_limits="off", address_rate="1/hour")
    assert [http.get("/api/leaderboards/xp").status_code for _ in range(2)] == [200, 200]


def test_counting_goes_on_when_the_shared_store_is_down(start_app):
    pytest.importorskip("redis", reason="the redis extra is not installed")
    http = start_app(rate_limit_store=f"redis://127.0.0.1:{free_port()}", address_rate="1/hour")
    assert [http.get("/api/leaderboards/xp").status_code for _ in range(2)] == [200, 429]


def test_an_ipv6_network_is_one_address():
    assert (
        counted_address("2001:db8::1")
        == counted_address("2001:db8::2")
        != counted_address("2001:db8:0:1::1")
    )
    assert counted_address("::ffff:192.0.2.1") == "192.0.2.1"


@pytest.mark.parametrize(
    ("origin", "path", "allowed"),
    [
        (HOME, "/api/me", HOME),
        (HOME + ".evil.example", "/api/me", None),
        ("https://any.example", "/api/game/history", "*"),
        ("https://any.example", "/api/user/login", "*"),
    ],
)
def test_ranked_origins_are_listed_and_classic_ones_open(start_app, origin, path, allowed):
    http = start_app(allowed_origins=f"https://other.example, {HOME}/")
    asking = {
        "Access-Control-Request-Method": "PATCH",
        "Access-Control-Request-Headers": "authorization",
    }
    for reply in (
        http.options(path, headers={"Origin": origin} | asking),
        http.get(path, headers={"Origin": origin}),
    ):
        assert reply.headers.get("Access-Control-Allow-Origin") == allowed

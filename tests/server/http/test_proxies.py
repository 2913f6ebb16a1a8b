import socket

import httpx
import pytest

from tests.server.processes import Server

PAGE = '<meta property="og:image" content="preview.png">'


@pytest.fixture
def database_url(sqlite_url):
    """Nothing here depends on the kind of database."""
    return sqlite_url


def statuses(http, *forwarded_for):
    return [
        http.get("/api/leaderboards/xp", headers={"X-Forwarded-For": hops}).status_code
        for hops in forwarded_for
    ]


@pytest.mark.parametrize(
    ("peer", "options", "trusted"),
    [
        ("127.0.0.1", {}, True),
        ("::1", {}, True),
        ("::ffff:127.0.0.1", {}, True),
        ("10.0.0.1", {}, False),
        ("::ffff:10.0.0.1", {}, False),
        ("::ffff:10.0.0.1", {"trusted_proxies": "10.0.0.0/8"}, True),
        ("::ffff:10.0.0.1", {"trusted_proxies": "::ffff:10.0.0.1"}, True),
        ("127.0.0.1", {"trusted_proxies": "10.0.0.0/8"}, False),
        ("127.0.0.1", {"trusted_proxies": ""}, False),
    ],
)
def test_only_a_trusted_peer_gives_the_client_and_the_scheme(
    start_app, tmp_path, caplog, peer, options, trusted
):
    (tmp_path / "index.html").write_text(PAGE)
    http = start_app(tmp_path, peer, address_rate="1/hour", **options)
    assert "http://testserver/preview.png" in http.get("/").text and not caplog.messages

    assert statuses(http, "192.0.2.7", "192.0.2.8") == [200, 200 if trusted else 429]
    page = http.get("/", headers={"X-Forwarded-Proto": "https"}).text
    assert f"{'https' if trusted else 'http'}://testserver/preview.png" in page
    warnings = [peer in text and "--trusted-proxies" in text for text in caplog.messages]
    assert warnings == ([] if trusted else [True])


@pytest.mark.parametrize(
    "forms",
    [
        ("192.0.2.7", "198.51.100.1, 192.0.2.7", "192.0.2.7,127.0.0.1", "127.0.0.1, 192.0.2.7"),
        ("192.0.2.7", "192.0.2.7:4711", "::ffff:192.0.2.7", "192.0.2.7, ::ffff:127.0.0.1"),
        ("2001:db8::1", "[2001:db8::2]", "[2001:DB8::3]:4711", "nonsense, 2001:db8::4, [::1]:80"),
    ],
)
def test_the_client_is_the_last_address_that_is_no_proxy(start_app, forms):
    http = start_app(address="127.0.0.1", address_rate="1/hour")
    assert statuses(http, *forms, "192.0.2.8") == [200, 429, 429, 429, 200]


def test_a_client_cannot_hide_behind_a_header_of_its_own(start_app):
    http = start_app(address="127.0.0.1", address_rate="1/hour")
    headers = [("X-Forwarded-For", "198.51.100.1"), ("X-Forwarded-For", "192.0.2.7")]
    assert http.get("/api/leaderboards/xp", headers=headers).status_code == 200
    assert statuses(http, "192.0.2.7") == [429]


@pytest.mark.slow
@pytest.mark.skipif(not socket.has_dualstack_ipv6(), reason="needs IPv6")
def test_a_dual_stack_listener_trusts_its_own_machine(database_url):
    with Server(database_url, "--host=::ffff:127.0.0.1", "--address-rate=1/hour") as server:
        url = f"http://127.0.0.1:{server.url.rpartition(':')[2]}"
        with httpx.Client(base_url=url, trust_env=False) as http:
            assert statuses(http, "192.0.2.7", "192.0.2.8", "192.0.2.7") == [200, 200, 429]

import hashlib

import pytest
from sqlalchemy import func, select

from server.accounts.names import clean_name, folded
from server.errors import ApiError
from server.storage.tables import metadata, player_keys
from tests.server.clients import Caller, ClassicUser, in_parallel, ok, refusal

LOGIN = {"email": "ada@example.org", "password": "correct horse"}


@pytest.mark.parametrize(
    "names",
    [
        ["IŞIK", "ışık", "Işık", "işik"],
        ["İPEK", "ipek", "I\u0307pek", "Ipek"],
        ["Zoë", "ZOE\u0308"],
        ["Straße", "STRASSE"],
        ["Ada L", " ada   l ", "Ａｄａ Ｌ", "A\u200dda L\ufe0f"],
    ],
)
def test_these_are_one_name(names):
    assert len({folded(clean_name(name)) for name in names}) == 1


WALES = "\U0001f3f4\U000e0067\U000e0062\U000e0077\U000e006c\U000e0073\U000e007f"


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("山田\u3000太郎", "山田 太郎"),
        ("Ada\u00a0 L\u202f", "Ada L"),
        ("\u202aAda\u202c\u200e", "Ada"),
        ("\u2067علي\u2069\u200f", "علي"),
        ("\ufeffAda \u200b L", "Ada L"),
        ("Ada \U0001fa77", "Ada \U0001fa77"),
        (WALES * 5, WALES * 5),
    ],
)
def test_a_name_is_taken_as_it_looks(typed, name):
    assert clean_name(typed) == name
    assert folded(typed) == folded(name)


def test_other_letters_keep_names_apart():
    assert len({folded(name) for name in ["sen", "şen", "Ozgur", "Özgür", "李", "🙂"]}) == 6


@pytest.mark.parametrize(
    "name",
    [
        *("", "  ", "x" * 33, "a\nb", "a\0", "a\u202eb", "\u3164", "\ud800", "me@example.org"),
        *("\u3000\u200f", "a\ue000", "a\U000e0067\U000e0062\U000e0065\U000e007f", "a\U0001ffff"),
    ],
)
def test_these_are_not_names(name):
    with pytest.raises(ApiError, match="visible characters"):
        clean_name(name)


def test_joining_stores_only_the_hash_of_the_key(join, services):
    name = "<b>O'Neil</b>; --"
    player = join(name)
    assert player.me() == {
        "id": player.id,
        "name": name,
        "tz": "UTC",
        "email": None,
        "moderator": False,
        "sync": True,
        "xp": 0,
        "level": 1,
        "level_xp": 0,
        "next_level_xp": 100,
        "streak": 0,
        "games_played": 0,
        "games_won": 0,
    }
    with services.database.read() as connection:
        stored = connection.scalars(select(player_keys.c.key_hash)).all()
    assert stored == [hashlib.sha256(player.credential.encode()).digest()]


def test_joining_again_with_one_s_own_key_gives_the_same_account(http):
    body = {"name": "Ada", "key": "a" * 64}
    replies = in_parallel(lambda _: ok(http.post("/api/players", json=body), 201), range(4))
    assert all(reply == replies[0] for reply in replies) and replies[0]["key"] == body["key"]
    for changed, code in (({"key": "b" * 64}, "name_taken"), ({"name": "Bo"}, "key_taken")):
        assert refusal(http.post("/api/players", json=body | changed)) == (409, code)
    ok(http.post("/api/players", json={"name": "Bo"}), 201)


def test_anyone_can_ask_whether_an_account_still_exists(http, ada):
    assert ok(http.get(f"/api/players/{ada.id}/exists")) == {"exists": True}
    ada.send("DELETE", "/me")
    assert ok(http.get(f"/api/players/{ada.id}/exists")) == {"exists": False}


def test_a_name_goes_to_one_player_even_in_a_race(http):
    names = ["IŞIK", "ışık", "Işık"] * 3
    replies = in_parallel(lambda name: http.post("/api/players", json={"name": name}), names)
    refused = [refusal(reply) for reply in replies if reply.status_code != 201]
    assert refused == [(409, "name_taken")] * 8


def test_the_key_is_read_from_the_header_alone(http, ada):
    key = ada.credential
    assert refusal(http.get("/api/me", params={"key": key})) == (401, "unauthorized")
    for header in (
        key,
        f"Basic {key}",
        "Bearer ",
        f"Bearer {key}0",
        "Bearer a.b.c",
        b"Bearer \xff",
    ):
        assert refusal(http.get("/api/me", headers={"Authorization": header}))[0] == 401


def test_renaming_and_moving(ada, join):
    join("Bo")
    ada.win()
    changed = ok(ada.send("PATCH", "/me", {"name": "ADA", "tz": "Asia/Tokyo"}))
    assert (changed["id"], changed["name"], changed["tz"]) == (ada.id, "ADA", "Asia/Tokyo")
    assert refusal(ada.send("PATCH", "/me", {"name": "bo"})) == (409, "name_taken")
    assert refusal(ada.send("PATCH", "/me", {"name": " "})) == (422, "invalid_name")
    for tz in ("Mars/Olympus", "../../etc/passwd", "Europe", ""):
        assert refusal(ada.send("PATCH", "/me", {"name": "Eve", "tz": tz})) == (422, "invalid_tz")
    assert ok(ada.get("/leaderboards/xp"))["entries"][0]["name"] == "ADA"


def test_signing_in_elsewhere_adds_a_key_and_rotating_revokes_the_rest(http, ada):
    assert ok(ada.send("PUT", "/me/login", LOGIN))["email"] == LOGIN["email"]
    account = ok(http.post("/api/keys", json=LOGIN | {"email": " ADA@example.org "}), 201)
    phone = Caller(http, account["key"])
    classic = Caller(http, ok(http.post("/api/user/login", json=LOGIN))["token"])
    assert {ok(caller.get("/me"))["id"] for caller in (ada, phone, classic)} == {ada.id}

    rotated = Caller(http, ok(phone.post("/me/key"))["key"])
    statuses = [caller.get("/me").status_code for caller in (ada, phone, classic, rotated)]
    assert statuses == [401, 401, 401, 200]


def test_a_client_may_choose_the_new_key_so_a_lost_reply_loses_nothing(http, ada, join):
    assert refusal(ada.post("/me/key", {"key": "short"})) == (422, "invalid_request")
    assert refusal(ada.post("/me/key", {"key": join("Bo").credential})) == (409, "key_taken")
    ok(ada.post("/me/key", {"key": "5e" * 32}))
    assert ok(Caller(http, "5e" * 32).get("/me"))["id"] == ada.id


@pytest.mark.slow
def test_bad_logins_are_refused(http, ada):
    bo = ClassicUser(http, "bo@example.org")
    for change, expected in [
        ({"email": "ada"}, (422, "invalid_email")),
        ({"password": "short"}, (422, "invalid_password")),
        ({"email": "BO@example.org"}, (409, "email_taken")),
    ]:
        assert refusal(ada.send("PUT", "/me/login", LOGIN | change)) == expected
    unknown = http.post("/api/keys", json=LOGIN)
    wrong = http.post("/api/keys", json=bo.login | {"password": "wrong"})
    assert refusal(unknown) == (401, "wrong_login")
    assert unknown.text == wrong.text


@pytest.mark.slow
def test_a_new_password_ends_the_old_one_and_its_tokens(http):
    user = ClassicUser(http)
    ok(user.send("PUT", "/me/login", LOGIN | {"password": "battery staple"}))
    assert user.get("/me").status_code == 401
    assert http.post("/api/keys", json=LOGIN).status_code == 401


def test_deleting_an_account_leaves_nothing_of_it(ada, join, services):
    ada.win()
    ok(ada.post("/game/reset/9/9/10"), 201)
    assert ada.send("DELETE", "/me").status_code == 204
    assert ada.get("/me").status_code == 401
    with services.database.read() as connection:
        used = {
            name
            for name, table in metadata.tables.items()
            if connection.scalar(select(func.count()).select_from(table))
        }
    assert used == {"signing_secret", "score_bands"}
    assert join("Ada").win(20_000)["rank"] == 1

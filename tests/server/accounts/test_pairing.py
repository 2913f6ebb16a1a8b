import re

import pytest
import zxingcpp
from PIL import Image, ImageOps

from tests.server.clients import MINUTE, Caller, Player, in_parallel, ok, refusal

WRONG = (404, "wrong_code")


def new_code(player):
    return ok(player.post("/me/pairing"), 201)["code"]


def claim(http, code, **more):
    return http.post("/api/pairing/claim", json={"code": code, **more})


def state(player):
    return ok(player.get("/me/pairing"))["state"]


def test_a_code_names_its_account_and_gives_one_device_a_key_of_its_own(http, ada):
    code = new_code(ada)
    assert re.fullmatch("[0-9A-Z]{4}-[0-9A-Z]{4}", code)
    assert ok(http.post("/api/pairing/check", json={"code": code})) == {"id": ada.id, "name": "Ada"}
    assert state(ada) == "waiting"

    key = ok(claim(http, code), 201)["key"]
    assert key != ada.credential and ok(Caller(http, key).get("/me")) == ada.me()
    assert state(ada) == "used"
    assert refusal(claim(http, code)) == WRONG
    assert refusal(http.post("/api/pairing/check", json={"code": code})) == WRONG


def test_a_code_can_be_typed_as_people_type(http, ada):
    code = next(code for code in iter(lambda: new_code(ada), None) if "1" in code)
    typed = " " + code.lower().replace("-", " ").replace("1", "ı").replace("0", "o") + "\n"
    ok(claim(http, typed), 201)


def test_of_devices_that_race_one_gets_in_and_it_may_ask_again(http, ada, clock):
    code, keys = new_code(ada), [digit * 64 for digit in "123456"]
    replies = in_parallel(lambda key: claim(http, code, key=key), keys)
    [winner] = [reply.json() for reply in replies if reply.status_code == 201]
    clock.now += 10 * MINUTE
    assert ok(claim(http, code, key=winner["key"]), 201) == winner


@pytest.mark.parametrize("ending", ["time", "a newer code", "a new key", "deletion"])
def test_a_code_ends(http, ada, clock, ending):
    code = new_code(ada)
    if ending == "time":
        clock.now += 5 * MINUTE
        assert state(ada) == "expired"
    elif ending == "a newer code":
        new_code(ada)
    elif ending == "a new key":
        ada.post("/me/key")
    else:
        ada.send("DELETE", "/me")
    assert refusal(claim(http, code)) == WRONG


def test_a_code_does_not_let_a_banned_player_in(http, ada, moderator):
    code = new_code(ada)
    ok(moderator.post(f"/admin/players/{ada.id}/ban"))
    assert refusal(claim(http, code)) == (403, "banned")


def test_guesses_are_limited_on_both_routes_together(start_app):
    http = start_app(pairing_rate="4/hour")
    code = new_code(Player(http, "Ada"))
    for route in ("check", "claim") * 2:
        assert refusal(http.post(f"/api/pairing/{route}", json={"code": "AAAA-AAAA"})) == WRONG
    assert refusal(claim(http, code)) == (429, "rate_limited")


def test_the_qr_code_scans_as_the_site_and_the_code(ada):
    offer = ok(ada.post("/me/pairing", {"site": "https://example.org/mines/"}), 201)
    side = len(offer["qr"])
    shades = bytes(0 if square == "1" else 255 for square in "".join(offer["qr"]))
    picture = ImageOps.expand(Image.frombytes("L", (side, side), shades), 4, 255)
    scanned = zxingcpp.read_barcode(ImageOps.scale(picture, 4, Image.Resampling.NEAREST))
    assert scanned.text == f"https://example.org/mines/#pair={offer['code']}"
    assert ada.post("/me/pairing", {"site": "javascript:alert(1)"}).status_code == 422

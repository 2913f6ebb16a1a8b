import gzip
import json
import random

import pytest
from sqlalchemy import func, select

from server.storage.tables import synced_records
from tests.server.clients import Caller, Player, bearer, in_parallel, ok, refusal


def game(number, size=10):
    noise = random.Random(number).randbytes(size // 2).hex()
    return {f"game/expert/{number}": "{}", f"log/{number}": noise}


def upload(player, body, known=""):
    headers = bearer(player.credential)
    return player.http.post(f"/api/sync/records?known={known}", content=body, headers=headers)


def add(player, records, known=""):
    return upload(player, gzip.compress("\n".join(map(json.dumps, records)).encode()), known)


def everything(player):
    records = []
    while page := ok(player.get("/sync/records", after=len(records)))["records"]:
        records += page
    return records


def rows(services):
    with services.database.read() as connection:
        return connection.scalar(select(func.count()).select_from(synced_records))


def test_a_record_is_stored_once_and_comes_back_in_order_to_its_owner_alone(http, ada, join):
    odd = {"drill/x": 'a later kind, with "quotes", ş and \0'}
    assert ok(add(ada, [game(2), game(1), game(2)]))["added"] == 2
    assert ok(add(ada, [game(1), odd]))["added"] == 1
    assert everything(ada) == [game(2), game(1), odd]
    assert ok(ada.get("/sync/names", after=1))["names"] == ["game/expert/1", "drill/x"]
    assert everything(join("Bo")) == []
    assert http.get("/api/sync/records").status_code == 401


def test_an_erasure_removes_a_game_for_good_and_no_other(ada, join, services):
    other_ending, bo = {"game/expert/1.b": "{}"}, join("Bo")
    kept = [game(10), {"deleted/10/a": ""}, {"begun/board/1": ""}]
    for player in (ada, bo):
        ok(add(player, [game(1), kept[0], other_ending, {"deleted/1/a": ""}, *kept[1:]]))
    erasures = [{"erased/1": "expert"}, {"erased/2": "expert"}]
    assert ok(add(ada, [game(2), *erasures]))["added"] == 2
    assert ok(add(ada, [game(1), {"game/expert/1.c": "{}"}, {"deleted/1/b": ""}]))["added"] == 0
    page = ok(ada.get("/sync/records"))
    assert (page["records"], page["positions"]) == (kept + erasures, [2, 5, 6, 7, 8])
    assert ok(ada.get("/sync/names", after=5))["positions"] == [6, 7, 8]
    assert rows(services) == 5 + 6
    # A client that counts records rather than reading positions misses none, and comes to an end.
    assert {json.dumps(record) for record in everything(ada)} == {*map(json.dumps, kept + erasures)}


def test_an_erasure_frees_the_quota(start_app):
    ada = Player(start_app(sync_quota_bytes="10000"), "Ada")
    ok(add(ada, [game(1, 12_000)]))
    assert refusal(add(ada, [game(2, 12_000)]))[1] == "sync_full"
    ok(add(ada, [{"erased/1": "expert"}]))
    assert ok(add(ada, [game(2, 12_000)]))["added"] == 1


def test_pages_are_bounded_by_count_and_by_size_and_are_compressed(ada):
    records = [game(0, 300_000), *(game(number, 100_000) for number in range(1, 6))]
    ok(add(ada, records))
    pages = [ada.get("/sync/records", after=after) for after in (0, 1)]
    assert [ok(page)["records"] for page in pages] == [records[:1], records[1:3]]
    assert pages[0].num_bytes_downloaded < 0.7 * len(pages[0].content)
    assert ok(ada.get("/sync/records", after=1, limit=1))["records"] == records[1:2]
    plain = bearer(ada.credential) | {"Accept-Encoding": "identity"}
    assert "content-encoding" not in ada.http.get("/api/sync/records", headers=plain).headers


def test_uploads_at_once_through_two_processes_leave_no_gap_and_no_repeat(start_app, ada):
    apps = [start_app(), start_app()]

    def send(number):
        sender = Caller(apps[number % 2], ada.credential)
        return ok(add(sender, [game(number), game(number + 1)]))["added"]

    assert sum(in_parallel(send, range(12))) == 13
    assert sorted(map(json.dumps, everything(ada))) == sorted(
        json.dumps(game(n)) for n in range(13)
    )


def test_synced_records_change_no_rank_and_no_profile(ada):
    ada.win()
    before = ada.me(), ok(ada.get("/leaderboards/time", level="beginner"))
    ok(add(ada, [{"game/beginner/1": '{"outcome":"won","time_ms":1}'}]))
    assert (ada.me(), ok(ada.get("/leaderboards/time", level="beginner"))) == before


@pytest.mark.parametrize(
    "line",
    [
        *(b"", b"[]", b"{}", b'{"game/1":1}', b'{"game/1":{"a":"b"}}', b'{"game/1":"\\x"}'),
        *(b'{"nofolder":""}', b'{"game/\\u0000":""}', b'{"game/1":"\xff"}', b'{"game/1":""},{}'),
        b'{"game/%b":""}' % (b"x" * 201),
        json.dumps({f"game/{number}": "" for number in range(9)}).encode(),
        b"[" * 100_000,
    ],
    ids=lambda line: repr(line[:30]),
)
def test_a_malformed_record_spoils_its_whole_upload(ada, line):
    body = gzip.compress(b'{"game/a":""}\n%b\n{"game/b":""}' % line)
    assert refusal(upload(ada, body)) == (422, "invalid_record")
    assert everything(ada) == []


def test_an_upload_is_one_whole_gzip_stream_of_a_bounded_size(ada):
    whole = gzip.compress(b'{"game/a":""}')
    for body in (b"", b'{"game/a":""}', whole[:-3], whole + whole):
        assert refusal(upload(ada, body)) == (422, "invalid_record")
    assert refusal(add(ada, [{"game/a": "0" * 1_000_000}])) == (413, "too_large")
    assert refusal(add(ada, map(game, range(201)))) == (413, "too_large")


def test_at_the_quota_nothing_more_is_stored_but_all_can_be_read_and_repeated(start_app):
    ada = Player(start_app(sync_quota_bytes="2000"), "Ada")
    ok(add(ada, [game(1, 2000)]))
    assert refusal(add(ada, [game(2), game(3, 2000)])) == (409, "sync_full")
    assert ok(add(ada, [game(1, 2000)]))["added"] == 0 and everything(ada) == [game(1, 2000)]
    for on in (False, True):
        ok(ada.send("PUT", "/me/sync", {"on": on}))
    ok(add(ada, [game(3, 2000)]))


def test_deletions_alone_may_go_past_the_quota_and_only_so_far(start_app):
    ada = Player(start_app(sync_quota_bytes="2000"), "Ada")
    assert not ok(ada.get("/sync/records"))["full"]
    deletions = [{f"deleted/{number}": "1"} for number in range(30)]
    ok(add(ada, deletions[:14]))
    assert ok(ada.get("/sync/records"))["full"]
    assert refusal(add(ada, [deletions[14], game(1)])) == (409, "sync_full")
    assert refusal(add(ada, deletions)) == (409, "sync_full")


def test_the_switch_erases_the_copy_and_a_device_that_knew_it_is_told(ada, join, services):
    ok(add(join("Bo"), [game(1)]))
    for start in range(0, 600, 200):
        known = ok(add(ada, map(game, range(start, start + 200))))["known"]
    assert ok(ada.send("PUT", "/me/sync", {"on": True}))["sync"] and rows(services) == 601

    assert not ok(ada.send("PUT", "/me/sync", {"on": False}))["sync"] and rows(services) == 1
    for reply in (add(ada, [game(1)]), ada.get("/sync/records"), ada.get("/sync/names")):
        assert refusal(reply) == (409, "sync_off")

    ok(ada.send("PUT", "/me/sync", {"on": True}))
    for start in range(0, 600, 200):
        ok(add(ada, map(game, range(start, start + 200))))
    for reply in (add(ada, [game(1)], known), ada.get("/sync/records", known=known)):
        assert refusal(reply) == (409, "sync_reset")


def test_deleting_the_account_erases_the_copy(ada, services):
    ok(add(ada, [game(1)]))
    assert ada.send("DELETE", "/me").status_code == 204 and rows(services) == 0

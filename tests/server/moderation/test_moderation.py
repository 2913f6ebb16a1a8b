from tests.server.clients import DAY, Caller, Player, ok, refusal
from tests.server.ranked.test_leaderboards import times


def audit(moderator):
    entries = ok(moderator.get("/admin/audit"))["entries"]
    return [(e["moderator_name"], e["action"], e["player_name"], e["detail"]) for e in entries]


def test_every_admin_route_is_refused_to_others(http, ada):
    names = {"player_id": ada.id, "game_id": ada.win()["game_id"], "decision": "remove"}
    paths = ok(http.get("/api/openapi.json"))["paths"]
    calls = [
        (method, path.format(**names).removeprefix("/api"), {"name": "Eve"})
        for path in paths
        for method in paths[path]
        if path.startswith("/api/admin/")
    ]
    assert len(calls) == 7
    for call in calls:
        assert refusal(ada.send(*call)) == (403, "forbidden")
        assert refusal(Caller(http, "nobody").send(*call)) == (401, "unauthorized")


def test_finding_players(moderator, join):
    def found(**query):
        listing = ok(moderator.get("/admin/players", **query))
        return [entry["name"] for entry in listing["entries"]], listing["more"]

    light, percent = join("IŞIK"), join("100%")
    join("Ay ışık")
    ok(moderator.post(f"/admin/players/{percent.id}/ban"))
    assert moderator.me()["moderator"]
    assert found(q="ışık") == (["IŞIK", "Ay ışık"], False)
    assert found(q="ışık", limit=1) == (["IŞIK"], True)
    assert found(q=light.id) == (["IŞIK"], False)
    assert found(q="%") == found(banned=True) == (["100%"], False)


def test_a_ban_shuts_out_and_hides_until_it_is_lifted(moderator, ada, join, http):
    login = {"email": "ada@example.org", "password": "correct horse"}
    ok(ada.send("PUT", "/me/login", login))
    replay, in_play, bo = f"/replays/{ada.win(7_000)['game_id']}", ada.start(), join("Bo")
    bo.win(9_000)
    boards = ("/leaderboards/xp", "/leaderboards/time")
    before = [ok(bo.get(path, level="beginner", period="today")) for path in boards]

    for _ in range(2):
        assert ok(moderator.post(f"/admin/players/{ada.id}/ban", {"reason": "a bot"}))["banned"]
    for reply in (
        ada.get("/me"),
        ada.post("/ranked", {"level": "expert"}),
        in_play.submit(in_play.losing_log()),
        http.post("/api/keys", json=login),
    ):
        assert refusal(reply) == (403, "banned")
    assert ada.get("/game/history").status_code == 403
    assert http.post("/api/user/login", json=login).status_code == 400
    for path in boards:
        board = ok(bo.get(path, level="beginner"))
        assert (board["entries"], board["me"]["rank"]) == ([board["me"]], 1)
    assert (bo.get(replay).status_code, moderator.get(replay).status_code) == (404, 200)
    scores = ok(moderator.get("/admin/scores"))["entries"]
    assert {score["name"]: score["banned"] for score in scores} == {"Ada": True, "Bo": False}

    ok(moderator.post(f"/admin/players/{ada.id}/unban"))
    assert [ok(bo.get(path, level="beginner", period="today")) for path in boards] == before
    assert audit(moderator) == [
        ("Mod", "unban", "Ada", None),
        ("Mod", "ban", "Ada", "a bot"),
        (None, "grant", "Mod", None),
    ]
    assert refusal(moderator.post(f"/admin/players/{moderator.id}/ban")) == (409, "is_moderator")
    assert refusal(moderator.post("/admin/players/nobody/ban")) == (404, "not_found")


def test_renaming_a_player(moderator, ada):
    path = f"/admin/players/{ada.id}/rename"
    assert refusal(moderator.post(path, {"name": "mod"})) == (409, "name_taken")
    ok(moderator.post(path, {"name": "Eve"}))
    assert ada.me()["name"] == "Eve"
    assert audit(moderator)[0] == ("Mod", "rename", "Ada", "Eve")


def test_removing_a_score_brings_back_the_next_best(moderator, ada):
    ada.win(9_000)
    best = ada.win(7_000)["game_id"]
    assert ok(moderator.post(f"/admin/scores/{best}/remove"))["status"] == "removed"
    assert times(ada) == times(ada, period="week", input="mouse") == [("Ada", 9_000)]
    assert ada.get(f"/replays/{best}").status_code == 404
    assert ok(moderator.get(f"/replays/{best}"))["status"] == "removed"
    scores = ok(moderator.get("/admin/scores", player_id=ada.id))["entries"]
    assert [score["status"] for score in scores] == ["removed", "listed"]

    ok(moderator.post(f"/admin/scores/{best}/restore"))
    assert times(ada) == [("Ada", 7_000)]
    assert [action for _, action, _, _ in audit(moderator)] == ["restore", "remove", "grant"]


def test_a_held_time_waits_for_a_decision(start_app, moderator, clock):
    ada = Player(start_app(hold_under_ms="9000,0,0"), "Ada", clock)
    doubtful, honest = ada.win(6_000), ada.win(8_000)
    assert (honest["timed"], honest["reason"], honest["time_ms"]) == (False, "held", 8_000)
    assert (times(ada), ada.me()["games_won"]) == ([], 2)
    held = ok(moderator.get("/admin/scores", status="held"))["entries"]
    assert [score["time_ms"] for score in held] == [8_000, 6_000]
    replay = f"/replays/{honest['game_id']}"
    assert (ada.get(replay).status_code, moderator.get(replay).status_code) == (404, 200)

    def decide(verdict, decision):
        return moderator.post(f"/admin/scores/{verdict['game_id']}/{decision}")

    assert refusal(decide(honest, "restore")) == (409, "wrong_status")
    ok(decide(doubtful, "reject")), ok(decide(honest, "approve")), ok(decide(honest, "approve"))
    assert times(ada) == [("Ada", 8_000)]
    assert ok(moderator.get("/admin/scores", status="held"))["entries"] == []
    assert [action for _, action, _, _ in audit(moderator)] == ["approve", "reject", "grant"]


def test_the_log_says_what_was_done_to_what_and_why(moderator, ada):
    game_id = ada.win(7_000, no_guess=True)["game_id"]
    ok(moderator.post(f"/admin/scores/{game_id}/remove", {"reason": "a script"}))
    ok(moderator.post(f"/admin/players/{ada.id}/rename", {"name": "Eve", "reason": "rude"}))
    renamed, removed, _ = ok(moderator.get("/admin/audit"))["entries"]
    assert (renamed["player_name"], renamed["detail"], renamed["reason"]) == ("Ada", "Eve", "rude")
    told = [removed[name] for name in ("game_id", "level", "no_guess", "time_ms", "reason")]
    assert told == [game_id, "beginner", True, 7_000, "a script"]


def test_a_name_that_was_taken_away_cannot_be_taken_straight_back(
    http, moderator, ada, join, clock
):
    bo = join("Bo")
    for player, name in ((ada, "Eve"), (bo, "Cem")):
        ok(moderator.post(f"/admin/players/{player.id}/rename", {"name": name}))
    assert refusal(ada.send("PATCH", "/me", {"name": " ADA"})) == (409, "name_withheld")
    assert refusal(http.post("/api/players", json={"name": "ada"})) == (409, "name_withheld")

    ok(moderator.post(f"/admin/players/{bo.id}/rename", {"name": "Bo"}))
    assert ok(bo.send("PATCH", "/me", {"name": "BO"}))["name"] == "BO"
    clock.now += 30 * DAY
    assert ok(ada.send("PATCH", "/me", {"name": "Ada"}))["name"] == "Ada"


def test_a_player_can_ask_how_their_own_times_stand(moderator, ada):
    kept, removed = ada.win()["game_id"], ada.win()["game_id"]
    ok(moderator.post(f"/admin/scores/{removed}/remove"))
    asked = [kept, removed, ada.start().id, moderator.win()["game_id"]]
    assert ok(ada.get("/me/times", id=asked))["statuses"] == {kept: "listed", removed: "removed"}

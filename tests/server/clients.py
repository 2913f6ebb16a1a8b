"""Players who use the API as a client would."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from datetime import datetime

from engine import LEVELS, generate, measure
from server.settings import Scoring
from tests.server.logs import opening_log, winning_cells

MINUTE, HOUR, DAY = 60_000, 3_600_000, 86_400_000
FIRST = (4, 4)
_MOST_DEALS = 50


class Clock:
    """Stands still until it is moved. It starts at noon on a Wednesday."""

    def __init__(self):
        self.set("2031-03-12T12:00Z")

    def set(self, moment):
        self.now = int(datetime.fromisoformat(moment).timestamp() * 1000)

    def __call__(self):
        return self.now


def bearer(credential):
    return {"Authorization": f"Bearer {credential}"}


def ok(response, status=200):
    assert response.status_code == status, response.text
    return response.json()


def refusal(response):
    return response.status_code, response.json()["error"]["code"]


def in_parallel(action, items):
    items = list(items)
    with ThreadPoolExecutor(min(50, len(items))) as pool:
        return list(pool.map(action, items))


class Caller:
    def __init__(self, http, credential):
        self.http = http
        self.credential = credential

    def send(self, method, path, body=None, **query):
        headers = bearer(self.credential)
        return self.http.request(method, f"/api{path}", json=body, params=query, headers=headers)

    def get(self, path, **query):
        return self.send("GET", path, **query)

    def post(self, path, body=None):
        return self.send("POST", path, body)


class Player(Caller):
    def __init__(self, http, name, clock=None, **more):
        account = ok(http.post("/api/players", json={"name": name, **more}), 201)
        super().__init__(http, account["key"])
        self.id = account["player"]["id"]
        self.clock = clock or Clock()

    def me(self):
        return ok(self.get("/me"))

    def deal(self, level="beginner", **more):
        return ok(self.post("/ranked", {"level": level, **more}), 201)

    def start(self, level="beginner", no_guess=False):
        """An opened game whose board has enough 3BV to be timed."""
        for _ in range(_MOST_DEALS):
            game = RankedGame(self, level, no_guess)
            if game.bbbv >= Scoring().least_3bv.at(level):
                return game
        raise AssertionError(f"none of {_MOST_DEALS} boards had enough 3BV")

    def win(self, time_ms=10_000, level="beginner", no_guess=False, **more):
        game = self.start(level, no_guess)
        self.clock.now += time_ms
        return ok(game.submit(game.winning_log(time_ms), **more))


class RankedGame:
    def __init__(self, player, level, no_guess):
        self.player = player
        deal = player.deal(level, no_guess=no_guess)
        self.id, self.rules = deal["id"], deal["rules_version"]
        opening = ok(player.post(f"/ranked/{self.id}/open", {"x": FIRST[0], "y": FIRST[1]}))
        self.seed, self.ticket = opening["seed"], opening["ticket"]
        spec = replace(LEVELS[level], no_guess=no_guess)
        self.board = generate(spec, bytes.fromhex(self.seed), *FIRST, self.rules)
        self.bbbv = measure(self.board).bbbv
        self.cells = winning_cells(self.board, FIRST)
        self.mine = self.board.grid.cells(self.board.mine_mask)[0]

    def winning_log(self, duration_ms=0):
        return opening_log(self.cells, duration_ms)

    def losing_log(self, duration_ms=0, safe_clicks=1):
        return opening_log([*self.cells[:safe_clicks], self.mine], duration_ms)

    def submit(self, moves, credential=None, **more):
        caller = Caller(self.player.http, credential or self.ticket)
        return caller.post(f"/ranked/{self.id}/result", {"moves": moves, **more})


class ClassicUser(Caller):
    def __init__(self, http, email="ada@example.org", password="correct horse"):
        self.login = {"email": email, "password": password}
        super().__init__(http, ok(http.post("/api/user/register", json=self.login))["token"])

    def new_game(self, rows=9, columns=9, mines=10):
        return ok(self.post(f"/game/reset/{rows}/{columns}/{mines}"), 201)["game"]["id"]

    def move(self, game_id, action, row, col):
        return self.post(f"/game/{game_id}/{action}/row/{row}/col/{col}")

    def game(self, game_id):
        return ok(self.get(f"/game/{game_id}"))["game"]

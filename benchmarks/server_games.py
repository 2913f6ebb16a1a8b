"""Whole ranked Expert games a second, beside /api/health's requests a second on the same server.

Every game is a timed win, the costliest result there is. The speed floor and the clock check are
widened by settings so that no game has to wait; they still run.
"""

import random

from benchmarks.report import report
from engine import LEVELS, generate
from tests.server.load import median_round, request, send_all
from tests.server.logs import opening_log, winning_cells
from tests.server.processes import NO_WAITING, Server, each_kind_of_database

PLAYERS = 200
CONNECTIONS = 16
ROUNDS = 9
HEALTH_CHECKS = 2000
FIRST = (15, 8)


def main() -> None:
    for kind, new_database in each_kind_of_database():
        with Server(new_database(), "--rate-limits=off", *NO_WAITING) as server:
            joins = [request("/api/players", {"name": f"P{n}"}) for n in range(PLAYERS)]
            keys = [account["key"] for account in send_all(server.url, joins, CONNECTIONS)[0]]
            chance = random.Random(1)
            rounds = [
                (games_per_second(server.url, keys, chance), health_per_second(server.url))
                for _ in range(ROUNDS)
            ]
        games, health = median_round(rounds)
        report(f"Ranked Expert games on {kind}", games, health, "a second")


def health_per_second(url: str) -> float:
    return HEALTH_CHECKS / send_all(url, [request("/api/health")] * HEALTH_CHECKS, CONNECTIONS)[1]


def games_per_second(url: str, keys: list[str], chance: random.Random) -> float:
    """One game for each player. Working out the moves is the client's job, and is not timed."""
    requests = [request("/api/ranked", {"level": "expert"}, key) for key in keys]
    deals, dealing = send_all(url, requests, CONNECTIONS)
    paths = [f"/api/ranked/{deal['id']}" for deal in deals]

    cell = {"x": FIRST[0], "y": FIRST[1]}
    requests = [request(f"{path}/open", cell, key) for path, key in zip(paths, keys, strict=True)]
    openings, opening = send_all(url, requests, CONNECTIONS)

    requests = []
    for path, opened in zip(paths, openings, strict=True):
        board = generate(LEVELS["expert"], bytes.fromhex(opened["seed"]), *FIRST)
        moves = opening_log(winning_cells(board, FIRST), chance.randrange(40_000, 200_000))
        requests.append(request(f"{path}/result", {"moves": moves}, opened["ticket"]))
    verdicts, finishing = send_all(url, requests, CONNECTIONS)
    if any(verdict["reason"] not in (None, "low_3bv") for verdict in verdicts):
        raise RuntimeError("a game was not timed")
    return len(keys) / (dealing + opening + finishing)


if __name__ == "__main__":
    main()

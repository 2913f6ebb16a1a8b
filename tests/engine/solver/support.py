"""Slow, plain counterparts of the solver, and positions to try it on."""

import random
from fractions import Fraction
from functools import cache
from hashlib import sha256
from itertools import combinations

from hypothesis import strategies as st

from engine import Board, Game, Move, bots, probabilities
from engine.solver import Analysis, best_move

# Every number shares cells with four others, so no order of counting stays narrow.
LATTICE = ["".join("2" if x % 2 and y % 2 else "." for x in range(40)) for y in range(40)]
LATTICE_MINES = 400


def seed(label):
    return sha256(str(label).encode()).digest()


def drain(work):
    """A generator's yielded values and its result."""
    progress = []
    try:
        while True:
            progress.append(next(work))
    except StopIteration as finished:
        return progress, finished.value


def cells(view):
    return [(x, y) for y, row in enumerate(view) for x in range(len(row))]


def covered(view):
    return [(x, y) for x, y in cells(view) if not view[y][x].isdigit()]


def covered_around(view, cell):
    x, y = cell
    rows = range(max(0, y - 1), min(len(view), y + 2))
    columns = range(max(0, x - 1), min(len(view[0]), x + 2))
    return {(i, j) for j in rows for i in columns if not view[j][i].isdigit()}


def arrangements(view, mines):
    """Every set of mines that fits, by trying them all."""
    numbers = [
        (covered_around(view, (x, y)), int(view[y][x]))
        for x, y in cells(view)
        if view[y][x].isdigit()
    ]
    return [
        set(chosen)
        for chosen in combinations(covered(view), mines)
        if all(len(around.intersection(chosen)) == number for around, number in numbers)
    ]


def brute_force_odds(view, mines):
    fitting = arrangements(view, mines)
    return {
        cell: Fraction(sum(cell in each for each in fitting), len(fitting))
        for cell in covered(view)
    }


def odds_by_cell(view, mines):
    pairs = zip(cells(view), probabilities(view, mines), strict=True)
    return {cell: chance for cell, chance in pairs if chance is not None}


def check_claims(view, mines, found):
    """Hold some patterns to the odds, and return the odds."""
    odds = odds_by_cell(view, mines)
    for pattern in found:
        assert pattern.safe or pattern.mines
        assert all(odds[cell] == 0 for cell in pattern.safe + pattern.known_safe)
        assert all(odds[cell] == 1 for cell in pattern.mines + pattern.known_mines)
        assert all(view[y][x].isdigit() for x, y in pattern.clues)
    return odds


def scattered_view(board, opened, flagged=()):
    def face(x, y):
        if (x, y) in opened:
            return str(board.number(x, y))
        return "F" if (x, y) in flagged else "."

    return ["".join(face(x, y) for x in range(board.width)) for y in range(board.height)]


@st.composite
def small_positions(draw):
    """A board and a view of it with at most 13 covered cells, some flagged rightly or wrongly."""
    chance = random.Random(draw(st.integers(0, 2**32)))
    width, height = chance.randint(1, 6), chance.randint(2, 4)
    shuffled = chance.sample(cells(["." * width] * height), width * height)
    hidden = shuffled[: chance.randint(len(shuffled) // 2, min(13, len(shuffled)))]
    mines = hidden[: chance.randint(1, (len(hidden) + 1) // 2)]
    rows = ["".join(".*"[(x, y) in mines] for x in range(width)) for y in range(height)]
    board = Board.from_rows(rows)
    flagged = chance.sample(hidden, min(len(hidden), chance.choice([0, 0, 1, 3])))
    return board, scattered_view(board, set(shuffled) - set(hidden), flagged)


def clear_by(odds_of, board, x, y):
    """Whether opening only cells with no chance of a mine wins the game."""
    game = Game(board, [Move(0, "open", x, y)])
    while game.status == "playing":
        safe = [cell for cell, chance in odds_of(game.view(), board.mines).items() if chance == 0]
        if not safe:
            return False
        for cell in safe:
            game.apply(Move(0, "open", *cell))
    return game.status == "won"


@cache
def expert_guesses():
    """The Expert positions in which our bot had to guess, each with its move."""
    found = []
    for seed in range(40):
        result = bots.play(bots.best, seed)
        game = Game(result.board, result.moves[:1])
        safe = ()
        for move in result.moves[1:]:
            if move[2:] not in safe and not (safe := Analysis(game.view(), 99).safe):
                found.append((game.copy(), best_move(game.view(), 99)))
            game.apply(move)
    return found

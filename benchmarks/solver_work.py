"""The solver's timed work. It needs only the engine, so CPython and Pyodide run the same code."""

from collections.abc import Callable
from functools import partial
from hashlib import sha256
from statistics import median
from time import perf_counter

from engine import Board, Game, Move, Spec, generate, probabilities
from engine.solver import best_move, hint, review

Positions = list[tuple[list[str], int]]

EXPERT = Spec(30, 16, 99, no_guess=True)
FIRST_X, FIRST_Y = 15, 8
BOARDS = 101


def milliseconds(work: Callable[[], object]) -> float:
    start = perf_counter()
    work()
    return (perf_counter() - start) * 1000


def deal(spec: Spec, number: int) -> Board:
    return generate(spec, sha256(str(number).encode()).digest(), FIRST_X, FIRST_Y)


def figures(positions: Positions) -> dict[str, float]:
    """Milliseconds for each job, by name."""

    def median_deal(spec: Spec, boards: int) -> float:
        return median(milliseconds(partial(deal, spec, number)) for number in range(boards))

    board = deal(Spec(30, 16, 99), 0)
    moves = _sweep_in_reading_order(board)
    return {
        "probabilities, all positions": sum(
            milliseconds(partial(probabilities, *position)) for position in positions
        ),
        "hint, slowest position": max(
            milliseconds(partial(hint, *position, safe_only=True)) for position in positions
        ),
        "best move, slowest position": max(
            milliseconds(partial(best_move, *position)) for position in positions
        ),
        "no-guess Expert, median": median_deal(EXPERT, BOARDS),
        "no-guess Expert, hard, median": median_deal(Spec(30, 16, 99, True, grade="hard"), 21),
        "no-guess 30x16 with 170 mines, median": median_deal(Spec(30, 16, 170, True), 11),
        "no-guess 100x100 with 2,000 mines, median": median_deal(Spec(100, 100, 2000, True), 5),
        "review of an Expert game": milliseconds(lambda: list(review(board, moves))),
    }


def _sweep_in_reading_order(board: Board) -> list[Move]:
    """A lucky game that ignores the numbers, and so has far more guesses than a real one."""
    moves = [Move(0, "open", FIRST_X, FIRST_Y)]
    game = Game(board, moves)
    for x, y in board.grid.cells(board.grid.full):
        move = Move(0, "flag" if board.is_mine(x, y) else "open", x, y)
        if game.apply(move):
            moves.append(move)
    return moves

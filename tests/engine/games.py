"""Boards and move logs for property tests."""

from hypothesis import strategies as st

from engine import Board, Game, Move

GAPS_MS = (0, 1, 60, 255, 256, 900, 65_535, 65_536, 65_791, 600_000)


@st.composite
def board_rows(draw, max_side=8):
    width, height = draw(st.integers(1, max_side)), draw(st.integers(1, max_side))
    cells = width * height
    most = draw(st.sampled_from([cells // 8, cells // 4, cells - 1]))
    mines = draw(st.sets(st.integers(0, cells - 1), min_size=most // 2, max_size=most))
    text = "".join("*" if index in mines else "." for index in range(cells))
    return [text[start : start + width] for start in range(0, cells, width)]


def random_log(board, rng, length):
    """A fallible player's moves: mostly sound, so that games get far, with every kind of waste."""
    game, moves, t = Game(board), [], 0
    for _ in range(length):
        x, y = rng.randrange(board.width), rng.randrange(board.height)
        if rng.random() < 0.15:
            kind = rng.choice(["open", "chord", "flag", "flag", "question", "clear"])
        elif board.is_mine(x, y):
            kind = "flag"
        else:
            kind = "chord" if game.is_open(x, y) else rng.choice(["open", "open", "clear"])
        moves.append(Move(t, kind, x, y))
        game.apply(moves[-1])
        t += rng.choice(GAPS_MS)
    return moves


@st.composite
def games(draw):
    """A board and a log on it, which may go on after the end."""
    board = Board.from_rows(draw(board_rows()))
    return board, random_log(
        board, draw(st.randoms(use_true_random=True)), draw(st.integers(0, 120))
    )

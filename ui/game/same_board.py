"""Playing the board of a finished game again: as practice here, or as a challenge by link."""

from collections.abc import Iterator

from engine import RULES_VERSION, Game, Move, Spec
from engine.grid import Cell
from ui.game.boards.setup import Setup, spec_in_mode
from ui.game.log import Log
from ui.game.play import Play


def practice(log: Log, moves_made: int) -> tuple[Setup, list[Move]]:
    """The setup and the moves to go on from. Raises SpecError for a board too large to play."""
    board = log.board
    setup = Setup(Spec(board.width, board.height, board.mines), "practice", board=board)
    moves = [*_with_flags_for_hits(log, moves_made)] if log.plays_on else log.moves[:moves_made]
    if moves and Game(board, moves).status != "playing":
        moves.pop()
    # With nothing open, the player's first move could be a mine.
    return setup, moves if Game(board, moves).opened else [Move(0, "open", *first_cell(log))]


def _with_flags_for_hits(log: Log, moves_made: int) -> Iterator[Move]:
    """Moves that reach the same position under the ordinary rule, where a mine would lose."""
    game = Game(log.board, plays_on=True)
    for move in log.moves[:moves_made]:
        exploded, changed = game.exploded, game.apply(move)
        if hit := game.exploded ^ exploded:
            for kind, cells in (("flag", hit), ("open", changed ^ hit)):
                yield from (Move(move.t, kind, *cell) for cell in game.grid.cells(cells))
        elif not exploded & game.grid.bit(move.x, move.y):
            yield move


def challenge(log: Log, mode: str = "") -> Setup:
    """The board with the options of this mode. Raises SpecError as `practice` does."""
    return Setup(spec_in_mode(log.board, mode), "link", board=log.board, start=first_cell(log))


def invitation(play: Play) -> Setup:
    """What someone else can play: this board, or before there is one, this kind of board."""
    if play.game is None or play.setup.day:
        return play.setup._replace(race=None)
    return challenge(play.log, play.setup.mode)


def rematch(spec: Spec, seed: bytes) -> Setup:
    """A new board whose opening is given, as it will be to the rival."""
    return Setup(spec, "link", seed, start=(spec.width // 2, spec.height // 2), rules=RULES_VERSION)


def first_cell(log: Log) -> Cell:
    """Where the game began, or for a board without one, a cell of its largest opening."""
    board = log.board
    for move in log.moves:
        if move.kind == "open" and not board.is_mine(move.x, move.y):
            return move.x, move.y
    area = max(board.grid.groups(board.zeros), key=int.bit_count, default=board.safe)
    return board.grid.cells(area)[0]

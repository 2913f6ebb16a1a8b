"""A position that can be moved to any point of a log."""

from bisect import bisect_right

from engine import Game, Move
from engine.grid import Mask
from ui.game.log import Log

SPEEDS = (0.25, 0.5, 1, 2, 4, 8)

_MOVES_BETWEEN_CHECKPOINTS = 64


class Playback:
    def __init__(self, log: Log) -> None:
        self.moves = log.moves
        self._checkpoints = [Game(log.board)]
        self.game = Game(log.board)
        # How many moves have been made.
        self.position = 0
        self.time = 0.0
        self.length = log.moves[-1].t if log.moves else 0

    @property
    def at_end(self) -> bool:
        return self.position == len(self.moves)

    @property
    def last_move(self) -> Move | None:
        return self.moves[self.position - 1] if self.position else None

    def prepare(self) -> None:
        """Play through the whole log once, after which every jump is quick."""
        while (end := len(self._checkpoints) * _MOVES_BETWEEN_CHECKPOINTS) <= len(self.moves):
            game = self._checkpoints[-1].copy()
            for move in self.moves[end - _MOVES_BETWEEN_CHECKPOINTS : end]:
                game.apply(move)
            self._checkpoints.append(game)

    def seek(self, time: float) -> Mask:
        """Go to a moment, and return the mask of cells that may look different there."""
        time = max(0, min(self.length, time))
        changed = self.go_to(bisect_right(self.moves, time, key=lambda move: move.t))
        self.time = time
        return changed

    def go_to(self, position: int) -> Mask:
        """Go to just after this many moves, and return the mask as `seek` does."""
        position = max(0, min(len(self.moves), position))
        before = self.game
        nearest = min(position // _MOVES_BETWEEN_CHECKPOINTS, len(self._checkpoints) - 1)
        start = nearest * _MOVES_BETWEEN_CHECKPOINTS
        if start <= self.position <= position:
            game, start = before.copy(), self.position
        else:
            game = self._checkpoints[nearest].copy()
        for move in self.moves[start:position]:
            game.apply(move)
        self.game, self.position = game, position
        self.time = self.moves[position - 1].t if position else 0
        changed = before.opened ^ game.opened | before.flags ^ game.flags
        changed |= before.questions ^ game.questions
        if before.status != game.status:
            changed |= game.board.mine_mask | game.flags
        return changed

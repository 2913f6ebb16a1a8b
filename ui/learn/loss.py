"""Was that my fault?"""

from collections.abc import Sequence

from engine import Board, Game, Move
from engine.grid import Cell
from engine.solver import judge_loss
from ui.kit.translation import Message
from ui.learn.advice import Advice, Percent, proof_steps


class Loss:
    """The position before a lost game's last move, and the solver's judgement of that move."""

    def __init__(self, board: Board, moves: Sequence[Move]) -> None:
        *earlier, self._move = moves
        self.before = Game(board, earlier)
        self._judgement = judge_loss(self.before.view(), board.mines, self._move)
        self.cause: str = self._judgement.cause

    @property
    def played(self) -> Cell:
        return self._move.x, self._move.y

    def line(self, percent: Percent) -> Message:
        risks = {"risk": self._judgement.risk, "best": self._judgement.best_risk}
        known = {name: percent(risk) for name, risk in risks.items() if risk is not None}
        return Message(f"loss.{self.cause}", known)

    def demonstration(self, percent: Percent) -> list[Advice]:
        judgement, played = self._judgement, self.played
        if judgement.proof:
            *steps, last = proof_steps(judgement.proof, self.before, [])
        else:
            steps, last = [], Advice([self.line(percent)], {}, {}, played)
            if self.cause == "worse_guess" and judgement.best:
                last.marks[judgement.best] = "guess"
                last.sentences.append(Message("loss.best_marked"))
        if played not in last.marks:
            last.marks[played] = "played"
            last.sentences.append(Message("loss.move_marked"))
        return [*steps, last]

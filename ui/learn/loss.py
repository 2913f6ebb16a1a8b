"""Was that my fault?"""

from engine import Game, Move
from engine.grid import Cell
from engine.solver import Judgement, judge_loss_in_slices
from engine.solver.budget import Slices
from ui.game.log import Log
from ui.kit.translation import Message
from ui.learn.advice import Advice, Percent
from ui.learn.proofs import proof_steps

# The sentence for a guess this close to the safest says "within a point".
_NEARLY_SAFEST = 0.01


class Loss:
    """The position before a lost game's last move, and the solver's judgement of that move."""

    def __init__(self, before: Game, move: Move, judgement: Judgement) -> None:
        self.before = before
        self._move = move
        self._judgement = judgement
        self.cause: str = judgement.cause

    @classmethod
    def judged(cls, log: Log) -> "Slices[Loss]":
        *earlier, move = log.moves
        before = Game(log.board, earlier)
        judgement = yield from judge_loss_in_slices(before.view(), log.board.mines, move)
        return cls(before, move, judgement)

    @property
    def played(self) -> Cell:
        return self._move.x, self._move.y

    def line(self, percent: Percent) -> Message:
        key, risk, lowest = f"loss.{self.cause}", self._judgement.risk, self._judgement.best_risk
        if risk is None or lowest is None:
            return Message(key)
        if self.cause == "bad_luck" and risk > lowest:
            key += ".near" if lowest and risk <= lowest + _NEARLY_SAFEST else ".as_good"
        return Message(key, {"risk": percent(risk), "best": percent(lowest)})

    def what_happened(self, percent: Percent) -> Advice | None:
        """The move and the mine that it found. None where the proof shows both by itself."""
        judgement, played = self._judgement, self.played
        if judgement.proof and judgement.proof.cell == played:
            return None
        sentences = [self.line(percent)]
        if self._move.kind == "open":
            marks = {played: "played"}
            sentences.append(Message("loss.move_marked"))
        else:
            board, grid = self.before.board, self.before.grid
            around = grid.block(grid.index(*played))
            wrong = grid.cells(around & self.before.flags & board.safe)
            marks = {played: "clue"} | dict.fromkeys(wrong, "misplaced")
            mines = grid.cells(around & board.mine_mask & ~self.before.flags)
            marks |= dict.fromkeys(mines, "mine")
            sentences.append(Message("loss.flags_marked", {"count": len(wrong)}))
        if self.cause == "worse_guess" and judgement.best:
            marks[judgement.best] = "guess"
            sentences.append(Message("loss.best_marked"))
        return Advice(sentences, marks, {}, played)

    def proof(self) -> list[Advice]:
        """What could have been known, after the earlier steps that it leans on."""
        if (proof := self._judgement.proof) is None:
            return []
        lead = {"needless_guess": "loss.safe_first", "wrong_flag": "hint.wrong_flag"}.get(
            self.cause
        )
        return proof_steps(proof, self.before, [Message(lead)] if lead else [])

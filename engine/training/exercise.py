"""A position to solve, and the judging of an answer to it."""

from hashlib import sha256
from typing import NamedTuple

from ..board import Board
from ..game import Game
from ..grid import Cell, Mask
from ..move import Move
from ..position import Position
from ..slices import Slices, finish
from ..solver.budget import DEFAULT_STEPS, Budget
from ..solver.constraints import simplified
from ..solver.counting.odds import Odds
from ..solver.dealing.peeking_solver import PeekingSolver
from ..solver.proofs.named_patterns import Pattern, pattern_of
from ..solver.proofs.proof import Proof
from ..solver.proofs.prover import Prover
from ..solver.proofs.shapes import ALL_MINES, ALL_SAFE
from ..solver.reviewing.guess_judging import judge_guess
from .topics import GUESSING, ONE_NUMBER, topic_of


class CheckedAnswer(NamedTuple):
    """A wrong claim comes with a `refutation`: mines that fit the numbers, but not the claim."""

    right: bool
    risk: float
    refutation: tuple[Cell, ...] | None = None


class Exercise(NamedTuple):
    """Every flag in `game` is right. With no `proof`, the task is to choose a guess."""

    game: Game
    odds: Odds
    proof: Proof | None
    pattern: Pattern | None

    @property
    def topic(self) -> str:
        return topic_of(self.name)

    @property
    def id(self) -> str:
        return position_id(self.game)

    @property
    def name(self) -> str:
        return self.pattern.name if self.pattern else GUESSING

    def about(self, cell: Cell) -> "Exercise":
        """The same position, with the proof and the pattern of another provable cell."""
        bit = self.game.grid.bit(*cell)
        other = finish(exercise_in(self.game, [(bit, bit)]))
        return other._replace(game=self.game) if other else self

    def judge(self, cell: Cell, *, is_mine: bool) -> Slices[CheckedAnswer]:
        """Judge a claim by what can be proved, and never by where the mines really are."""
        odds, grid = self.odds, self.game.grid
        bit, risk = grid.bit(*cell), odds.risk(grid.index(*cell))
        if self.proof is None:
            cause = yield from judge_guess(odds, bit, risk, DEFAULT_STEPS)
            return CheckedAnswer(cause == "bad_luck", risk)
        if bit & (odds.mines if is_mine else odds.safe):
            return CheckedAnswer(True, risk)
        # The whole position was counted within the budget, so a part of it needs no limit.
        opposite = {"safe" if is_mine else "mines": bit}
        against = yield from odds.arrangements.given(Budget(None), **opposite)
        assert against is not None, "a claim that cannot be proved has an arrangement against it"
        return CheckedAnswer(False, risk, tuple(grid.cells(against.example())))


def position_id(game: Game) -> str:
    """The same wherever this position of this board is met, whatever its flags."""
    text = f"{game.grid.width} {game.board.mine_mask:x} {game.opened:x}"
    text += f" {game.exploded:x}" if game.exploded else ""
    return sha256(text.encode()).hexdigest()[:12]


def position_on(board: Board, opened: Mask, flags: Mask) -> Game:
    game = Game(board)
    game.opened, game.flags = opened, flags
    return game


def reflagged(game: Game, flags: Mask) -> Game:
    """The same position with these flags for its only marks. A mine that was hit stays known."""
    other = game.copy()
    other.flags, other.questions = flags | game.exploded, 0
    return other


def reach_of(game: Game, move: Move) -> Mask:
    """The cells that a move makes a claim about, open and flagged ones included."""
    cell = game.grid.bit(move.x, move.y)
    if move.kind == "chord":
        return game.grid.dilate(cell) if game.satisfied(move.x, move.y) else 0
    return cell if move.kind in ("open", "flag") else 0


def exercise_before(game: Game, move: Move) -> Slices[Exercise | None]:
    """What the player needed to see before this move."""
    return exercise_in(game, _at_stake(game, move))


def name_before(game: Game, move: Move, steps: int, *, is_guess: bool) -> Slices[str | None]:
    """The pattern name that `exercise_before` would give, found faster if one number is enough."""
    mines, unknown = game.board.mine_mask, game.grid.full ^ game.opened
    wanted = _at_stake(game, move)
    # A guessed cell has no proof, but some of a guessed chord's cells may have one.
    provable = wanted[-1:] if is_guess and move.kind == "open" else wanted
    to_prove = next(safe | mine for safe, mine in provable if safe | mine)
    peeking = PeekingSolver(game.grid)
    while settled := peeking.single(mines, game.opened, unknown):
        if settled & to_prove:
            return ALL_MINES if settled & to_prove & mines else ALL_SAFE
        unknown ^= settled
    exercise = yield from exercise_in(game, wanted, steps)
    return exercise.name if exercise else None


def exercise_in(
    game: Game, wanted: list[tuple[Mask, Mask]], steps: int = DEFAULT_STEPS
) -> Slices[Exercise | None]:
    """It asks for the first provable of some masks of safe cells and mines, or else for a guess.

    None if the position is too tangled to count, or holds nothing to find.
    """
    board, view = game.board, game.view()
    prover = yield from Prover.of(Position.from_view(view, board.mines), steps)
    if not game.opened or (odds := prover.odds) is None:
        return None
    for safe, mines in wanted:
        if safe & odds.safe or mines & odds.mines:
            proof = yield from prover.prove(safe=safe & odds.safe, mines=mines & odds.mines)
            assert proof is not None, "whatever the odds make certain has a proof"
            pattern = pattern_of(view, board.mines, proof)
            flags = _sound_flags(game, odds, proof, pattern)
            return Exercise(reflagged(game, flags), odds, proof, pattern)
    if odds.safe or not odds.unknown:
        return None
    return Exercise(reflagged(game, odds.mines), odds, None, None)


def _at_stake(game: Game, move: Move) -> list[tuple[Mask, Mask]]:
    """Safe cells and mines to prove, in the order in which `judge_loss` tries them."""
    board, covered, reach = game.board, game.grid.full & ~game.opened, reach_of(game, move)
    targets = reach & covered & ~game.flags
    wrong_flags = reach & game.flags & board.safe if move.kind == "chord" else 0
    mines = targets & board.mine_mask
    return [(wrong_flags, 0), (0 if mines else targets, mines), (covered & board.safe, 0)]


def _sound_flags(game: Game, odds: Odds, proof: Proof, pattern: Pattern) -> Mask:
    """The player's flags that can be proved, and the mines that would be too easy an answer."""
    grid = game.grid
    plain = 0 if pattern.name in ONE_NUMBER else simplified(odds.position)[1]
    to_find = grid.mask(proof.mines + pattern.mines)
    return game.flags & odds.mines | (plain | grid.mask(pattern.known_mines)) & ~to_find

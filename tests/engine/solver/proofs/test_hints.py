from itertools import combinations, product

import pytest
from hypothesis import given, settings

from engine import Game, Move, Spec, generate
from engine.solver import hint
from tests.engine.solver import support


def totals_that_fit(clues, supposed):
    """How many mines the clues' cells and the supposed ones can hold, taking a clue at a time."""
    clues = sorted(clues)
    decided = set(supposed)
    states = {(frozenset(cell for cell in supposed if supposed[cell]), sum(supposed.values()))}
    for number, clue in enumerate(clues):
        fresh = set(clue.unknown) - decided
        decided |= fresh
        still_needed = set().union(*(later.unknown for later in clues[number + 1 :]))
        states = {
            (mines.union(added) & still_needed, total + wanted)
            for mines, total in states
            if (wanted := clue.missing - len(mines.intersection(clue.unknown))) >= 0
            for added in combinations(fresh, wanted)
        }
    return {total for _, total in states}


def totals_otherwise(view, proof, clues, cell):
    """The mines that the unknown cells could hold if `cell` were not what the proof says."""
    touched = {cell}.union(*(clue.unknown for clue in clues))
    known = len(proof.known_mines) + len(proof.known_safe)
    elsewhere = sum(not face.isdigit() for face in "".join(view)) - known - len(touched)
    totals = totals_that_fit(clues, {cell: int(cell in proof.safe)})
    return {total + more for total, more in product(totals, range(elsewhere + 1))}


def follows(view, proof, clues, cell):
    if proof.reasoning == "count":
        return proof.mines_left not in totals_otherwise(view, proof, clues, cell)
    return not totals_that_fit(clues, {cell: int(cell in proof.safe)})


def check_wording(view, proof):
    """The facts that the documented sentence for each pattern states."""
    sizes = {"one": (1,), "two": (2,), "several": range(3, 999), "count": range(999)}
    assert len(proof.clues) in sizes[proof.reasoning]
    settled = set(proof.safe), set(proof.mines)
    if proof.reasoning == "one":
        own = set(proof.clues[0].unknown)
        assert settled == {"satisfied": (own, set()), "full": (set(), own)}[proof.pattern]
    elif proof.reasoning == "two":
        first, second = (set(clue.unknown) for clue in proof.clues)
        assert set(proof.shared) == first & second
        if proof.pattern == "subset":
            assert first < second
            assert settled in [(second - first, set()), (set(), second - first)]
        else:
            assert settled == (second - first, first - second)
    elif proof.pattern == "used_up":
        assert min(totals_that_fit(proof.clues, {})) == proof.mines_left
    elif proof.pattern == "too_many":
        totals = totals_otherwise(view, proof, proof.clues, proof.cell)
        assert proof.bound == min(totals) > proof.mines_left
    elif proof.pattern == "too_few":
        totals = totals_otherwise(view, proof, proof.clues, proof.cell)
        assert proof.bound == max(totals) < proof.mines_left


def check_proof(view, mines, proof):
    """Check every step from the view alone, trusting only the steps before it."""
    proved_safe, proved_mines = set(), set()
    for step in (*proof.because, proof):
        assert set(step.known_safe) <= proved_safe
        assert set(step.known_mines) <= proved_mines
        assert step.cell in (step.mines if step.is_mine else step.safe)
        for (x, y), number, missing, unknown in step.clues:
            around = support.covered_around(view, (x, y))
            assert view[y][x] == str(number)
            assert missing == number - len(around.intersection(step.known_mines))
            assert set(unknown) <= around - set(step.known_mines)
            if step.pattern != "satisfied":
                assert set(unknown) == around - {*step.known_mines, *step.known_safe}
        if step.reasoning == "count":
            assert step.mines_left == mines - len(step.known_mines)
        for cell in step.safe + step.mines:
            assert follows(view, step, step.clues, cell)
        check_wording(view, step)
        proved_safe.update(step.safe)
        proved_mines.update(step.mines)
    for spared in proof.clues:
        rest = [clue for clue in proof.clues if clue != spared]
        assert not follows(view, proof, rest, proof.cell)


@settings(max_examples=1000)
@given(support.small_positions())
def test_hints_agree_with_brute_force(position):
    board, view = position
    odds = support.brute_force_odds(view, board.mines)
    flagged = {(x, y) for x, y in odds if view[y][x] == "F"}
    safe = {cell for cell in odds if odds[cell] == 0}
    mines = {cell for cell in odds if odds[cell] == 1}
    advice = hint(view, board.mines)
    if flagged & safe:
        assert advice.kind == "wrong_flag"
        assert advice.cell in flagged & safe
    elif len(mines) == len(odds):
        assert advice.kind == "done"
    elif safe or mines - flagged:
        assert advice.cell in {"safe": safe, "mine": mines - flagged}[advice.kind]
    else:
        assert advice.kind == "guess"
        assert advice.risk == float(odds[advice.cell]) == float(min(odds.values()))
    assert bool(advice.proof) == (advice.kind not in ("done", "guess"))
    if advice.proof:
        check_proof(view, board.mines, advice.proof)


@pytest.mark.slow
def test_every_outside_position_gets_a_sound_safe_cell_or_its_best_guess(outside_positions):
    seen = set()
    for position in outside_positions:
        advice = hint(position["rows"], position["mines"], safe_only=True)
        lowest = min(chance for chance in position["probabilities"] if chance is not None)
        x, y = advice.cell
        assert position["probabilities"][y * position["width"] + x] == pytest.approx(lowest)
        assert advice.kind == ("guess" if lowest else "safe")
        if advice.proof:
            check_proof(position["rows"], position["mines"], advice.proof)
            seen.add(advice.proof.pattern)
    assert seen >= {"satisfied", "subset", "overlap", "contradiction", "used_up", "too_many"}


@pytest.mark.parametrize("number", range(6))
def test_following_the_hints_wins_a_hard_board(number):
    board = generate(Spec(9, 9, 16, no_guess=True, grade="hard"), support.seed(number), 4, 4)
    game = Game(board, [Move(0, "open", 4, 4)])
    used = set()
    while game.status == "playing":
        advice = hint(game.view(), board.mines)
        check_proof(game.view(), board.mines, advice.proof)
        used.add(advice.proof.reasoning)
        assert game.apply(Move(0, {"safe": "open", "mine": "flag"}[advice.kind], *advice.cell))
    assert game.status == "won"
    assert used & {"several", "count"}


@pytest.mark.parametrize(
    ("view", "mines", "kind", "pattern"),
    [
        (["1..."], 2, "mine", "full"),
        (["1.1.."], 2, "safe", "satisfied"),
        (["....", "11..", "...."], 4, "safe", "subset"),
        (["....", ".14.", "...."], 4, "safe", "overlap"),
        (["1F.."], 1, "safe", "none_left"),
        ([".1..."], 1, "safe", "used_up"),
        ([".1..."], 3, "mine", "too_few"),
        ([".1.F."], 1, "wrong_flag", "used_up"),
    ],
)
def test_each_kind_of_argument(view, mines, kind, pattern):
    advice = hint(view, mines)
    assert (advice.kind, advice.proof.pattern) == (kind, pattern)
    check_proof(view, mines, advice.proof)


def test_a_flag_proves_nothing():
    assert hint(["F1."], 1)[::2] == ("guess", 0.5)


def test_a_flagged_mine_is_not_pointed_out_again():
    assert hint(["1..."], 2).cell == (1, 0)
    assert hint(["1F.."], 2).kind == "guess"


def test_over_budget_there_are_still_simple_hints():
    assert hint(support.LATTICE, support.LATTICE_MINES, budget=20_000).kind == "unknown"
    view = ["0" + support.LATTICE[0][1:], *support.LATTICE[1:]]
    advice = hint(view, support.LATTICE_MINES, budget=20_000)
    assert (advice.kind, advice.proof.reasoning) == ("safe", "one")


def test_over_budget_several_neighbouring_numbers_are_still_used():
    corner = [".......", ".1.4.1.", "......."]
    rows = [row.ljust(40, ".") for row in corner] + ["." * 40] * 2 + support.LATTICE
    advice = hint(rows, support.LATTICE_MINES + 10, budget=20_000)
    assert advice.proof.reasoning == "several"
    check_proof(rows, support.LATTICE_MINES + 10, advice.proof)

import datetime
import json
from dataclasses import replace
from hashlib import sha256
from itertools import permutations, product
from pathlib import Path

import ms_toollib
import pytest

from engine import LEVELS, Board, Game, Move, MoveError, Spec, SpecError, generate
from engine.generation import deal
from engine.solver import daily, grade
from engine.spec import GRADES
from tests.engine.solver import support

GOLDEN = json.loads(Path(__file__).with_name("golden_no_guess.json").read_text())
ANY_GRADE = (None, *GRADES)


def no_guess(level, wanted=None, **options):
    return replace(LEVELS[level], no_guess=True, grade=wanted, **options)


def toollib_odds(view, mines):
    grid = [[10 if face == "." else int(face) for face in row] for row in view]
    chances = ms_toollib.cal_probability_onboard(grid, mines)[0]
    return {(x, y): round(chances[y][x], 12) for x, y in support.covered(view)}


def clears_with(numbers_at_once, board, x, y):
    """Whether a plain solver that looks at one number, or at two, wins the game."""
    game = Game(board, [Move(0, "open", x, y)])
    mines = set()
    while game.status == "playing":
        view, clues = game.view(), []
        for i, j in set(support.cells(view)) - set(support.covered(view)):
            around = support.covered_around(view, (i, j))
            if around - mines:
                clues.append((around - mines, int(view[j][i]) - len(around & mines)))
        pairs = [pair for clue in clues for pair in permutations([clue, (set(), 0)])]
        if numbers_at_once == 2:
            pairs += permutations(clues, 2)
        safe, found = set(), set()
        for (cells, missing), (other_cells, other_missing) in pairs:
            if missing - other_missing == len(cells - other_cells):
                found |= cells - other_cells
                safe |= other_cells - cells
        if not safe | found:
            return False
        mines |= found
        for cell in safe:
            game.apply(Move(0, "open", *cell))
    return game.status == "won"


def check_dealt(spec, label, x, y):
    board = generate(spec, support.seed(label), x, y)
    assert (board.width, board.height, board.mines) == (spec.width, spec.height, spec.mines)
    graded = grade(board, x, y)
    assert graded
    assert spec.grade in (None, graded.name)
    return board


@pytest.mark.parametrize("case", GOLDEN, ids=lambda case: "-".join(map(str, case["spec"].values())))
def test_a_seed_gives_the_same_board_for_ever(case):
    board = generate(Spec(**case["spec"]), bytes.fromhex(case["seed"]), case["x"], case["y"])
    assert sha256("\n".join(board.rows()).encode()).hexdigest() == case["sha256"]


@pytest.mark.parametrize(("level", "wanted"), list(product(LEVELS, ANY_GRADE)))
def test_an_independent_solver_clears_the_standard_levels(level, wanted):
    for number, (x, y) in enumerate([(0, 0), (4, 4), (8, 3)]):
        board = check_dealt(no_guess(level, wanted), number, x, y)
        assert support.clear_by(toollib_odds, board, x, y)


@pytest.mark.slow
@pytest.mark.parametrize(("level", "wanted"), list(product(LEVELS, ANY_GRADE)))
def test_the_standard_levels_are_dealt_from_all_over_the_board(level, wanted):
    spec = no_guess(level, wanted)
    for number in range(0, spec.cells, spec.cells // 60):
        y, x = divmod(number, spec.width)
        board = check_dealt(replace(spec, wide_start=number % 3 == 0), number, x, y)
        assert board.number(x, y) == 0


@pytest.mark.parametrize("wanted", GRADES)
def test_a_grade_needs_its_reasoning_and_no_more(wanted):
    for number in range(15):
        board = generate(Spec(10, 10, 18, no_guess=True, grade=wanted), support.seed(number), 3, 3)
        assert clears_with(1, board, 3, 3) == (wanted == "easy")
        assert clears_with(2, board, 3, 3) == (wanted != "hard")


def test_ordinary_boards_are_graded_as_plain_solvers_find_them():
    seen = set()
    for number in range(150):
        board = generate(Spec(8, 7, 11), support.seed(number), 3, 3)
        graded = grade(board, 3, 3)
        reasoning = graded and graded.reasoning
        assert clears_with(1, board, 3, 3) == (reasoning == "one")
        assert clears_with(2, board, 3, 3) == (reasoning in ("one", "two"))
        assert support.clear_by(support.odds_by_cell, board, 3, 3) == bool(graded)
        seen.add(reasoning)
    assert seen == {None, "one", "two", "several", "count"}


def test_a_board_opened_on_a_mine_has_no_grade():
    assert grade(Board.from_rows(["*.."]), 0, 0) is None


@pytest.mark.slow
@pytest.mark.parametrize(("x", "y"), [(0, 0), (15, 8)])
def test_mines_are_evenly_spread_on_expert(x, y):
    boards = [generate(no_guess("expert"), support.seed(number), x, y) for number in range(600)]
    grid = boards[0].grid
    outside = grid.full & ~grid.block(grid.index(x, y))
    columns = [(0, 0, 1, 16), (29, 0, 1, 16), (26, 0, 4, 16)]
    for rectangle in [*columns, (0, 0, 30, 1), (0, 15, 30, 1)]:
        region = grid.rectangle(*rectangle) & outside
        mines = sum((board.mine_mask & region).bit_count() for board in boards)
        density = mines / len(boards) / region.bit_count()
        assert density == pytest.approx(99 / outside.bit_count(), abs=0.02)


def test_a_wide_start_stays_clear():
    for number in range(20):
        board = check_dealt(no_guess("expert", wide_start=True), number, 0, 0)
        assert not board.mine_mask & board.grid.rectangle(0, 0, 6, 5)


def test_dense_and_large_boards_are_dealt():
    board = check_dealt(Spec(30, 16, 170, no_guess=True), "dense", 15, 8)
    assert support.clear_by(toollib_odds, board, 15, 8)
    check_dealt(Spec(100, 100, 2000, no_guess=True), "large", 0, 99)


@pytest.mark.parametrize(
    ("width", "height"),
    [(1, 4), (40, 1), (2, 4), (100, 2), (3, 4), (4, 4), (5, 6), (3, 40), (7, 7), (30, 16)],
)
@pytest.mark.parametrize("wanted", ANY_GRADE)
def test_the_counts_named_by_a_refusal_work(width, height, wanted):
    with pytest.raises(SpecError) as refusal:
        Spec(width, height, width * height - 1, no_guess=True, grade=wanted)
    error = refusal.value
    assert str(error.high) in str(error)
    too_small = wanted in ("medium", "hard") and min(width, height) < 7
    assert error.code == ("grade_size" if too_small else "no_guess_mines")
    starts = [(0, 0, False), (width // 2, height // 2, False), (width - 1, height // 2, True)]
    for mines, (x, y, wide) in product({error.low, error.high}, starts):
        spec = Spec(width, height, mines, True, wide, None if too_small else wanted)
        check_dealt(spec, mines, x, y)


@pytest.mark.slow
@pytest.mark.parametrize(("width", "height"), [(2, 1), (1, 3), (2, 2), (3, 2), (3, 3)])
def test_a_tiny_board_is_dealt_or_names_a_count_that_works(width, height):
    for mines, start in product(range(1, width * height), [(0, 0), (width // 2, height // 2)]):
        spec = Spec(width, height, mines, no_guess=True)
        try:
            check_dealt(spec, "tiny", *start)
        except SpecError as error:
            assert error.code == "no_guess_failed"
            check_dealt(replace(spec, mines=error.high), "tiny", *start)


def test_there_is_no_silent_fallback():
    with pytest.raises(SpecError, match="try 8"):
        generate(Spec(3, 3, 1, no_guess=True), bytes(32), 1, 1)


def test_bad_arguments_are_refused():
    with pytest.raises(SpecError, match="easy, medium, hard"):
        no_guess("beginner", "fiendish")
    with pytest.raises(MoveError):
        generate(no_guess("beginner"), bytes(32), 9, 0)
    with pytest.raises(ValueError, match="32 bytes"):
        generate(no_guess("beginner"), b"short", 0, 0)


def test_long_work_reports_progress_and_ends_with_the_same_board():
    arguments = (Spec(60, 60, 900, no_guess=True), support.seed("slices"), 5, 5)
    progress, board = support.drain(deal(*arguments))
    assert board == generate(*arguments)
    assert len(progress) > 10
    assert progress == sorted(progress)
    assert 0 <= progress[0] < progress[-1] <= 1


@pytest.mark.slow
def test_three_years_of_daily_boards_are_dealt_and_differ():
    first = datetime.date(2026, 1, 1)
    days = [daily(first + datetime.timedelta(days)) for days in range(3 * 365)]
    boards = [generate(*day) for day in days]
    assert len(set(boards)) == len(days)
    for day, board in zip(days, boards, strict=True):
        assert grade(board, day.x, day.y).name == day.spec.grade


def test_the_daily_board_never_changes():
    assert daily("2027-01-31") == daily(datetime.datetime(2027, 1, 31, 23, 59))
    week = [daily(f"2027-02-0{day}") for day in range(1, 8)]
    text = repr([(day.x, day.y, generate(*day).rows()) for day in week])
    assert sha256(text.encode()).hexdigest()[:16] == "64887060faabb5bf"


@pytest.mark.parametrize("day", ["2027-02-30", "tomorrow", "", None, 20270131])
def test_a_day_that_is_not_a_date_is_refused(day):
    with pytest.raises(ValueError, match=r"day|isoformat"):
        daily(day)

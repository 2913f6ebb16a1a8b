"""The coach's pages, buttons and odds, on positions typed as text with no game behind them."""

import asyncio

from engine.position import Position
from tests.engine.solver.support import LATTICE, LATTICE_MINES
from tests.ui.fakes import in_skipping_loop, settle
from tests.ui.learn.coach.support import Reader, slow_task

# The 1-2-1 has mines at (1, 1) and (3, 1), and the third mine is somewhere in the top row.
ONE_TWO_ONE = Position.from_view([".....", ".....", "11211", "00000"], 3)
# The 1 on the left proves the mine beside it, and so the next 1 proves (3, 0) safe.
TWO_STEPS = Position.from_view(["1.1..."], 2)


def edited(position, x, y, symbol):
    rows = position.view()
    rows[y] = rows[y][:x] + symbol + rows[y][x + 1 :]
    return Position.from_view(rows, position.mines)


def test_each_press_tells_more_and_the_card_knows_every_page_in_advance():
    reader, shown = Reader.of_position(ONE_TWO_ONE), []
    reader.coach.hint()
    for words, marks in (
        ("inside the frame", {"area"}),
        ("The pattern is 1-1.", {"clue"}),
    ):
        assert words in reader.words and {*reader.marks.values()} == marks
        assert [*reader.buttons] == ["More", "Answer", "Show odds"]
        shown.append(reader.card.advice)
        reader.press("More")
    assert "So the ringed cell is safe" in reader.words and reader.marked("safe") == [(2, 1)]
    assert [*reader.buttons] == ["Hint", "Show odds"]
    assert [card.advice for card in reader.ahead] == [*shown, reader.card.advice] == reader.heard


def test_the_hint_key_goes_on_as_the_button_does_and_answer_skips_the_nudges():
    reader = Reader.of_position(ONE_TWO_ONE)
    reader.coach.hint()
    reader.coach.hint()
    assert reader.marked("clue")
    reader.press("Answer")
    assert reader.marked("safe") == [(2, 1)]


def test_an_answer_is_not_nudged_at_again_until_another_board():
    reader = Reader.of_position(ONE_TWO_ONE)
    reader.coach.hint(at_once=True)
    reader.coach.close()
    reader.coach.hint()
    assert reader.marked("safe") == [(2, 1)]
    reader.coach.start_over(ONE_TWO_ONE, (0, 0))
    assert reader.card is None
    reader.coach.hint()
    assert "inside the frame" in reader.words


def test_a_mine_that_was_told_and_left_unflagged_gives_way_to_a_safe_cell():
    reader = Reader.of_position(Position.from_view(["...", "121", "000"], 2))
    reader.coach.hint(at_once=True)
    assert reader.marked("mine") == [(2, 0)]
    reader.press("Hint")
    reader.press("Answer")
    assert reader.marked("safe") == [(1, 0)]


def test_the_earlier_steps_of_a_proof_come_on_request_and_lead_back_to_it():
    reader = Reader.of_position(TWO_STEPS)
    reader.coach.hint(at_once=True)
    answer = reader.marks
    assert (reader.marked("safe"), reader.marked("known-mine")) == ([(3, 0)], [(1, 0)])
    reader.press("Earlier steps")
    assert reader.marked("mine") == [(1, 0)] and [*reader.buttons] == ["Next step", "Show odds"]
    reader.press("Next step")
    assert reader.marks == answer


def test_a_forced_guess_is_told_at_once_and_a_flag_on_it_is_pointed_out():
    for top_row, is_flagged in (("..", False), ("FF", True)):
        reader = Reader.of_position(Position.from_view([top_row, "11"], 1))
        reader.coach.hint()
        assert reader.marked("guess") == [(0, 0)] and "50/50" in reader.words
        assert ("Take your flag off" in reader.words) == is_flagged


def test_before_the_first_move_there_is_one_thing_to_say_and_no_odds():
    for ask in ("hint", "toggle_odds"):
        reader = Reader.of_position(None)
        getattr(reader.coach, ask)()
        assert "first cell is always safe" in reader.words
        assert reader.marks == {(0, 0): "target"} and not reader.helped
        assert [*reader.buttons] == ["Hint"] and not reader.card.odds_are_on


def test_a_move_takes_the_hint_away_but_one_that_changes_nothing_does_not():
    reader = Reader.of_position(ONE_TWO_ONE)
    reader.coach.hint(at_once=True)
    reader.coach.follow(ONE_TWO_ONE, (0, 0))
    assert reader.marked("safe")
    reader.coach.follow(edited(ONE_TWO_ONE, 1, 1, "F"), (0, 0))
    assert "another hint" in reader.words and not reader.marks
    assert [*reader.buttons] == ["Hint", "Answer", "Show odds"]
    reader.coach.close()
    reader.coach.follow(ONE_TWO_ONE, (0, 0))
    assert reader.card is None and reader.closings == [False]


def test_the_odds_alone_need_no_words_and_take_the_card_with_them():
    reader = Reader.of_position(ONE_TWO_ONE, last_played=(4, 3))
    reader.coach.toggle_odds()
    assert [reader.heat_map.beside_numbers[x, 1] for x in range(5)] == [0, 100, 0, 100, 0]
    assert reader.heat_map.elsewhere == 20
    assert (reader.card.heat_map, reader.words) == (reader.heat_map, None)
    assert reader.figures == [[(4, 1)]]
    reader.press("Show odds")
    assert reader.card is reader.heat_map is None


def test_the_odds_come_and_go_under_a_hint_and_leave_the_view_to_it():
    reader = Reader.of_position(ONE_TWO_ONE, last_played=(4, 3))
    reader.coach.hint(at_once=True)
    hint = reader.words, reader.marks
    for is_on in (True, False):
        reader.press("Show odds")
        assert (reader.words, reader.marks) == hint
        assert reader.card.odds_are_on == bool(reader.heat_map) == is_on
    assert reader.figures == [[]]


@in_skipping_loop
async def test_the_odds_are_counted_once_for_a_run_of_moves_and_not_once_closed():
    reader = Reader.of_position(ONE_TWO_ONE)
    reader.coach.toggle_odds()
    first = edited(ONE_TWO_ONE, 2, 1, "2")
    reader.coach.follow(first, (0, 0))
    reader.coach.follow(edited(first, 0, 1, "1"), (0, 0))
    assert reader.card.odds_are_on
    await asyncio.sleep(1)
    assert (reader.counts, reader.heat_map.elsewhere, len(reader.figures)) == (2, 100, 1)
    reader.coach.follow(first, (0, 0))
    reader.coach.close()
    await asyncio.sleep(1)
    assert (reader.counts, reader.card, reader.heat_map) == (2, None, None)


@in_skipping_loop
async def test_a_slow_hint_says_so_and_is_dropped_by_a_move_or_by_closing():
    reader = Reader.of_position(ONE_TWO_ONE, task=slow_task)
    reader.coach.hint()
    reader.coach.hint()
    assert "Working" in reader.words and len(reader.heard) == 1
    await settle()
    assert "inside the frame" in reader.words

    reader.coach.close()
    reader.coach.hint()
    reader.coach.follow(edited(ONE_TWO_ONE, 1, 1, "F"), (0, 0))
    await settle()
    assert "another hint" in reader.words
    reader.coach.hint()
    reader.coach.close()
    await settle()
    assert reader.card is None


@in_skipping_loop
async def test_slow_odds_are_on_while_they_are_counted_and_can_be_called_off():
    reader = Reader.of_position(ONE_TWO_ONE, task=slow_task)
    reader.coach.toggle_odds()
    assert "Working" in reader.words and reader.card.odds_are_on and reader.heat_map is None
    reader.press("Show odds")
    await settle()
    assert (reader.card, reader.counts) == (None, 0)
    reader.coach.toggle_odds()
    await settle()
    assert reader.heat_map and reader.words is None


def test_a_position_too_tangled_to_count_says_so_and_leaves_the_odds_off():
    reader = Reader.of_position(Position.from_view(LATTICE, LATTICE_MINES))
    reader.coach.toggle_odds()
    assert "no odds are shown" in reader.words and not reader.card.odds_are_on
    assert not reader.helped


def test_the_odds_show_on_the_board_even_where_flags_cover_every_cell_beside_a_number():
    reader = Reader.of_position(Position.from_view(["1F..."], 2))
    reader.coach.toggle_odds()
    assert reader.figures == [[(2, 0)]] and reader.heat_map.beside_numbers[2, 0] == 33


def test_a_wrong_flag_beside_a_reduced_1_1_is_crossed_before_the_numbers_are_read():
    reader = Reader.of_position(edited(ONE_TWO_ONE, 2, 1, "F"))
    for words in ("The crossed flag is wrong", "Do not count the crossed flag"):
        reader.coach.hint()
        assert reader.words.startswith(words) and reader.marked("misplaced") == [(2, 1)]
    reader.coach.hint()
    assert reader.marked("safe") == [(2, 1)]

"""The viewer's odds are of the frame on show, or absent with a reason."""

from engine import Board, Game, Move
from engine.position import Position
from tests.engine.solver.support import LATTICE, LATTICE_MINES
from tests.ui.fakes import in_skipping_loop, settle
from tests.ui.learn.coach.support import new_task, slow_task
from ui.learn.coach.heat_map import heat_map_of
from ui.learn.review.frame_odds import FrameOdds

BOARD = Board.from_rows(["*...", "....", "....", "...*"])
MOVES = [Move(0, "open", 1, 0), Move(0, "open", 0, 1), Move(0, "flag", 1, 1), Move(0, "open", 0, 0)]
BLANK, FIRST, SECOND, FLAGGED, LOST = (Game(BOARD, MOVES[:n]).position for n in range(5))


def watched(task, position):
    odds, seen = FrameOdds(task, position), []
    odds.changed.connect(lambda: seen.append(odds.note.key if odds.note else odds.heat_map))
    odds.toggle()
    return odds, seen


def test_each_frame_has_its_odds_or_the_reason_for_none_until_they_are_turned_off():
    odds, seen = watched(new_task(), BLANK)
    for position in (FIRST, SECOND, FLAGGED, LOST, Position.from_view(LATTICE, LATTICE_MINES)):
        odds.follow(position)
    odds.toggle()
    odds.follow(FIRST)
    counted = [heat_map_of(FIRST), heat_map_of(SECOND)]
    assert seen == ["odds.not_begun", *counted, "odds.game_over", "hint.odds_unknown", None]


@in_skipping_loop
async def test_a_slow_count_is_dropped_with_its_frame_and_no_old_figure_stays():
    odds, seen = watched(slow_task(), FIRST)
    odds.follow(SECOND)
    await settle()
    assert seen == ["hint.working", "hint.working", heat_map_of(SECOND)]
    odds.follow(FIRST)
    assert odds.heat_map is None
    odds.toggle()
    await settle()
    assert seen[3:] == ["hint.working", None]

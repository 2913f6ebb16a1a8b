"""An exported game has the same numbers when it is imported again, or the screen says which not."""

from hypothesis import given
from hypothesis import strategies as st

from engine import Board, Game, Move
from engine.formats import read
from engine.tally import Miss
from tests.engine.games import games
from ui.game.log import Log
from ui.game.trace import Trace
from ui.records.finished_game import FinishedGame
from ui.records.record import record_of
from ui.records.replays.evf_caveats import Caveats, evf_caveats
from ui.records.replays.replay_files import as_evf, imported_game

BOARD = Board.from_rows(["..*.", "...."])


def finished(log, trace):
    record = record_of("g", log, trace.misses, mode="custom", source="random", ended=10**12)
    return FinishedGame(record, log, trace)


def played(*moves, board=BOARD, plays_on=False):
    timed = [Move(100 * number, *move) for number, move in enumerate(moves)]
    path = tuple((t, x + 0.5, y + 0.5) for t, _, x, y in timed)
    return finished(Log(board, timed, plays_on), Trace(path))


def imported_again(game):
    return imported_game(read(as_evf(game, "")), "i", 0)


@st.composite
def any_games(draw):
    """Every kind of move, useful or wasted, with or without a mouse and clicks off the board."""
    board, moves = draw(games())
    game, kept = Game(board), []
    for move in moves:
        if game.status == "playing":
            game.apply(move)
            kept.append(move)
    times = st.sampled_from([move.t for move in kept] or [0])
    misses = draw(st.lists(st.builds(Miss, times, st.sampled_from(["left", "right"])), max_size=3))
    path = [(t, x + 0.25, y + 0.75) for t, _, x, y in kept if len(kept) > 1]
    trace = Trace(draw(st.sampled_from([(), tuple(path)])), tuple(sorted(misses)))
    return finished(Log(board, kept), trace)


@given(any_games())
def test_every_number_is_read_back_or_named(game):
    again, told = imported_again(game), evf_caveats(game)
    here, there = game.record, again.record
    assert (here.outcome, here.board_hash) == (there.outcome, there.board_hash)
    for name in ("bbbv_solved", "left", "right", "double", "wasted"):
        pair = getattr(here, name), getattr(there, name)
        assert told.numbers.get(name) == (None if pair[0] == pair[1] else pair)
    assert ("flags" in told.numbers) == (here.used_flags != there.used_flags)
    assert ("time" in told.numbers) == (here.time_ms // 10 != there.time_ms // 10)
    if not told.numbers:
        assert game.log.tally(game.trace.misses)[2:] == again.log.tally(again.trace.misses)[2:]
    if "path" not in told.numbers and "export.no_path" not in told.notes:
        assert abs((game.trace.length or 0) - (again.trace.length or 0)) <= 0.1


def test_a_plain_game_needs_no_word():
    game = played(("open", 0, 0), ("flag", 2, 0), ("chord", 1, 0), ("open", 3, 0), ("open", 3, 1))
    assert (game.record.outcome, evf_caveats(game)) == ("won", Caveats([], {}))


def test_question_marks_keep_their_clicks_and_only_removing_one_is_wasted():
    marks = [(kind, 3, 0) for kind in ("flag", "question", "clear")]
    told = evf_caveats(played(("open", 0, 0), *marks, ("open", 2, 0)))
    assert told == Caveats(["export.no_questions"], {"wasted": (0, 1)})


def test_a_chord_on_a_zero_is_named_as_the_open_that_it_becomes():
    moves = ("open", 3, 0), ("flag", 1, 0), ("open", 0, 0), ("clear", 1, 0), ("chord", 0, 0)
    told = evf_caveats(played(*moves, board=Board.from_rows(["....*."])))
    assert (told.numbers["double"], told.numbers["left"]) == ((1, 0), (2, 3))


def test_a_game_without_a_mouse_is_said_to_gain_a_path():
    game = played(("open", 0, 0), ("open", 2, 0))._replace(trace=Trace())
    assert evf_caveats(game) == Caveats(["export.no_path"], {})


def test_a_game_that_went_on_after_a_mine_is_said_to_end_there():
    cells = (0, 0), (2, 0), (2, 1), (3, 0), (3, 1)
    game = played(*(("open", *cell) for cell in cells), plays_on=True)
    again = imported_again(game).record
    assert (game.record.outcome, again.outcome, again.time_ms) == ("cleared", "lost", 100)
    assert evf_caveats(game).notes == ["export.ends_at_mine"]

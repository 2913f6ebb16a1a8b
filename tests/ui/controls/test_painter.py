import random

import pytest

from engine import Board, Game, Move, Spec, generate
from engine.position import Position
from ui.controls.painter import Painter
from ui.controls.viewport import Room, Viewport

SEED = bytes(range(32))
LARGE = Spec(60, 40, 60)


class Page(Painter):
    """Holds what a browser would, and counts the cells that are written."""

    def __init__(self, spec, room=(1200, 800)):
        self.viewport = Viewport()
        self.viewport.lay_out((spec.width, spec.height), Room(*room, 56))
        super().__init__(self.viewport)
        self.cells, self.hidden, self.written, self.busy = {}, set(), [], False
        self.forget_position()
        self.rebuild()
        self.settle()

    def settle(self):
        """Gives how many cells each frame wrote."""
        counts = []
        while self.busy:
            self.written = []
            self.draw_frame()
            counts.append(len(self.written))
        self.written = []
        return counts

    def shown(self, attribute="data-state"):
        pairs = ((cell, attributes.get(attribute)) for cell, attributes in self.cells.items())
        return {cell: value for cell, value in pairs if value not in (None, "covered")}

    def play(self, game, kind, cell):
        changed = game.apply(Move(0, kind, *cell))
        self.paint_change(game.position, changed, cell, ripple=True)

    def _empty_grid(self):
        self.cells, self.hidden = {}, set()

    def _build_row(self, row, faces):
        self.cells |= {cell: {"data-state": face} for cell, face in faces.items()}
        self.written += faces

    def _hide_row(self, row, hidden):
        (self.hidden.add if hidden else self.hidden.remove)(row)

    def _write_face(self, cell, face, wave):
        self._write_decoration(cell, "data-state", face)

    def _write_decoration(self, cell, attribute, value):
        self.cells[cell][attribute] = value
        self.written.append(cell)

    def _ask_for_frames(self, wanted):
        self.busy = wanted


def faces(game):
    every_face = {cell: game.face(*cell) for cell in game.grid.cells(game.grid.full)}
    return {cell: face for cell, face in every_face.items() if face != "covered"}


def flooded(spec=LARGE, cell=(5, 30)):
    page, game = Page(spec), Game(generate(spec, SEED, *cell))
    page.play(game, "open", cell)
    return page, game


def test_a_board_of_expert_s_size_is_drawn_at_once():
    page, game = flooded(Spec(30, 16, 1), (4, 4))
    assert not page.busy and page.shown() == faces(game)
    page.replace(None)
    assert not page.busy and not page.shown()


def test_a_large_flood_starts_at_the_click_and_no_frame_writes_much():
    page, game = flooded()
    assert {y for _, y in page.shown()} == {30}
    for _ in range(4):
        page.draw_frame()
    rows = {y for _, y in page.shown()}
    assert rows == set(range(min(rows), max(rows) + 1)) and min(rows) < 30 < max(rows)
    assert max(page.settle()) <= 300
    assert page.shown() == faces(game)


def test_the_rows_in_view_come_first():
    page, game = Page(LARGE), Game(generate(LARGE, SEED, 5, 30))
    page.viewport.zoom_by(3)
    in_view = [y for y in range(LARGE.height) if page.viewport.shows((30, y))]
    page.play(game, "open", (5, 30))
    page.written = []
    while page.busy:
        page.draw_frame()
    order = list(dict.fromkeys(y for _, y in page.written))
    assert set(in_view) - {30} <= set(order[: len(in_view) + 2])


@pytest.mark.parametrize("take_away", [Page.replace, Page.cover])
def test_a_new_game_or_a_pause_leaves_nothing_on_show(take_away):
    page, _ = flooded()
    page.settle()
    take_away(page, None)
    while page.busy:
        assert not page.shown()
        page.draw_frame()
    assert not page.shown() and len(page.cells) == LARGE.cells


def test_a_game_that_another_tab_played_on_does_not_blink():
    page, game = flooded()
    page.settle()
    later = game.copy()
    later.apply(Move(0, "flag", *game.grid.cells(game.board.mine_mask)[0]))
    page.replace(later.position)
    assert faces(game).items() <= page.shown().items()
    assert len(page.written) + sum(page.settle()) == 1


def test_a_position_typed_as_text_is_drawn_and_an_edit_writes_one_cell():
    page = Page(Spec(3, 2, 2))
    page.replace(Position.from_view(["F?.", "18."], 2))
    assert page.shown() == {(0, 0): "flag", (1, 0): "question", (0, 1): "1", (1, 1): "8"}
    page.written = []
    page.paint(Position.from_view(["F?.", "12."], 2))
    assert page.written == [(1, 1)] and page.shown()[1, 1] == "2"


def test_other_numbers_in_the_same_cells_are_not_taken_for_the_same_game():
    page = Page(LARGE)
    ones, twos = (Position.from_view([digit * 60] * 39 + ["." * 60], 60) for digit in "12")
    page.replace(ones)
    page.settle()
    page.replace(twos)
    assert "1" not in page.shown().values()


def test_a_move_on_the_largest_board_reads_and_writes_only_the_cell_that_it_changed(monkeypatch):
    page, game = flooded(Spec(100, 100, 500))
    page.settle()
    read, face = [], Position.face
    monkeypatch.setattr(
        Position, "face", lambda self, *cell: read.append(cell) or face(self, *cell)
    )
    mine = game.grid.cells(game.board.mine_mask)[0]
    page.play(game, "flag", mine)
    assert read == page.written == [mine] and not page.busy


def test_only_what_differs_from_an_adopted_grid_is_written():
    moves = [Move(0, "open", 2, 1), Move(0, "flag", 0, 0), Move(0, "question", 0, 1)]
    game, page = Game(Board.from_rows(["*..", "*.."]), moves[1:]), Page(Spec(3, 2, 2))
    page.adopt("F..?.0")
    page.replace(game.position)
    assert page.written == [(2, 1)]


@pytest.mark.parametrize("room", [(1200, 800), (400, 800)])
def test_the_newest_state_wins_whatever_comes_between_two_frames(room):
    chance, page = random.Random(1), Page(LARGE, room)
    game = Game(generate(LARGE, SEED, 5, 30))
    cells = game.grid.cells(game.grid.full)
    for _ in range(25):
        for _ in range(6):
            action = chance.choice(["open", "flag", "clear", "frame", "odds", "dialog", "new"])
            if action == "frame":
                page.draw_frame()
            elif action == "dialog":
                page.conceal(chance.random() < 0.5)
            elif action == "new":
                game = Game(generate(LARGE, chance.randbytes(32), 5, 30))
                page.replace(game.position)
                assert not page.shown()
            elif action != "odds":
                page.play(game, action, chance.choice(cells))
        odds = dict.fromkeys(chance.sample(cells, chance.choice([3, 900])), str(chance.random()))
        page.decorate("data-odds", odds)
        page.conceal(False)
        page.settle()
        assert (page.shown(), page.shown("data-odds"), page.hidden) == (faces(game), odds, set())

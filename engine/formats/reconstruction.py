"""Working out a game's moves from its mouse events, with the mouse and rules of a live game."""

from ..game import Game
from ..grid import Cell
from ..mouse import Button, Click, Mouse
from ..move import Move
from ..tally import Miss
from .errors import FormatError
from .fields.player_names import UTF_8, printable_name
from .limits import MAX_MOVES, check_duration
from .parsed_file import ParsedFile
from .replay import Pointer, Replay

_BUTTONS: dict[str, Button] = {"l": "left", "r": "right", "m": "middle"}


def reconstruct(format_name: str, parsed: ParsedFile, encoding: str) -> Replay:
    board, events, size = parsed.board, parsed.events, parsed.cell_size
    if events is None:
        return Replay(format_name, board)
    rebuilt = _Reconstruction(parsed)
    game = rebuilt.game
    t = index = opening_index = 0
    for index, (t, name, x, y) in enumerate(events):
        if name != "mv":
            if rebuilt.start_ms is None:
                opening_index = index
            cell = x // size, y // size
            rebuilt.handle(t, name, cell if board.grid.contains(*cell) else None)
            if game.status != "playing":
                break
    if parsed.error_if_unfinished and game.status == "playing":
        raise parsed.error_if_unfinished
    rebuilt.finish(t)
    time_ms = rebuilt.game_time(t)
    check_duration(time_ms)
    played = range(0) if rebuilt.start_ms is None else range(opening_index, index + 1)
    return Replay(
        format_name,
        board,
        tuple(rebuilt.moves),
        printable_name(parsed.player.decode(UTF_8 if parsed.is_utf_8 else encoding, "replace")),
        game.status,
        time_ms,
        rebuilt.counts["left"],
        rebuilt.counts["right"],
        rebuilt.counts["double"],
        Pointer(events, rebuilt.start_ms or 0, size, played) if events else None,
        # A clock that ran backwards must not leave a miss after the end.
        tuple(miss._replace(t=min(miss.t, time_ms)) for miss in rebuilt.misses),
        parsed.started,
        parsed.no_guess,
        parsed.aided,
        None if parsed.is_utf_8 else parsed.player,
    )


class _Reconstruction:
    """A game, its log and its click counts, fed one button event at a time."""

    def __init__(self, parsed: ParsedFile) -> None:
        self.game = Game(parsed.board)
        self.moves: list[Move] = []
        self.misses: list[Miss] = []
        self.counts = {"left": 0, "right": 0, "double": 0}
        self.start_ms: int | None = None
        self._mouse = Mouse(lambda cell: not self.game.is_open(*cell))
        self._question_marks = parsed.question_marks
        self._left_click_chords = parsed.left_click_chords
        self._shifted = False
        self._clicks = 0

    def handle(self, t: int, name: str, cell: Cell | None) -> None:
        if click := self._click(name, cell):
            self._make(t, click)

    def finish(self, t: int) -> None:
        """Count a right press that was still waiting to become part of a chord."""
        if self._mouse.right_waiting:
            self._make(t, Click("right", None))

    def game_time(self, t: int) -> int:
        """An event's time on the game's clock, which starts at the first opening."""
        if self.start_ms is None:
            return 0
        return max(t - self.start_ms, self.moves[-1].t if self.moves else 0)

    def _click(self, name: str, cell: Cell | None) -> Click | None:
        mouse = self._mouse
        if name == "pf":
            return Click("right", cell)
        if name == "mt":
            self._question_marks = not self._question_marks
            return None
        if name == "cc":
            mouse.left = mouse.right = True
            return None
        if name == "sc":
            self._shifted, name = True, "lc"
        button = _BUTTONS[name[0]]
        is_press = name[1] == "c" if len(name) == 2 else not getattr(mouse, button)
        if is_press:
            return mouse.press(button, cell)
        return self._release_left(cell) if button == "left" else mouse.release(button, cell)

    def _release_left(self, cell: Cell | None) -> Click | None:
        shifted, self._shifted = self._shifted, False
        click = self._mouse.release("left", cell)
        if shifted:
            return Click("double", cell) if cell else None
        if click and cell and self._left_click_chords and self.game.is_open(*cell):
            return Click("double", cell)
        return click

    def _make(self, t: int, click: Click) -> None:
        self._clicks += 1
        if self._clicks > MAX_MOVES:
            raise FormatError("too_many_moves", limit=MAX_MOVES)
        # Other programs count no chord before the first opening, nor one outside the board.
        if click.kind == "double" and (self.start_ms is None or click.cell is None):
            return
        self.counts[click.kind] += 1
        if click.cell is None:
            self.misses.append(Miss(self.game_time(t), click.kind))
        else:
            move = Move(self.game_time(t), self._move_kind(click.kind, *click.cell), *click.cell)
            self.moves.append(move)
            self.game.apply(move)
        if self.start_ms is None:
            self._start_or_forget(t)

    def _move_kind(self, click_kind: str, x: int, y: int) -> str:
        if click_kind == "right":
            return self.game.position.next_mark(x, y, self._question_marks)
        return "open" if click_kind == "left" else "chord"

    def _start_or_forget(self, t: int) -> None:
        """Before the first opening, clicks count only for as long as a mark stands."""
        game = self.game
        if game.opened or game.exploded:
            self.start_ms = t
        elif not (game.flags or game.questions):
            self.counts = dict.fromkeys(self.counts, 0)
            self.moves.clear()
            self.misses.clear()

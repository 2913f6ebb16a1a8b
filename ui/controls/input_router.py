"""Every finger, button and key on the page, as one board sees them.

It hears of fingers, buttons and keys that are nowhere near the board too, since they change what
an input on the board means. Times are the events' own.
"""

from typing import Literal

from engine.grid import Cell
from engine.mouse import Button
from ui.controls import keyboard
from ui.controls.board_guard import DOUBLE_PRESS_MS, FINGER_REACH, MOUSE_REACH, BoardGuard
from ui.controls.intents import InputDevice, Intent, primary
from ui.controls.keyboard import Key
from ui.controls.mouse import MouseControls
from ui.controls.surface import Surface, reveal
from ui.controls.touch import ClickButton, TouchControls
from ui.controls.viewport import Point

# What the keys act on: the cell under the mouse, the cursor, or after a touch, nothing.
Aim = Literal["mouse", "cursor", "none"]

# A fast player's next inputs are already on their way when a game ends or the board shifts.
LATE_INPUT_MS = 500
# A click that comes this soon after a release belongs to it.
_OWN_CLICK_MS = 100
# In place of a finger's number.
_MOUSE = -1


class InputRouter:
    def __init__(self, surface: Surface) -> None:
        self._surface = surface
        self._guard = BoardGuard(surface.viewport)
        self.mouse = MouseControls(surface, self._act)
        self.touch = TouchControls(surface, self._act)
        self.aim: Aim = "cursor"
        # Off in a replay, where the same keys work the playback.
        self.plays_by_key = True
        # What each finger that is down, and the mouse, began on.
        self._began_on: dict[int, Literal["board", "cover", "elsewhere"]] = {}
        self._button_is_down = False
        self._released_at: float | None = None

    def cancel(self) -> None:
        """Drop every press and gesture under way, so that no move comes of it."""
        for pointer, place in self._began_on.items():
            if place == "cover":
                self._began_on[pointer] = "elsewhere"
        self.mouse.cancel()
        self.touch.cancel()

    def mode_changed(self) -> None:
        """A mouse press was made for the other mode. Fingers take their turn with the switch."""
        self.mouse.cancel()

    def board_replaced(self, now: float) -> None:
        """Another position is on show, so no input from before now was meant for it."""
        self._guard.reopen()
        self.board_changed(now)

    def board_changed(self, now: float, *, unawares: bool = False) -> None:
        """The board has moved or its game has ended. `unawares` if the player could not know."""
        self.cancel()
        # On an untouched board any cell is as good as another.
        if self._surface.position is not None:
            self._guard.hold_off(now + LATE_INPUT_MS if unawares else now)

    def finger_down(
        self,
        finger: int,
        point: Point,
        time: float,
        *,
        on_board: bool,
        first: bool,
        button: ClickButton | None = None,
    ) -> None:
        """A finger touches the page. `first` means that no other finger is on the screen.

        `button` clicks the button under it. It is called only where the browser would not click.
        """
        self.aim = "none"
        with_mouse = self.mouse.held
        self.mouse.cancel()
        if first:
            self.touch.forget()
            self._began_on.clear()
        meant = not with_mouse and self._begin(finger, point, time, FINGER_REACH, on_board=on_board)
        on_board &= not self._surface.covered
        self.touch.down(finger, point, time, on_board=on_board, may_act=meant, button=button)

    def finger_up(self, finger: int, point: Point, time: float) -> None:
        self.touch.up(finger, point, time)
        self._end(finger, point, time)

    def finger_lost(self, finger: int) -> None:
        """The browser has taken it, for a gesture of its own or as a palm."""
        self._began_on.pop(finger, None)
        self.touch.lose(finger)

    def button_down(
        self, button: Button, point: Point, time: float, *, on_board: bool, control: bool, held: int
    ) -> None:
        """`held` is how many buttons are now down, this one included."""
        self.aim, self._button_is_down = "mouse", True
        self.touch.spoil()
        if self.mouse.held:
            self.mouse.press(button, point)
        elif held <= 1 and self._begin(_MOUSE, point, time, MOUSE_REACH, on_board=on_board):
            self.mouse.press(button, point, control=control)

    def button_up(self, button: Button, point: Point, time: float) -> None:
        self._button_is_down = False
        self.mouse.release(button, point)
        self._end(_MOUSE, point, time)

    def mouse_moved(self, point: Point, *, any_held: bool) -> None:
        self.aim = "mouse"
        if any_held:
            self.mouse.move(point)
        else:
            # Any release happened somewhere that the page could not see.
            self._button_is_down = False
            self.mouse.cancel()

    def wheel(self, point: Point, delta: Point, pinching: bool, time: float) -> None:
        self.aim = "mouse"
        before = self._surface.viewport.placement
        self.mouse.wheel(point, delta, pinching, time)
        # A trackpad sends a little scrolling with many a click.
        if self._surface.viewport.placement != before:
            self.cancel()

    def clicked_unseen(self, cell: Cell, time: float) -> None:
        """A screen reader or a voice command may click a cell without pressing it."""
        if self._released_at is None or time - self._released_at > _OWN_CLICK_MS:
            self._act(primary(self._surface.settings.flag_mode), cell, "keyboard")

    def has_clicked(self, time: float) -> bool:
        """Whether a browser's click at this time repeats one that overlapping fingers have made."""
        just_lifted = self._released_at is not None and time - self._released_at <= DOUBLE_PRESS_MS
        return self.aim == "none" and self.touch.overlapped and just_lifted

    def focused(self, on_cell: bool, by_keyboard: bool) -> None:
        """The focus moved, and not by the game's own doing."""
        if by_keyboard or (not on_cell and self.aim == "mouse" and not self._button_is_down):
            self.aim = "cursor"

    def key_down(self, key: Key) -> bool:
        """Handle a key, and return whether it was meant for the board."""
        if key.focus != "elsewhere":
            if self.plays_by_key and keyboard.is_step(key):
                self.aim = "cursor"
                self.cancel()
                keyboard.move_cursor(self._surface, key)
                return True
            if not key.control and key.name in keyboard.ZOOM_STEPS:
                self.cancel()
                keyboard.zoom(self._surface, key, keep_cursor=self._cursor_shows(key))
                return True
            if self._takes(key):
                return True
        if key.name in keyboard.PRESS_A_BUTTON and key.focus in ("control", "elsewhere"):
            self._guard.key_went_elsewhere(key.name, key.time)
        else:
            self._guard.forget()
        return False

    @property
    def _over(self) -> bool:
        position = self._surface.position
        return position is not None and position.status != "playing"

    def _begin(
        self, pointer: int, point: Point, time: float, reach: float, *, on_board: bool
    ) -> bool:
        """Note where a press began, and say whether it may become a move."""
        self._began_on.pop(pointer, None)
        if not on_board:
            self._began_on[pointer] = "elsewhere"
        elif self._guard.admits_pointer(point, time, reach):
            self._began_on[pointer] = "cover" if self._surface.covered else "board"
        return self._began_on.get(pointer) == "board"

    def _end(self, pointer: int, point: Point, time: float) -> None:
        began_on, self._released_at = self._began_on.pop(pointer, "board"), time
        if began_on != "board":
            self._guard.pointer_went_elsewhere(point, time)
        if began_on == "cover":
            self._surface.ask_to_uncover()

    def _act(self, intent: Intent, cell: Cell, device: InputDevice) -> None:
        settings = self._surface.settings
        if not self._over:
            self._surface.act(intent, cell, device)
        elif settings.click_restarts and intent == primary(settings.flag_mode):
            self._began_on = dict.fromkeys(self._began_on, "elsewhere")
            self._surface.ask_for_next_game()

    def _cursor_shows(self, key: Key) -> bool:
        return self.aim == "cursor" and key.focus == "board"

    def _target(self, key: Key) -> Cell | None:
        if self.aim == "mouse":
            return self._surface.hovered()
        return self._surface.cursor if self._cursor_shows(key) else None

    def _takes(self, key: Key) -> bool:
        """Play a key that is for the game, and say whether it was."""
        if not self.plays_by_key or key.control or key.name not in keyboard.INTENTS:
            return False
        cell = self._target(key)
        taken = self._plays(key, cell)
        if taken and not key.repeat and self._guard.admits_key(key.name, key.time, cell):
            self._play(key, cell)
        return taken

    def _plays(self, key: Key, cell: Cell | None) -> bool:
        if self._over:
            # A button that was reached by keyboard keeps its Space.
            reached = key.focus == "control" and self.aim == "cursor"
            return key.name == keyboard.NEXT_GAME and not reached
        return cell is not None

    def _play(self, key: Key, cell: Cell | None) -> None:
        surface = self._surface
        if self._over:
            self._guard.key_went_elsewhere(key.name, key.time, cell)
            surface.ask_for_next_game()
        elif surface.covered:
            self._guard.key_went_elsewhere(key.name, key.time)
            surface.ask_to_uncover()
        elif cell and self.aim == "cursor" and not surface.viewport.shows(cell):
            reveal(surface, cell)
        elif cell:
            # Move the focus to the board, or the same key would also press the focused button.
            surface.focus(cell)
            surface.act(keyboard.INTENTS[key.name], cell, "keyboard")

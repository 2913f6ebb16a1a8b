"""A surface to play on."""

from engine.position import Position
from tests.ui.fakes import FakePreferences
from ui.controls.viewport import Room, Viewport
from ui.settings import Settings

IN_PLAY = Position.from_view(["1........", *["." * 9] * 8], 1)


class FakeSurface:
    """A board of 40-pixel cells whose corner is at (6, 6)."""

    def __init__(self, position=None, size=(9, 9), flag_mode=False):
        self.settings = Settings(FakePreferences())
        self.settings.set("flag_mode", flag_mode)
        self.viewport = Viewport()
        self.viewport.lay_out(size, Room(size[0] * 40 + 12, size[1] * 40 + 12, 40))
        self.position = position
        self.covered = False
        self.cursor, self.under_mouse = (4, 4), None
        self.acts, self.asked, self.announced = [], [], []

    def act(self, intent, cell, device):
        self.acts.append((intent, cell))

    def ask_to_uncover(self):
        self.asked.append("uncover")
        self.covered = False

    def ask_for_next_game(self):
        self.asked.append("next game")
        self.position = None

    def hovered(self):
        return self.under_mouse

    def focus(self, cell):
        self.cursor = cell

    def announce(self, message):
        self.announced.append(message.key)

    def view_moved(self, *, settled):
        self.settled = settled


def at(x, y):
    """The middle of a cell of a FakeSurface."""
    return 26 + 40 * x, 26 + 40 * y

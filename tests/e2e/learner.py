"""Someone at a lesson or a drill, who reads each position off the screen."""

import re

from playwright.sync_api import Locator, expect

from engine.grid import Cell
from engine.solver import Analysis
from tests.e2e.player import Player
from tests.engine.training.test_study import START, WALL
from ui.game import same_board
from ui.game.boards.links import write_link
from ui.game.log import Log

# It opens on a 1-2-1 under the mines at (2, 2) and (4, 2).
WALL_LINK = write_link(same_board.challenge(Log(WALL, [START])))
_SYMBOLS = {"covered": ".", "flag": "F"}


class Learner:
    """`screen` is `drill` or `lesson`."""

    def __init__(self, player: Player, screen: str = "drill") -> None:
        self.player = player
        self.screen = screen
        self.stage = f"#{screen}-stage"

    def part(self, name: str) -> Locator:
        return self.player.page.locator(f"#{self.screen}-{name}")

    def wait_for_question(self) -> None:
        expect(self.part("on")).to_be_disabled()

    def status(self) -> str:
        return self.part("status").inner_text()

    def view(self) -> list[str]:
        faces = self.player.faces(self.stage)
        width, height = (max(cell[axis] for cell in faces) + 1 for axis in (0, 1))
        return [
            "".join(_SYMBOLS.get(faces[x, y], faces[x, y]) for x in range(width))
            for y in range(height)
        ]

    def risks(self) -> dict[Cell, float]:
        self.wait_for_question()
        view = self.view()
        left = int(re.findall(r"\d+", self.status())[-1])
        analysis = Analysis(view, left + "".join(view).count("F"))
        cells = ((x, y) for y, row in enumerate(view) for x, face in enumerate(row) if face == ".")
        return {cell: analysis.risk(cell) for cell in cells}

    def choice(self, *, right: bool = True) -> tuple[Cell, bool]:
        """A cell, and whether to call it a mine."""
        risks = self.risks()
        safest, riskiest = min(risks, key=risks.get), max(risks, key=risks.get)
        if not right:
            return (riskiest, False) if risks[riskiest] else (safest, True)
        return (riskiest, True) if risks[riskiest] == 1 and risks[safest] else (safest, False)

    def answer(self, *, right: bool = True) -> None:
        """With a mouse, in flag mode."""
        cell, is_mine = self.choice(right=right)
        point = self.player.centre(cell, self.stage)
        self.player.page.mouse.click(*point, button="left" if is_mine else "right")
        expect(self.part("text").locator(".right" if right else ".wrong")).to_be_visible()

    def go_on(self) -> None:
        self.part("on").press("Enter")

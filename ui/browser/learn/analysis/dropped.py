"""Which of the things that are dropped on the page go to the analysis board."""

from typing import Any

from ui.browser.platform.folders import is_folder
from ui.browser.platform.transfer import PickedFile
from ui.learn.analysis.position_files import holds_position


async def is_a_position(dropped: list[Any]) -> bool:
    is_one_file = len(dropped) == 1 and not is_folder(dropped[0])
    return is_one_file and await holds_position(PickedFile(dropped[0]))

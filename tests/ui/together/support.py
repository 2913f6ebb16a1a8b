"""Friends who send one another races."""

from urllib.parse import parse_qsl

from engine import LEVELS
from tests.ui.fakes import BEGINNER, Device, settle
from ui.game.boards.links import write_link
from ui.together.race_links import Race, read_race_link, with_race
from ui.together.rivals import as_ghost

DAY = "2027-01-15"


def by_link(game, name, answered=None):
    link = write_link(with_race(game.board_again(), Race(as_ghost(game, name), answered)))
    return read_race_link(dict(parse_qsl(link[1:])), LEVELS["expert"])


async def a_win(setup=BEGINNER):
    tab = await Device().tab(setup)
    if tab.play.game is None:
        tab.act("tap")
        await settle()
    await tab.win(ms_a_move=500)
    return tab, await tab.latest_game()


async def friend_at(setup):
    device = Device()
    device.time.salt = "friend"
    return await device.tab(setup)

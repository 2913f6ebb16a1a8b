"""Long work, as only a browser can show it."""

from engine import Game, Move, Spec
from tests.e2e.player import faces

_SLICES_BEFORE_EACH_TIMER = """async () => {
    const work = (await minesweeperShell.python).runPython(`
import asyncio, time
import js

async def work():
    for _ in range(100):
        time_up = time.perf_counter() + 0.005
        while time.perf_counter() < time_up:
            pass
        js.window.slices += 1
        await asyncio.sleep(0.001)

js.window.slices = 0
asyncio.gather(work(), work())
`);
    const counts = [];
    while (slices < 200) {
        const before = slices;
        await new Promise((resolve) => setTimeout(resolve, 5));
        counts.push(slices - before);
    }
    await work;
    return counts;
}"""


def test_timers_take_turns_with_two_tasks_that_work_in_slices(new_player):
    player = new_player().visit()
    assert max(player.page.evaluate(_SLICES_BEFORE_EACH_TIMER)) <= 6


def test_a_large_board_is_drawn_over_frames_and_keeps_up_with_the_game(new_player):
    player = new_player(settings={"welcomed": True, "flag_mode": False})
    board = player.start_seeded(Spec(50, 40, 100))
    page, mine = player.page, board.grid.cells(board.mine_mask)[-1]
    player.click(mine, "right")
    position = faces(Game(board, [Move(0, "open", 4, 4), Move(0, "flag", *mine)]))

    def drawn():
        player.wait_until("!document.querySelector('#board[aria-busy]')")
        return player.faces()

    assert drawn() == position
    page.keyboard.press("p")
    assert set(player.faces().values()) == {"covered"}
    page.keyboard.press("p")
    player.menu()
    player.close_dialog()
    assert drawn() == position and player.cell(mine).is_visible()
    page.click("#new-game")
    assert set(player.faces().values()) == {"covered"} and drawn().keys() == position.keys()

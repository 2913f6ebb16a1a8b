"""Long work, as only a browser can show it."""

from playwright.sync_api import expect

from engine import Game, Move, Spec, generate
from engine.formats import read, write_evf
from tests.e2e.player import SEED, faces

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
# For each progress bar, the number of frames that began with it in full view.
_COUNT_FRAMES_OF_BARS = """() => {
    window.barFrames = new Map();
    const frame = () => {
        for (const bar of document.querySelectorAll("progress.working")) {
            const inView = getComputedStyle(bar).opacity === "1" && bar.offsetHeight > 0;
            barFrames.set(bar, (barFrames.get(bar) ?? 0) + inView);
        }
        requestAnimationFrame(frame);
    };
    frame();
}"""
_AS_DROPPED_FILE = """text => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([Uint8Array.from(text, (c) => c.charCodeAt())], "game.evf"));
    return transfer;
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


def bars_of_a_file_s_journey(player, clicks):
    """Drop, watch, measure and export a game, and count the frames of each bar that it shows."""
    board = generate(Spec(30, 16, 99), SEED, 4, 4)
    mine = board.grid.cells(board.mine_mask)[-1]
    marks = (Move(10 * n, "flag" if n % 2 else "clear", *mine) for n in range(1, clicks))
    moves = (Move(0, "open", 4, 4), *marks)
    page = player.visit().page
    page.evaluate(_COUNT_FRAMES_OF_BARS)
    transfer = page.evaluate_handle(_AS_DROPPED_FILE, write_evf(board, moves).decode("latin-1"))
    page.dispatch_event("#stage", "drop", {"dataTransfer": transfer})
    page.wait_for_selector(".review-line")
    page.keyboard.press("End")
    assert player.faces("#replay-stage") == faces(Game(board, moves))
    player.press("Numbers")
    expect(player.dialog.get_by_role("row", name="All")).to_contain_text(str(clicks))
    player.close_dialog()
    player.press("Export")
    assert read(player.saved_by("Save")).moves == moves
    return page.evaluate("[...barFrames.values()]")


def test_a_long_file_works_and_each_pause_comes_after_its_bar_is_painted(new_player):
    frames = bars_of_a_file_s_journey(new_player(), 5000)
    # Importing, opening, measuring, checking the export and saving it. The first frame has been
    # painted once a second begins.
    assert [count >= 2 for count in frames] == [True] * 5


def test_an_ordinary_file_shows_a_bar_only_while_it_is_imported(new_player):
    assert len(bars_of_a_file_s_journey(new_player(), 300)) == 1

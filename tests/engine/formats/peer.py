"""What ms_toollib makes of a file."""

import json
import math
import subprocess
import sys

# An error inside ms_toollib aborts the interpreter, so it gets one of its own.
PEER = """
import json, sys, ms_toollib
for path in sys.argv[1:]:
    video = getattr(ms_toollib, path[-3:].title() + "Video")(path)
    video.parse()
    fair = video.is_fair  # Analysing replaces the file's word with its own.
    video.analyse()
    video.current_time = 1e9
    rows = ["".join("*" if cell == -1 else "." for cell in row) for row in video.board]
    opened = [[x, y] for y, row in enumerate(video.game_board) for x, c in enumerate(row) if c < 9]
    print(json.dumps({
        "rows": rows, "won": video.is_completed, "time_ms": video.rtime_ms, "opened": opened,
        "clicks": [video.left, video.right, video.double], "bbbv": video.bbbv, "mode": video.mode,
        "player": video.player_identifier, "start": video.start_time, "end": video.end_time,
        "path": video.path, "fair": fair,
    }))
"""


def length_in_pixels(replay):
    """The path's length as ms_toollib measures it: on the board, with cells of 16 pixels."""
    width, height = replay.board.width, replay.board.height
    places = [(x, y) for _, x, y in replay.path() if 0 <= x < width and 0 <= y < height]
    return 16 * sum(map(math.dist, places, places[1:]))


def read_by_the_peer(files, folder):
    paths = [folder / f"{number}.evf" for number in range(len(files))]
    for path, data in zip(paths, files, strict=True):
        path.write_bytes(data)
    return ask_the_peer(paths)


def ask_the_peer(paths):
    output = subprocess.check_output([sys.executable, "-c", PEER, *paths], text=True)
    return [json.loads(line) for line in output.splitlines()]

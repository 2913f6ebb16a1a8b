"""Opening a file that was picked or dropped: a replay, a board or a backup."""

from collections.abc import Callable
from typing import Any

from engine.formats import FormatError, check_size, read
from ui.browser.navigator import Navigator
from ui.browser.platform.transfer import read_file
from ui.kit.device import TimeSource
from ui.kit.translation import Message
from ui.records.history import History
from ui.records.importing import format_message, imported_game


async def open_replays(
    go: Navigator, history: History, time: TimeSource, files: list[Any]
) -> list[Message]:
    """Keep each game in the history, show it if there is only one, and say what went wrong."""
    problems = []
    for file in files:
        try:
            check_size(file.size)
            replay = read(await read_file(file), file.name)
        except (FormatError, OSError) as error:
            reason = (
                format_message(error)
                if isinstance(error, FormatError)
                else Message("file.unreadable")
            )
            problems.append(Message("file.refused", {"name": file.name, "reason": reason}))
            continue
        record, log = imported_game(replay, history.player, time.wall())
        if log.moves and await history.log(record.id) is None:
            await history.add(record, log)
        if len(files) == 1:
            heading = Message("replay.imported", {"name": replay.player or file.name})
            go.replay(log, heading, player=replay.player, file=replay)
    return problems


async def open_dropped(
    go: Navigator,
    history: History,
    time: TimeSource,
    files: list[Any],
    tell: Callable[[Message], object],
) -> None:
    go.close_all()
    if files[0].name.lower().endswith(".json"):
        go.backup(dropped=files[0])
    elif len(files) > 1:
        go.history(dropped=files)
    else:
        for problem in await open_replays(go, history, time, files):
            tell(problem)

"""Opening a file that was picked or dropped: a replay, a board or a backup."""

from typing import TYPE_CHECKING, Any

from engine.formats import FormatError, check_size, read
from ui.browser.platform.transfer import read_file
from ui.kit.translation import Message
from ui.records.importing import format_message, imported_game

if TYPE_CHECKING:
    from ui.browser.app import App


async def open_replays(app: "App", files: list[Any]) -> list[Message]:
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
        record, log = imported_game(replay, app.history.player, app.platform.wall())
        if log.moves and await app.history.log(record.id) is None:
            await app.history.add(record, log)
        if len(files) == 1:
            heading = Message("replay.imported", {"name": replay.player or file.name})
            app.open("replay", log=log, heading=heading, player=replay.player, file=replay)
    return problems


async def open_dropped(app: "App", files: list[Any]) -> None:
    app.close_screens()
    if files[0].name.lower().endswith(".json"):
        app.open("data", dropped=files[0])
    elif len(files) > 1:
        app.open("history", dropped=files)
    else:
        for problem in await open_replays(app, files):
            app.notices.show(problem)

"""Whether a dropped file is for the analysis board."""

from engine.formats import MAX_BYTES, FormatError, read
from ui.records.replays.replay_import import ReplayFile

_POSITION_ENDINGS = (".board", ".mine")
_TEXT_ENDINGS = (".csv", ".md", ".text", ".tsv", ".txt")


async def holds_position(file: ReplayFile) -> bool:
    """A text file may also be a RAWVF replay."""
    name = file.name.lower()
    if name.endswith(_POSITION_ENDINGS):
        return True
    if "." in name and not name.endswith(_TEXT_ENDINGS):
        return False
    try:
        read(await file.read(0, MAX_BYTES + 1))
    except FormatError as error:
        return error.code in ("unknown_format", "position_only")
    except OSError:
        pass
    return False

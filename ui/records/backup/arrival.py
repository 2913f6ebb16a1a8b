"""Where an import leaves the player: at which level, and with which game on the screen."""

from ui.game.boards.setup import Setup
from ui.game.play import Play
from ui.game.session import Session
from ui.game.switcher import Switcher
from ui.records.backup.summary import Imported


def arrive(imported: Imported, session: Session, switcher: Switcher, *, watching: bool) -> None:
    """Show the backup's level and game, unless the player has left the import to play."""
    if imported.level and not imported.level_is_chosen:
        session.remember_level(imported.level)
    destination = _destination(imported, session.play) if watching or not session.busy else None
    if destination:
        switcher.switch(*destination)
    elif session.play.kind.own_level:
        # A reload must still come back to the game on the screen.
        session.remember_level(session.play.setup)


def _destination(imported: Imported, shown: Play) -> tuple[Setup, str | None] | None:
    if any(save.id == shown.id for save in imported.arrived):
        return None
    progress = shown.own_moves if shown.status == "playing" else 0
    if further := [save for save in imported.arrived if save.own_moves > progress]:
        best = max(further, key=lambda save: (save.setup == imported.level, save.own_moves))
        return best.setup, best.id
    settled_in = imported.level_is_chosen or shown.well_under_way or not shown.kind.own_level
    return None if imported.level is None or settled_in else (imported.level, None)

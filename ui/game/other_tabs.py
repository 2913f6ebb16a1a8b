"""Keeps the game on the screen in step with what other tabs and imports store of it."""

from ui.game.play import Play
from ui.game.saves.saves import Saves
from ui.game.session import Session
from ui.game.switcher import Switcher
from ui.kit.tasks import spawn
from ui.kit.translation import Message
from ui.storage import keys
from ui.storage.database import StorageError, overlaps
from ui.storage.players import Players


class OtherTabs:
    def __init__(
        self, session: Session, switcher: Switcher, saves: Saves, players: Players
    ) -> None:
        self._session = session
        self._switcher = switcher
        self._saves = saves
        self._reading: Play | None = None
        players.changed.connect(self._changed)
        session.returned.connect(self._catch_up_if_behind)
        # A read that failed is tried again at the next move.
        session.moved.connect(lambda *_: self._catch_up_if_behind())

    def _changed(self, prefix: str) -> None:
        play = self._session.play
        folder, endings = play.save_folder, keys.record_key(play.setup.mode, play.id)
        ours = any(overlaps(prefix, each) for each in (folder, endings, keys.erasure_key(play.id)))
        if ours and play.status == "playing":
            self._saves.set_behind(play, True)
            self._catch_up_if_behind()

    def _catch_up_if_behind(self) -> None:
        play = self._session.play
        is_due = self._saves.is_behind(play) and not self._session.is_hidden
        if is_due and self._reading is not play:
            self._reading = play
            spawn(self._catch_up(play))

    async def _catch_up(self, play: Play) -> None:
        try:
            while self._saves.is_behind(play) and self._session.play is play and not play.over:
                await self._read(play)
        except StorageError:
            self._saves.set_behind(play, True)
        finally:
            if self._reading is play:
                self._reading = None

    async def _read(self, play: Play) -> None:
        session, saves, before = self._session, self._saves, (len(play.moves), play.assisted)
        saves.set_behind(play, False)
        stored = next((s for s in await saves.games(play.setup.slot) if s.id == play.id), None)
        ended = stored is None and await saves.has_ended(play.setup.mode, play.id)
        merged = await saves.open(stored) if stored else None
        # What happened here or elsewhere during the read is not in it.
        if (len(play.moves), play.assisted) != before:
            saves.set_behind(play, True)
        if saves.is_behind(play) or session.play is not play or play.over:
            return
        if ended:
            saves.forget(play)
            self._switcher.start_over()
            session.noticed.emit(Message("notice.finished_elsewhere"))
        elif merged is None:
            # Another tab replaced it and dropped its save, but this one may want to play on.
            saves.forget(play)
        elif not {*saves.move_parts(play).values()} <= {*saves.move_parts(merged).values()}:
            # The save was dropped, and has since come back from an older copy.
            saves.forget(play)
            saves.save(play)
        elif self._extent(merged) != self._extent(play):
            session.show_newer_copy(merged)
        else:
            session.raise_clock(merged.clock.played)

    def _extent(self, play: Play) -> tuple[int, bool]:
        return len(self._saves.move_parts(play)), play.assisted

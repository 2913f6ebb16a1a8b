"""Keeps the game on the screen in step with other tabs that play it too."""

from collections.abc import Awaitable, Callable

from ui.game.play import Play
from ui.game.saves import Saves, save_prefix
from ui.game.session import Session
from ui.game.setup import Setup
from ui.kit.tasks import spawn
from ui.kit.translation import Message


class OtherTabs:
    def __init__(
        self, session: Session, saves: Saves, has_ended: Callable[[Play], Awaitable[bool]]
    ) -> None:
        self._session = session
        self._saves = saves
        self._has_ended = has_ended
        session.returned.connect(self._returned)

    def changed(self, key: str) -> None:
        """Another tab wrote or dropped this key."""
        play = self._session.play
        ours = key.startswith(save_prefix(play)) and not key.endswith("/state")
        if ours and play.status == "playing" and not play.behind:
            play.behind = True
            if not self._session.is_hidden:
                spawn(self._catch_up(play))

    def _returned(self) -> None:
        if self._session.play.behind:
            spawn(self._catch_up(self._session.play))

    async def _catch_up(self, play: Play) -> None:
        session, made = self._session, len(play.moves)
        finished_elsewhere = await self._has_ended(play)
        saved = await self._saves.load(play.setup, prefer=play.id)
        if session.play is not play or play.status != "playing":
            return
        if len(play.moves) != made:
            await self._catch_up(play)
        elif saved and saved.id == play.id:
            saved.view, saved.paused = play.view, play.paused
            session.show(saved)
        elif finished_elsewhere:
            session.show(session.fresh(Setup(play.setup.spec)))
            session.noticed.emit(Message("notice.finished_elsewhere"))
        else:
            # The other tab started anew, but this one may want to play on.
            play.behind = False
            self._saves.forget(play)

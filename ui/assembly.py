"""Builds the interface's parts and joins them. The page and the tests both start from here."""

from typing import NamedTuple

from ui.game.saves import Saves
from ui.game.session import Session
from ui.game.setup import Setup, remembered_spec
from ui.game.tabs import OtherTabs
from ui.kit.device import Platform, Preferences
from ui.kit.storage import Store
from ui.online.account import Account
from ui.online.api import Api
from ui.online.connection import Connection
from ui.online.outbox import Courier, Outbox, entry_for
from ui.online.referee import PATIENCE_SECONDS, ServerReferee
from ui.records.history import History
from ui.records.recorder import Recorder
from ui.settings import Settings


class Server(NamedTuple):
    """How to reach the API, and how many seconds a first tap waits for it."""

    api: Api
    courier: Courier
    patience: float = PATIENCE_SECONDS


class Parts:
    """Only the code that builds views may hold this. It hands each view the parts that it uses."""

    def __init__(
        self, platform: Platform, preferences: Preferences, store: Store, server: Server | None
    ) -> None:
        self.platform = platform
        self.preferences = preferences
        self.store = store
        self.settings = Settings(preferences)
        self.history = History(store)
        self.saves = Saves(store, platform, tab=platform.random_bytes(3).hex())
        self.recorder = Recorder(platform, self.saves, self.history)
        first = Setup(remembered_spec(self.settings.board))
        self.session = Session(platform, self.settings, self.saves, self.recorder, first)
        self.tabs = OtherTabs(self.session, self.saves, self.recorder.has_ended)
        self.connection = self._connect(server) if server else None

    def changed_elsewhere(self, key: str) -> None:
        if key.startswith("game/"):
            self.history.changed_elsewhere()
        self.tabs.changed(key)

    def _connect(self, server: Server) -> Connection:
        platform = self.platform
        account = Account(server.api, self.preferences, self.history, platform.random_bytes)
        outbox = Outbox(server.courier, server.api)
        referee = self.session.referee = ServerReferee(account, server.patience)
        self.recorder.submit = lambda play: outbox.add(entry_for(play, platform.wall()))
        return Connection(self.session, account, outbox, referee)

"""Builds the interface's parts and joins them. The page and the tests both start from here."""

from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from ui.game.saves import Saves
from ui.game.session import Session
from ui.game.switcher import Switcher
from ui.game.tabs import OtherTabs
from ui.kit.device import Platform, Preferences
from ui.kit.storage import Database
from ui.kit.store import Companions, Store
from ui.kit.tasks import Job, later
from ui.learn.judgements import Judgements
from ui.learn.newcomer import Newcomer
from ui.online.account import Account
from ui.online.api import Api
from ui.online.connection import Connection
from ui.online.outbox import Courier, Outbox
from ui.online.referee import PATIENCE_SECONDS, ServerReferee
from ui.online.sync.schedule import Sync
from ui.records.adoption import Adoption
from ui.records.history import History
from ui.records.journal import Journal, recent_marks
from ui.records.recorder import Recorder
from ui.records.rescue import Rescue
from ui.settings import Settings
from ui.updates import Activity

if TYPE_CHECKING:
    from ui.learn.advice import Percent
    from ui.learn.train.trainer import Trainer
    from ui.online.entrance import Entrance
    from ui.records.backup.exporting import Exporter
    from ui.records.backup.importing import Importer
    from ui.records.importing import ReplayImporter
    from ui.records.listing import Arrangement
    from ui.records.played import Played
    from ui.records.racing import Racing
    from ui.records.signature import Signature

_UPKEEP_AFTER_MS = 2000


class Server(NamedTuple):
    """How to reach the API, and how many seconds a first tap waits for it."""

    api: Api
    courier: Courier
    patience: float = PATIENCE_SECONDS


class Parts:
    """Only the code that builds views may hold this. It hands each view the parts that it uses."""

    def __init__(
        self,
        platform: Platform,
        preferences: Preferences,
        database: Database,
        server: Server | None,
    ) -> None:
        self.platform = platform
        self.preferences = preferences
        self._journal = Journal()
        marks_for_sync: Companions = self._journal.marks_for if server else lambda _: {}
        self.store = store = Store(database, recent_marks, marks_for_sync)
        self.settings = Settings(preferences)
        rescue = Rescue(store, preferences)
        self.history = History(store, rescue, platform)
        self.judgements = Judgements(store, self.history, platform)
        self.saves = saves = Saves(store, platform)
        self.recorder = Recorder(store, rescue, platform, saves, self.history)
        self.session = Session(platform, self.settings, saves, self.recorder)
        self.switcher = Switcher(self.session, saves, self.recorder, platform)
        self.newcomer = Newcomer(self.session, self.settings, self.history)
        # A backup that is being saved or imported.
        self.transfer = Job()
        self.connection = self._connect(server) if server else None
        is_gone = self.connection.account.is_gone if self.connection else None
        self.adoption = Adoption(self.history, is_gone)
        OtherTabs(self.session, self.switcher, saves, store)
        rescue.recover()

    @property
    def activities(self) -> tuple[Activity, ...]:
        """What an update must wait for."""
        return self.session, self.switcher, self.store, self.transfer

    @cached_property
    def arrangement(self) -> "Arrangement":
        """History's filters and order, which last as long as the page."""
        from ui.records.listing import Arrangement

        return Arrangement()

    def keep_digest(self, screens: Activity) -> None:
        """Start keeping the digest up to date at the first move, or soon after start-up."""

        def begin(*_: object) -> None:
            timer.cancel()
            stop_listening()
            later(0, load_and_keep)

        def load_and_keep() -> None:
            from ui.records.upkeep import Upkeep

            Upkeep(self.history, self.store, self.session, (screens, self.transfer))

        timer, stop_listening = later(_UPKEEP_AFTER_MS, begin), self.session.moved.connect(begin)

    def exporter(self) -> "Exporter":
        # Backups are loaded on first use, to keep start-up short.
        from ui.records.backup.exporting import Exporter

        waiting = self.connection.outbox.all_waiting if self.connection else None
        return Exporter(self.store, self.settings, self.platform, waiting)

    def importer(self) -> "Importer":
        from ui.records.backup.importing import Importer

        return Importer(self.store, self.settings, self.saves, self.recorder, self.platform)

    def replay_importer(self) -> "ReplayImporter":
        from ui.records.importing import ReplayImporter

        return ReplayImporter(self.store, self.history, self.platform)

    def racing(self) -> "Racing":
        from ui.records.racing import Racing

        return Racing(self.switcher, self.recorder, self.history, self.platform)

    def signature(self, game: "Played") -> "Signature":
        from ui.records.signature import Signature

        profile = self.connection.account.profile if self.connection else None
        return Signature(game, self.settings, profile["name"] if profile else "")

    def trainer(self, percent: "Percent") -> "Trainer":
        from ui.learn.train.mining import Miner
        from ui.learn.train.trainer import Trainer

        miner = Miner(self.store, self.history, self.settings, self.platform, self.session)
        return Trainer(self.history, miner, self.platform, percent)

    def entrance(self) -> "Entrance":
        from ui.online.entrance import Entrance

        assert self.connection is not None, "a site without an API has no accounts"
        return Entrance(self.connection.account, self.preferences, self.history, self.platform)

    def _connect(self, server: Server) -> Connection:
        platform = self.platform
        account = Account(server.api, self.preferences, self.history, platform)
        outbox = Outbox(server.courier, server.api)
        referee = self.session.referee = ServerReferee(account, self.settings, server.patience)
        self.recorder.send = outbox.add
        sync = Sync(account, self.store, self.history, platform, self.transfer)
        self._journal.grew.connect(sync.soon)
        self.transfer.rested.connect(sync.soon)
        return Connection(self.session, self.recorder, account, outbox, referee, sync)

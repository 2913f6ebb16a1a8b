"""Builds each screen from the parts that it uses. A screen's code is loaded when it first opens."""

from collections.abc import Callable
from functools import cached_property, partial
from importlib import import_module
from typing import TYPE_CHECKING, Any

from ui.assembly import Parts
from ui.browser.game_tools import GameTools
from ui.browser.navigator import Question
from ui.browser.platform.dialogs import Dialogs
from ui.browser.platform.feedback import Feedback
from ui.browser.platform.service_worker import ServiceWorker
from ui.game.boards.links import write_link
from ui.game.log import Log
from ui.kit.tasks import spawn
from ui.kit.translation import Message
from ui.online.connection import Connection
from ui.online.sync.schedule import Sync
from ui.together.rivals import answered_by

if TYPE_CHECKING:
    from ui.learn.train.trainer import Start, Trainer
    from ui.records.finished_game import FinishedGame
    from ui.together.ghost import Ghost


class Router:
    def __init__(
        self,
        parts: Parts,
        dialogs: Dialogs,
        feedback: Feedback,
        tools: GameTools,
        worker: ServiceWorker,
        tell: Callable[[Message], object],
    ) -> None:
        self._parts = parts
        self._dialogs = dialogs
        self._feedback = feedback
        self._tell = tell
        self._tools = tools
        self._worker = worker

    @property
    def any_open(self) -> bool:
        return self._dialogs.busy

    def close_all(self) -> None:
        self._dialogs.close_all()

    def open_address(self, address: str) -> None:
        """Open the screen that `?screen=` names, if there is one."""
        screens: dict[str, Callable[[], None]] = {
            "daily": self.daily,
            "history": self.history,
            "settings": self.settings,
            "statistics": self.statistics,
            "train": self.train,
        }
        if address in screens:
            screens[address]()

    def menu(self) -> None:
        from ui.browser.menu.menu_screen import MenuScreen

        parts = self._parts
        MenuScreen(
            self._dialogs,
            self,
            self._tools,
            parts.session,
            parts.history,
            parts.platform,
            parts.connection,
            self._worker,
        ).open()

    def levels(self) -> None:
        from ui.browser.game.levels_screen import LevelsScreen

        parts = self._parts
        LevelsScreen(
            self._dialogs, parts.settings, parts.session, parts.switcher, parts.saves
        ).open()

    def guide(self) -> None:
        from ui.browser.learn.guide_screen import GuideScreen

        GuideScreen(self._dialogs, self, self._parts.settings, self._feedback).open()

    def train(self) -> None:
        from ui.browser.learn.train.train_screen import TrainScreen

        parts = self._parts
        TrainScreen(
            self._dialogs, self, self._trainer, self._sync, parts.adoption(), parts.settings
        ).open()

    def training(self) -> None:
        self._drill(self._trainer.daily, self.lesson)

    def lesson(self, topic: str) -> None:
        self._drill(partial(self._trainer.lesson, topic), None)

    def practice(self, topic: str) -> None:
        self._drill(partial(self._trainer.practice, topic), self.lesson)

    def timed_run(self) -> None:
        self._drill(self._trainer.timed_run, self.lesson)

    def own_drills(self) -> None:
        self._drill(self._trainer.own_games, self.lesson)

    def find_it(self, log: Log, move: int) -> None:
        self._drill(partial(self._trainer.moment, log, move), self.lesson)

    def keys(self) -> None:
        from ui.browser.game.shortcuts_screen import KeysScreen

        KeysScreen(self._dialogs).open()

    def daily(self) -> None:
        from ui.browser.records.daily_screen import DailyScreen

        parts = self._parts
        DailyScreen(
            self._dialogs, self, parts.history, self._sync, parts.switcher, parts.platform
        ).open()

    def statistics(self) -> None:
        from ui.browser.records.statistics_screen import StatisticsScreen

        parts, mode = self._parts, self._parts.session.play.setup.mode
        StatisticsScreen(
            self._dialogs, self, parts.history, self._sync, parts.judgements, mode
        ).open()

    def history(self, dropped: list[Any] | None = None) -> None:
        from ui.browser.records.history_screen import HistoryScreen

        parts = self._parts
        screen = HistoryScreen(
            self._dialogs,
            self,
            parts.history,
            self._sync,
            parts.adoption(),
            parts.replay_importer,
            parts.arrangement,
            self._tell,
        )
        screen.open()
        if dropped:
            screen.take(dropped)

    def backup(self, dropped: Any = None, *, save: bool = False) -> None:
        from ui.browser.records.backup_screen import BackupScreen, Transfers

        parts = self._parts
        transfers = Transfers(
            parts.transfer,
            parts.exporter(),
            parts.importer(),
            parts.adoption(),
            parts.history,
            parts.judgements,
        )
        screen = BackupScreen(
            self._dialogs,
            transfers,
            parts.session,
            parts.switcher,
            parts.platform,
            self._tell,
            has_accounts=parts.connection is not None,
        )
        screen.open()
        if dropped:
            screen.take(dropped)
        elif save:
            screen.save()

    def safekeeping(self) -> None:
        from ui.browser.records.safekeeping_screen import SafekeepingScreen

        connection = self._parts.connection
        SafekeepingScreen(self._dialogs, self, connection.account if connection else None).open()

    def settings(self) -> None:
        from ui.browser.menu.settings_screen import SettingsScreen

        SettingsScreen(self._dialogs, self, self._parts.settings).open()

    def install(self) -> None:
        from ui.browser.menu.install_screen import InstallScreen

        connection = self._parts.connection
        InstallScreen(self._dialogs, self, bool(connection and connection.account.key)).open()

    def about(self) -> None:
        from ui.browser.menu.about_screen import AboutScreen

        AboutScreen(self._dialogs).open()

    def join(self, *, returning: bool = False) -> None:
        from ui.browser.online.join_screen import JoinScreen

        account, entrance = self._connection.account, self._parts.entrance()
        JoinScreen(self._dialogs, self, account, entrance, returning).open()

    def pair(self, code: str, owner: dict[str, str] | None = None) -> None:
        from ui.browser.online.join_screen import PairScreen

        account, entrance = self._connection.account, self._parts.entrance()
        PairScreen(self._dialogs, self, account, entrance, code, owner).open()

    def add_device(self) -> None:
        from ui.browser.online.add_device_screen import AddDeviceScreen

        AddDeviceScreen(self._dialogs, self, self._connection.account).open()

    def account(self, *, login: bool = False) -> None:
        from ui.browser.online.account_screen import AccountScreen

        account, sync, adoption = (
            self._connection.account,
            self._connection.sync,
            self._parts.adoption(),
        )
        AccountScreen(self._dialogs, self, account, sync, adoption, login=login).open()

    def sign_out(self) -> None:
        from ui.browser.online.sign_out_screen import SignOutScreen

        SignOutScreen(self._dialogs, self, self._parts.signing_out(), self._connection.sync).open()

    def leaderboards(self) -> None:
        from ui.browser.online.leaderboards_screen import LeaderboardsScreen
        from ui.online.leaderboards import Leaderboards

        parts, account = self._parts, self._connection.account
        boards = Leaderboards(account, parts.players, parts.platform)
        spec = parts.session.play.setup.spec
        LeaderboardsScreen(self._dialogs, self, account, boards, spec).open()

    def outbox(self) -> None:
        from ui.browser.online.outbox_screen import OutboxScreen

        OutboxScreen(self._dialogs, self._connection.outbox, self._connection.decisions).open()

    def admin(self) -> None:
        from ui.browser.online.admin_screen import AdminScreen

        AdminScreen(self._dialogs, self, self._connection.account).open()

    def confirm(self, question: Question, then: Callable[[], object], **values: str) -> None:
        from ui.browser.kit.confirm_screen import ConfirmScreen

        ConfirmScreen(self._dialogs, question, then, values).open()

    def share(self, query: str) -> None:
        from ui.browser.kit.share_screen import ShareScreen

        ShareScreen(self._dialogs, query).open()

    def challenge(self, game: "FinishedGame", answered: "Ghost | None" = None) -> None:
        from ui.browser.together.challenge_screen import ChallengeScreen

        if not game.can_be_raced:
            self.share(write_link(game.board_again()))
            return
        answered = answered or answered_by(game)
        ChallengeScreen(self._dialogs, game, answered, self._parts.signature(game)).open()

    def race(self, game: "FinishedGame", *, watched: bool = False) -> None:
        self._parts.racing().start(game, watched=watched)
        self.close_all()

    def race_result(self, own: "FinishedGame | None" = None) -> None:
        from ui.together.race_links import Race, race_of

        play = self._parts.session.play
        rival, answered = race_of(play.setup) or Race()
        if rival and (other := own or answered):
            from ui.browser.together.race_result_screen import RaceResultScreen

            RaceResultScreen(self._dialogs, self, self._parts.racing(), play, rival, other).open()

    def numbers(self, game: "FinishedGame") -> None:
        from ui.browser.records.replays.numbers_screen import NumbersScreen

        NumbersScreen(self._dialogs, game).open()

    def export(self, game: "FinishedGame") -> None:
        from ui.browser.records.replays.export_screen import ExportScreen

        ExportScreen(self._dialogs, game, self._parts.signature(game)).open()

    def replay(self, game: "FinishedGame", heading: Message) -> None:
        from ui.browser.records.replays.replay_screen import ReplayScreen

        parts = self._parts
        ReplayScreen(
            self._dialogs, self, parts.settings, parts.switcher, parts.platform, game, heading
        ).open()

    def open_dropped(self, dropped: list[Any]) -> None:
        spawn(self._open_dropped(dropped))

    async def _open_dropped(self, dropped: list[Any]) -> None:
        from ui.browser.platform.progress import progress_bar

        self.close_all()
        with progress_bar(self._dialogs.locale) as show_share:
            from ui.browser.records.import_panel import open_dropped

            # The viewer is loaded now, to shorten the turn that opens it.
            import_module("ui.browser.records.replays.replay_screen")
            await open_dropped(dropped, self, self._parts.replay_importer(), self._tell, show_share)

    def _drill(self, start: "Start", open_lesson: Callable[[str], None] | None) -> None:
        from ui.browser.learn.train.drill_screen import DrillScreen

        settings = self._parts.settings
        DrillScreen(
            self._dialogs, settings, self._feedback, self._trainer, start, open_lesson
        ).open()

    @cached_property
    def _trainer(self) -> "Trainer":
        return self._parts.trainer(self._dialogs.locale.risk)

    @property
    def _sync(self) -> Sync | None:
        return self._parts.connection.sync if self._parts.connection else None

    @property
    def _connection(self) -> Connection:
        assert self._parts.connection is not None, "a site without an API offers no such screen"
        return self._parts.connection

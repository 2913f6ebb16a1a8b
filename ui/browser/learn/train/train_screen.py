"""Train: what to do now, the course, and one tap further, the figures."""

from datetime import date
from functools import partial

from engine.training.topics import TOPICS
from ui.browser.kit.adoption_offer import AdoptionOffer
from ui.browser.kit.records_screen import RecordsScreen
from ui.browser.learn.train.course_path import course_path
from ui.browser.learn.train.train_figures import topic_charts, topic_table
from ui.browser.navigator import App, Navigator
from ui.kit.dates import date_now, follow_date
from ui.kit.markup import Content, Handler, h, icon
from ui.kit.widgets import button, caption, select, switch
from ui.learn.advice.patterns import name_in_words
from ui.learn.train.due import due_after
from ui.learn.train.offers import Offer, offers
from ui.learn.train.plans import daily_attempts
from ui.learn.train.progress import Progress
from ui.learn.train.trainer import Trainer
from ui.online.sync.schedule import Sync
from ui.records.attempt import Attempt
from ui.records.merging.adoption import Adoption
from ui.settings import Settings

_SYMBOLS = {"daily": "calendar", "practice": "target", "own": "history", "timed": "clock"}


class TrainScreen(RecordsScreen):
    title = "train.title"
    style = "tall wide train"

    def __init__(
        self,
        go: Navigator,
        trainer: Trainer,
        sync: Sync | None,
        adoption: Adoption,
        settings: Settings,
    ) -> None:
        super().__init__(go, trainer.history, sync)
        self._miner = trainer.miner
        self._time = trainer.platform
        self._settings = settings
        self._adoption = AdoptionOffer(self, adoption, adopted=self._read_everything)
        self._attempts: list[Attempt] = []
        self._progress = Progress([], [])
        self._today, self._due = date_now(self._time), 0
        self._charted: str | None = None
        self._games_are_stale = True

    def opened(self) -> None:
        super().opened()
        for signal, listener in (
            (self.history.attempts_arrived, self.reread_soon),
            (self.history.changed, self._note_new_games),
            (self._miner.changed, self._draw_findings),
            (self.dialogs.closed, self._came_back),
        ):
            self.listeners.until_closed(signal.connect(listener))
        self.run(follow_date(self._time, self._turn_to))

    async def read(self) -> None:
        self._attempts = await self.history.attempts()
        self._due = await due_after(self._attempts, self.history, self._today)
        if self._games_are_stale:
            self._games_are_stale = False
            self._miner.refresh()
            # This reads every game, so it is done only on opening, and not after each lesson.
            self.run(self._adoption.look())

    def contents(self) -> Content:
        t = self.t
        self._progress = Progress(self._attempts, self._miner.games)
        main, *others = self._offers()
        imported = switch(
            t("train.imported"),
            t("train.imported.note"),
            self._settings.train_imported,
            self._include_imported,
        )
        figures = h(
            "div.stack",
            h("div.stack", self._table(), id="train-table"),
            h("div.stack", self._over_time(), id="train-charts"),
            imported,
        )
        is_unfolded = bool(self.element.querySelector("details[open]"))
        return h(
            "div.train-columns",
            h("div.train-now", self._main(main), id="train-now"),
            h("div.stack", course_path(t, self._progress, self.go.lesson), id="train-course"),
            h(
                "div.stack",
                h("div.levels", self._others(others), id="train-others"),
                self._adoption.part(),
                h("details", h("summary", t("train.progress")), figures, open=is_unfolded),
            ),
        )

    def _turn_to(self, today: date) -> None:
        if today != self._today:
            self._today = today
            self.reload()

    def _came_back(self) -> None:
        if self.dialogs.is_on_top(self):
            self.reload()

    def _note_new_games(self) -> None:
        self._games_are_stale = True

    def _read_everything(self) -> None:
        self._note_new_games()
        self.reload()

    def _include_imported(self, on: bool) -> None:
        self._settings.set("train_imported", on)
        self._miner.refresh()

    def _draw_findings(self) -> None:
        if self.dialogs.is_on_top(self):
            old_main, old_grasps = self._offers()[0], [*map(self._progress.grasp, TOPICS)]
            self._progress = progress = Progress(self._attempts, self._miner.games)
            main, *others = self._offers()
            # A button that is drawn again loses the press that is on it.
            if main != old_main:
                self.region.update("train-now", self._main(main))
            if [*map(progress.grasp, TOPICS)] != old_grasps:
                self.region.update("train-course", course_path(self.t, progress, self.go.lesson))
            self.region.update("train-others", self._others(others))
            self.region.update("train-table", self._table())
            # Drawing a list of choices again would close it.
            if not self.element.querySelector("select:focus"):
                self.region.update("train-charts", self._over_time())

    def _offers(self) -> list[Offer]:
        done = len(daily_attempts(self._attempts, self._today))
        return offers(self._progress, self._due, done, self.locale.percent)

    def _start(self, offer: Offer) -> Handler:
        go = self.go
        ways: dict[str, Handler] = {
            "daily": go.todays_training,
            "lesson": partial(go.lesson, offer.topic),
            "practice": partial(go.practice, offer.topic),
            "own": go.own_drills,
            "timed": go.timed_run,
        }
        return ways[offer.way]

    def _main(self, offer: Offer) -> Content:
        t, way = self.t, offer.way
        return (
            h("h3", t.say(offer.title)),
            h("p", t.say(offer.note)),
            button(t(f"train.start.{way}"), self._start(offer), "primary", id=f"train-{way}"),
        )

    def _others(self, others: list[Offer]) -> Content:
        t = self.t

        def row(offer: Offer) -> Content:
            words = icon(_SYMBOLS[offer.way]), caption(t.say(offer.title), t.say(offer.note))
            return h("button.level", words, id=f"train-{offer.way}", on_click=self._start(offer))

        no_guess = self._progress.loses_to_forced_guesses and h(
            "div.offer", h("p", t("train.no_guess")), button(t("train.levels"), self._levels)
        )
        return h("h3", t("train.others")), map(row, others), no_guess

    def _levels(self) -> None:
        self.dialogs.close_all()
        self.go.levels()

    def _table(self) -> Content:
        t, waiting = self.t, self._miner.waiting
        return (
            topic_table(self.locale, self._progress),
            bool(waiting) and h("p.note", t("train.mining", count=waiting)),
        )

    def _over_time(self) -> Content:
        def choose(topic: str) -> None:
            self._charted = topic
            self.region.update("train-charts", self._over_time())

        t, progress = self.t, self._progress
        weakest = progress.weakest(self.locale.percent)
        shown = self._charted or (weakest.topic if weakest else TOPICS[0])
        names = {topic: t.say(name_in_words(topic)) for topic in TOPICS}
        return (
            select(t("train.over_time"), names, shown, choose),
            h("div.charts", topic_charts(self.locale, progress, shown)),
        )


def build(app: App) -> TrainScreen:
    parts = app.parts
    return TrainScreen(app.go, app.trainer, app.sync, parts.adoption(), parts.settings)

"""The one viewer for games from the history, a leaderboard or a file."""

import asyncio
from functools import partial
from typing import Any, NamedTuple

from engine import SpecError
from engine.formats import FormatError, Replay, write_evf, write_mbf
from engine.solver import Review, review
from ui.browser.board.board_view import CELL_PIXELS
from ui.browser.board.stage import Stage, stage_markup
from ui.browser.navigator import Navigator
from ui.browser.platform.dialogs import Dialogs
from ui.browser.platform.dom import Listeners, by_id
from ui.browser.platform.transfer import download
from ui.browser.screens.dialog import Screen
from ui.game import reuse
from ui.game.links import spec_message, write_link
from ui.game.log import Log
from ui.game.switcher import Switcher
from ui.kit.device import TimeSource
from ui.kit.markup import Content, h
from ui.kit.tasks import in_slices, later
from ui.kit.translation import Message
from ui.kit.widgets import actions, button, problem, select, tool
from ui.learn.playback import SPEEDS, Playback
from ui.learn.timeline import mark_list, review_summary, timeline
from ui.records.replay_files import format_message
from ui.settings import Settings

_FRAME_MS = 30


class Watched(NamedTuple):
    """A game to watch. `file` is the replay file that it came from, if any."""

    log: Log
    heading: Message
    player: str
    file: Replay | None


class ReplayScreen(Screen):
    title = "replay.title"
    style = "tall replay"

    def __init__(
        self,
        dialogs: Dialogs,
        go: Navigator,
        settings: Settings,
        switcher: Switcher,
        time: TimeSource,
        game: Watched,
    ) -> None:
        super().__init__(dialogs)
        self.go = go
        self._settings = settings
        self._switcher = switcher
        self._time = time
        self._log, self._heading, self._player, self._file = game
        self._playback = Playback(game.log)
        self._review: Review | None = None
        self._speed: float = 1
        self._frame: asyncio.Handle | None = None
        self._frame_at = 0.0
        self._stage_listeners = Listeners()
        self.listeners.until_closed(self._stage_listeners.close)

    def heading(self) -> str:
        return self.t.say(self._heading)

    def body(self) -> Content:
        t, has_moves = self.t, bool(self._log.moves)
        return (
            stage_markup("replay-stage", t("replay.board")),
            h(
                "div.stack.replay-panel",
                self._controls() if has_moves else h("p.note", t("replay.board_only")),
                problem("replay-problem"),
                actions(
                    button(t("replay.practise"), self._practise, "primary"),
                    button(
                        t("numbers.title"),
                        lambda: self.go.numbers(self._log, file=self._file),
                    ),
                ),
                actions(
                    button(t("replay.challenge"), self._challenge, symbol="share"),
                    has_moves
                    and button(
                        "EVF",
                        partial(self._export, "evf"),
                        symbol="download",
                        aria_label=t("replay.evf"),
                    ),
                    button(
                        "MBF",
                        partial(self._export, "mbf"),
                        symbol="download",
                        aria_label=t("replay.mbf"),
                    ),
                ),
                has_moves and h("div.stack.tight", id="replay-review"),
            ),
        )

    def opened(self) -> None:
        self.listeners.until_closed(self.locale.changed.connect(self._mount))
        self.listeners.until_closed(self._pause)
        self.listeners.on_key(self.element, self._key_down)
        self._mount()
        if self._log.moves:
            self.run(self._make_review())
            self._toggle()

    def _controls(self) -> Content:
        t, playback = self.t, self._playback
        speeds = {str(speed): f"{self.locale.number(speed, None)}×" for speed in SPEEDS}
        slider = h(
            "input",
            id="replay-time",
            type="range",
            max=max(1, playback.length),
            aria_label=t("replay.timeline"),
            on_input=self._scrub,
        )
        return (
            h("div.timeline", h("div", id="replay-marks"), slider),
            h(
                "div.transport",
                tool(t("replay.previous"), "back", partial(self._step, -1)),
                h("span", id="replay-toggle"),
                tool(t("replay.next"), "forward", partial(self._step, 1)),
                h("span", id="replay-clock"),
                select(t("replay.speed"), speeds, str(self._speed), self._set_speed),
            ),
        )

    def _mount(self) -> None:
        self._stage_listeners.close()
        element, board = by_id("replay-stage"), self._log.board
        self._stage = Stage(element, self._settings, self.locale, self._stage_listeners)
        self._stage.inputs.hands.plays_by_key = False
        self._stage.show((board.width, board.height), self._playback.game, None)
        self._stage_listeners.until_closed(self._stage.placed.connect(self._draw_pointer))
        element.insertAdjacentHTML("beforeend", '<i id="replay-pointer" hidden></i>')
        if self._log.moves:
            self._draw(0)
            self._draw_toggle()
            self._draw_review()

    async def _make_review(self) -> None:
        def report(progress: float) -> None:
            by_id("review-progress").value = progress

        self._review = await in_slices(review(*self._log), self._time, report)
        self._draw_review()

    def _draw_review(self) -> None:
        t, locale, found = self.t, self.locale, self._review
        if found is None:
            bar = h("progress", id="review-progress", value=0)
            self.region.update("replay-review", h("label.note", t("review.working"), bar))
            return
        self.region.update("replay-marks", timeline(found, self._log.moves))
        self.region.update(
            "replay-review",
            review_summary(t, found, locale.risk),
            mark_list(t, found, self._log.moves, locale.duration, locale.risk, self._go_to_mark),
        )

    def _go_to_mark(self, move: int) -> None:
        """The position before the move, with the move's cell ringed."""
        self._pause()
        self._draw(self._playback.go_to(move))
        cell = self._log.moves[move][2:]
        self._stage.view.decorate("data-mark", {cell: "target"})
        self._stage.reveal(cell)

    def _toggle(self) -> None:
        if self._frame:
            self._pause()
            return
        if self._playback.at_end:
            self._draw(self._playback.go_to(0))
        self._frame_at = self._time.steady()
        self._frame = later(_FRAME_MS, self._advance)
        self._draw_toggle()

    def _pause(self) -> None:
        if self._frame:
            self._frame.cancel()
            self._frame = None
            self._draw_toggle()

    def _advance(self) -> None:
        now, playback = self._time.steady(), self._playback
        self._draw(playback.seek(playback.time + (now - self._frame_at) * self._speed))
        self._frame_at = now
        self._frame = later(_FRAME_MS, self._advance)
        if playback.at_end:
            self._pause()

    def _step(self, moves: int) -> None:
        self._pause()
        self._draw(self._playback.go_to(self._playback.position + moves))

    def _scrub(self, value: str) -> None:
        self._pause()
        self._draw(self._playback.seek(int(value)))

    def _set_speed(self, value: str) -> None:
        self._speed = next(speed for speed in SPEEDS if str(speed) == value)

    def _key_down(self, event: Any) -> None:
        if event.defaultPrevented or not self._log.moves or event.target.tagName == "SELECT":
            return
        everything = len(self._log.moves)
        steps = {"ArrowLeft": -1, "ArrowRight": 1, "Home": -everything, "End": everything}
        if event.key in steps:
            self._step(steps[event.key])
        elif event.key == " " and event.target.tagName not in ("BUTTON", "SUMMARY"):
            self._toggle()
        else:
            return
        event.preventDefault()

    def _draw(self, changed: int) -> None:
        playback, time = self._playback, self.locale.duration(int(self._playback.time))
        self._stage.show_position(playback.game, changed)
        self._stage.view.decorate("data-mark", {})
        self._draw_pointer()
        by_id("replay-time").value = playback.time
        by_id("replay-time").setAttribute("aria-valuetext", time)
        by_id("replay-clock").textContent = time

    def _draw_pointer(self) -> None:
        """Where a file says the pointer was; for other games, on the last move's cell."""
        move, dot = self._playback.last_move, by_id("replay-pointer")
        dot.hidden = move is None
        if move:
            path = self._file and self._file.pointer
            x, y = path.at(int(self._playback.time)) if path else (move.x + 0.5, move.y + 0.5)
            left, top = self._stage.viewport.point_of(x, y)
            scale = self._stage.viewport.tile / CELL_PIXELS
            dot.style.transform = f"translate({left}px, {top}px) scale({scale})"

    def _draw_toggle(self) -> None:
        name = "pause" if self._frame else "play"
        self.region.update("replay-toggle", tool(self.t(f"replay.{name}"), name, self._toggle))

    def _practise(self) -> None:
        try:
            setup, moves = reuse.practice(self._log, self._playback.position)
        except SpecError as error:
            self.show_problem("replay-problem", spec_message(error))
        else:
            self.dialogs.close_all()
            self._switcher.practise(setup, self._log.board, moves)

    def _challenge(self) -> None:
        try:
            query = write_link(reuse.challenge(self._log))
        except SpecError as error:
            self.show_problem("replay-problem", spec_message(error))
        else:
            self.go.share(text=self.t("replay.challenge.text"), query=query)

    def _export(self, extension: str) -> None:
        board, moves = self._log
        try:
            data = (
                write_evf(board, moves, player=self._player)
                if extension == "evf"
                else write_mbf(board)
            )
        except FormatError as error:
            self.show_problem("replay-problem", format_message(error))
        else:
            name = f"minesweeper-{board.width}x{board.height}-{self._playback.length}ms.{extension}"
            download(name, data)

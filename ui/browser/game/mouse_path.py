"""Has the boot script record the mouse's path for as long as the game's clock runs."""

import js

from ui.game.session import Session


def record_mouse_path(session: Session) -> None:
    recorder = js.minesweeperShell.path

    def follow_clock() -> None:
        play = session.play
        if play.clock.running:
            recorder.record(play.setup.spec.width, play.setup.spec.height, play.clock.played)
        else:
            recorder.stop()

    def after_move(*_: object) -> None:
        if session.play.own_moves == 1 or session.play.over:
            follow_clock()

    def start_afresh() -> None:
        recorder.take()
        follow_clock()

    session.take_stretch = recorder.take
    session.replaced.connect(start_afresh)
    session.changed.connect(follow_clock)
    session.moved.connect(after_move)

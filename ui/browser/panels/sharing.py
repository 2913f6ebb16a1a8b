"""Sharing the game on the screen, or a solved daily board from the calendar."""

from ui.browser.navigator import Navigator
from ui.browser.platform.locale import Locale
from ui.game.links import write_link
from ui.game.reuse import invitation
from ui.game.session import Session
from ui.records.record import Record


def share_daily(go: Navigator, locale: Locale, record: Record) -> None:
    again = "daily.share_second_try" if record.second_try else "daily.share"
    key = "daily.share_helped" if record.assisted else again
    text = locale.t(key, day=locale.day(str(record.day)), time=locale.duration(record.time_ms))
    go.share(text, f"?daily={record.day}")


def share_game(go: Navigator, locale: Locale, session: Session) -> None:
    play = session.play

    def share() -> None:
        go.share(locale.t("replay.challenge.text"), write_link(invitation(play)))

    def give_up_and_share() -> None:
        if session.play.id == play.id:
            session.unrank()
        share()

    # The link gives the mines away to whoever loses on it, the player included.
    if play.kind.refereed and not play.over:
        go.confirm("share_ranked", give_up_and_share)
    else:
        share()

"""The screens that can be opened. A view asks for one here, and need not import it."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Literal, Protocol

from ui.game.log import Log
from ui.kit.translation import Message

if TYPE_CHECKING:
    from ui.records.finished_game import FinishedGame
    from ui.together.ghost import Ghost

# Each is worded by the keys `QUESTION.title`, `QUESTION.text` and `QUESTION.yes`.
Question = Literal[
    "give_up",
    "share_ranked",
    "switch_account",
    "delete",
    "delete_games",
    "erase_games",
    "rotate",
    "sync_off",
]


class Navigator(Protocol):
    @property
    def any_open(self) -> bool: ...

    def close_all(self) -> None: ...

    def menu(self) -> None: ...

    def levels(self) -> None: ...

    def guide(self) -> None: ...

    def train(self) -> None: ...

    def training(self) -> None:
        """Today's training."""

    def lesson(self, topic: str) -> None: ...

    def practice(self, topic: str) -> None: ...

    def timed_run(self) -> None: ...

    def own_drills(self) -> None: ...

    def find_it(self, log: Log, move: int) -> None:
        """The position before a move, as an exercise."""

    def keys(self) -> None: ...

    def daily(self) -> None: ...

    def statistics(self) -> None: ...

    def history(self, dropped: list[Any] | None = None) -> None: ...

    def backup(self, dropped: Any = None, *, save: bool = False) -> None:
        """It starts by importing a `dropped` file, or with `save`, by saving one."""

    def safekeeping(self) -> None: ...

    def settings(self) -> None: ...

    def install(self) -> None: ...

    def about(self) -> None: ...

    def join(self, *, returning: bool = False) -> None: ...

    def pair(self, code: str, owner: dict[str, str] | None = None) -> None: ...

    def add_device(self) -> None: ...

    def account(self, *, login: bool = False) -> None:
        """With `login`, it opens at the form for an email and a password."""

    def sign_out(self) -> None: ...

    def leaderboards(self) -> None: ...

    def outbox(self) -> None: ...

    def admin(self) -> None: ...

    def confirm(self, question: Question, then: Callable[[], object], **values: str) -> None: ...

    def share(self, query: str) -> None: ...

    def challenge(self, game: "FinishedGame", answered: "Ghost | None" = None) -> None:
        """Share a game as a race, the answer to one, or a board. Raises SpecError as `race`."""

    def race(self, game: "FinishedGame", *, watched: bool = False) -> None:
        """Close every screen and race this game. Raises SpecError for a board too large to play."""

    def race_result(self, own: "FinishedGame | None" = None) -> None:
        """Show the current rival against `own`, or without it, against the ghost that it raced."""

    def numbers(self, game: "FinishedGame") -> None: ...

    def export(self, game: "FinishedGame") -> None: ...

    def replay(self, game: "FinishedGame", heading: Message) -> None: ...

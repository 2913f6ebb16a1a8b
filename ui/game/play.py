"""One game, from a covered board to its end."""

from collections import Counter
from collections.abc import Iterable
from typing import Literal, NamedTuple

from engine import RULES_VERSION, Board, Game, Move
from engine.position import Position
from ui.controls.intents import InputDevice, MoveKind
from ui.game.boards.setup import Setup
from ui.game.clock import Clock
from ui.game.kinds import RANKED, Kind
from ui.game.log import Log
from ui.storage import keys

Status = Literal["ready", "playing", "won", "lost"]
Pause = Literal["request", "hidden", "screen"]

WELL_UNDER_WAY_MOVES = 4
_WELL_UNDER_WAY_MS = 10_000


class Ticket(NamedTuple):
    """What the server gave for a ranked game, and the player it was given to."""

    game_id: str
    token: str
    player: str


class Play:
    def __init__(self, play_id: str, setup: Setup, clock: Clock) -> None:
        self.id = play_id
        self.setup = setup
        self.clock = clock
        self.seed = setup.seed
        self.rules = RULES_VERSION if setup.kind.own_level else setup.rules
        self.game: Game | None = None
        self.moves: list[Move] = []
        # How many of the moves came with the board; the clock waits for the player's own first.
        self.given = 0
        self.devices: Counter[InputDevice] = Counter()
        self.ticket: Ticket | None = None
        self.assisted = False
        # Played on from a position of another game, and so left out of the statistics.
        self.continued = False
        # Merged from moves that were made side by side, so its clock covers only some of them.
        self.pieced_together = False
        self.paused: Pause | None = None
        # The zoom, and the point of the board in the middle of the view.
        self.view: tuple[float, float, float] | None = None
        # When the deciding move was made.
        self.ended: int | None = None
        # The parts of its save that hold moves, and how many of `moves` they cover.
        self.move_parts: dict[str, str] = {}
        self.moves_in_parts = 0
        # The mouse's path as `Trace.of_stretches` takes it, and how much of it the save has.
        self.stretches: list[str] = []
        self.stretches_saved = 0
        # The keys of the facts that say it has been replaced.
        self.replacements: list[str] = []
        # Another tab has written to its save since this one read it.
        self.behind = False
        # The query of the link that led to it, as the player gave it.
        self.reached_by: str | None = None

    @property
    def status(self) -> Status:
        return self.game.status if self.game else "ready"

    @property
    def position(self) -> Position | None:
        return self.game.position if self.game else None

    @property
    def over(self) -> bool:
        return self.status in ("won", "lost")

    @property
    def kind(self) -> Kind:
        return RANKED if self.ticket else self.setup.kind

    @property
    def save_folder(self) -> str:
        return keys.save_folder(self.setup.slot, self.id)

    @property
    def pausable(self) -> bool:
        return self.clock.running and not self.kind.refereed

    @property
    def well_under_way(self) -> bool:
        """Whether enough has gone into this game that losing it would matter."""
        long_played = self.own_moves > 0 and self.clock.elapsed >= _WELL_UNDER_WAY_MS
        return self.status == "playing" and (self.own_moves >= WELL_UNDER_WAY_MOVES or long_played)

    @property
    def mines_left(self) -> int:
        return self.game.mines_left if self.game else self.setup.spec.mines

    @property
    def log(self) -> Log:
        assert self.game is not None
        return Log(self.game.board, self.moves)

    @property
    def own_moves(self) -> int:
        return len(self.moves) - self.given

    @property
    def device(self) -> InputDevice:
        """What most of the moves were made with."""
        return self.devices.most_common(1)[0][0] if self.devices else "mouse"

    def begin(self, board: Board, moves: Iterable[Move] = ()) -> None:
        """Put down the board and replay a log on it, with the clock stopped at its last move."""
        self.game = Game(board)
        for move in moves:
            if self.game.status == "playing":
                self.game.apply(move)
                self.moves.append(move)
        self.clock.stop(at=self.moves[-1].t if self.moves else 0)

    def make(self, kind: MoveKind, x: int, y: int, device: InputDevice) -> int:
        """Make a move now, and return the mask of the cells that it changed."""
        assert self.game is not None
        move = Move(self.clock.elapsed, kind, x, y)
        changed = self.game.apply(move)
        self.moves.append(move)
        self.devices[device] += 1
        if self.game.status == "playing":
            self.clock.start()
        else:
            self.clock.stop(at=move.t)
            _, self.ended = self.clock.reading()
        return changed

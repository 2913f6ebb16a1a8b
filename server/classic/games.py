"""Games played one request a move, with the mines kept on the server."""

import secrets
from typing import Literal

from pydantic import BaseModel
from sqlalchemy import Connection, bindparam, insert, select, update
from typing_extensions import TypedDict

from engine import RULES_VERSION, Board, Game, Move, Spec, SpecError, generate
from engine.grid import Grid
from engine.position import Status
from engine.random_stream import SEED_BYTES
from server.accounts.access import authenticate
from server.clock import DAY_MS, day_of
from server.errors import ApiError
from server.http.bodies import SMALL_BODY_BYTES
from server.http.services import Call
from server.rules_versions import require_known_rules
from server.storage import daily_limit
from server.storage.tables import Row, classic_games

GameState = Literal["playing", "winner", "loser"]
CellState = Literal["unclicked", "clicked", "marked", "disputed"]

_STATES: dict[str, GameState] = {"playing": "playing", "won": "winner", "lost": "loser"}
_POSITION = ("status", "opened", "flags", "questions", "exploded")
_MASKS_STORED = 6
_CELL_JSON_BYTES = 52

_this_game = classic_games.c.id == bindparam("game")
_FIND = select(classic_games).where(_this_game, classic_games.c.player_id == bindparam("player"))
_FIND_AND_LOCK = _FIND.with_for_update()
_SAVE = update(classic_games).where(_this_game)
_SUMMARIES = select(
    *classic_games.c["id", "width", "height", "mines", "status", "created_at", "finished_at"]
)


# Not a model, since a board has up to 10,000 and a model costs several times as much.
class Cell(TypedDict):
    row: int
    col: int
    value: int | None
    state: CellState


class Size(BaseModel):
    rows: int
    columns: int
    mines: int


class FullBoard(Size):
    cells: list[Cell]


class FullGame(BaseModel):
    id: int
    timer: int
    state: GameState
    board: FullBoard


class GameReply(BaseModel):
    message: Literal["ok"]
    game: FullGame


class MarkReply(BaseModel):
    cell: Cell
    state: GameState
    timer: int


class ClickReply(MarkReply):
    was_clicked: bool
    neighbors: list[Cell]


class PastGame(BaseModel):
    id: int
    date: str
    duration: str
    status: GameState
    board: Size


def is_large(rows: int, columns: int) -> bool:
    """Whether sending the whole board is heavy work. An Expert board's is not."""
    return rows * columns * _CELL_JSON_BYTES > SMALL_BODY_BYTES


def start(call: Call, rows: int, columns: int, mines: int) -> GameReply:
    database = call.services.database
    with database.read() as connection:
        player = authenticate(call, connection)
    try:
        Spec(width=columns, height=rows, mines=mines)
    except SpecError as error:
        # The route has checked each side, so what is left is no room for the mines.
        raise ApiError("invalid_request", str(error), field="mines") from None
    _count_work_for_board(call, rows, columns)
    new = insert(classic_games).values(
        player_id=player.id,
        width=columns,
        height=rows,
        mines=mines,
        rules_version=RULES_VERSION,
        seed=secrets.token_bytes(SEED_BYTES),
        created_at=call.now,
    )
    size = daily_limit.GAME_BYTES + _MASKS_STORED * rows * (columns + 1) // 8
    with database.transaction() as connection:
        daily_limit.spend(
            connection, call.services.settings, player.id, size, call.now, new_game=True
        )
        stored = connection.execute(new.returning(classic_games)).one()
    return _Position(stored, call.now).game_reply()


def find(call: Call, game_id: int) -> Row:
    with call.services.database.read() as connection:
        return _load(call, connection, game_id, lock=False)


def show(call: Call, stored: Row) -> GameReply:
    _count_work_for_board(call, stored.height, stored.width)
    return _Position(stored, call.now).game_reply()


def click(call: Call, game_id: int, row: int, col: int) -> ClickReply:
    with call.services.database.transaction() as connection:
        position = _Position(_load(call, connection, game_id, lock=True), call.now)
        position.play("open", row, col)
        was_clicked, neighbors = position.report(row, col)
        position.save(connection)
    return ClickReply(
        cell=position.cell(row, col),
        was_clicked=was_clicked,
        neighbors=neighbors,
        state=position.state,
        timer=position.timer,
    )


def mark(call: Call, game_id: int, row: int, col: int, kind: str) -> MarkReply:
    with call.services.database.transaction() as connection:
        position = _Position(_load(call, connection, game_id, lock=True), call.now)
        position.play(kind, row, col)
        position.save(connection)
    return MarkReply(cell=position.cell(row, col), state=position.state, timer=position.timer)


def history(call: Call, offset: int, limit: int) -> list[PastGame]:
    with call.services.database.read() as connection:
        player = authenticate(call, connection)
        mine = _SUMMARIES.where(classic_games.c.player_id == player.id)
        newest_first = mine.order_by(classic_games.c.id.desc()).offset(offset).limit(limit)
        return [
            _summary(stored, call.now, player.tz) for stored in connection.execute(newest_first)
        ]


def _count_work_for_board(call: Call, rows: int, columns: int) -> None:
    if is_large(rows, columns):
        call.count_work(rows * columns * _CELL_JSON_BYTES)


def _load(call: Call, connection: Connection, game_id: int, *, lock: bool) -> Row:
    wanted = {"game": game_id, "player": authenticate(call, connection).id}
    stored = connection.execute(_FIND_AND_LOCK if lock else _FIND, wanted).first()
    if stored is None:
        raise ApiError("not_found", "There is no such game.")
    require_known_rules(stored.rules_version)
    return stored


def _outcome(stored: Row, now: int) -> tuple[Status, int | None]:
    """A game's status and the moment it ended. One that is unfinished after a day is lost."""
    if stored.finished_at is None and now >= stored.created_at + DAY_MS:
        return "lost", stored.created_at + DAY_MS
    return stored.status, stored.finished_at


def _timer(stored: Row, until: int) -> int:
    created_at: int = stored.created_at
    return max(0, until - created_at) // 1000


def _summary(stored: Row, now: int, tz: str) -> PastGame:
    status, finished_at = _outcome(stored, now)
    return PastGame(
        id=stored.id,
        date=day_of(stored.created_at, tz).strftime("%d/%m/%Y"),
        duration=f"{_timer(stored, finished_at or now)} sec.",
        status=_STATES[status],
        board=Size(rows=stored.height, columns=stored.width, mines=stored.mines),
    )


class _Position:
    """A stored game as it stands at one moment."""

    def __init__(self, stored: Row, now: int) -> None:
        self._stored = stored
        self._now = now
        self._reported: int = stored.reported
        self._grid = Grid(stored.width, stored.height)
        self._game = Game(Board(self._grid, stored.mine_mask))
        for name in _POSITION:
            setattr(self._game, name, getattr(stored, name))
        self._game.status, self._finished_at = _outcome(stored, now)

    @property
    def state(self) -> GameState:
        return _STATES[self._game.status]

    @property
    def timer(self) -> int:
        return _timer(self._stored, self._finished_at or self._now)

    def play(self, kind: str, row: int, col: int) -> None:
        for field, value, count in (
            ("row", row, self._grid.height),
            ("col", col, self._grid.width),
        ):
            if not 0 <= value < count:
                raise ApiError("invalid_cell", f"must be from 0 to {count - 1}", field=field)
        self._lay_mines_if_over()
        if kind == "open" and not self._game.flags & self._grid.bit(col, row):
            self._lay_mines(col, row)
        self._game.apply(Move(0, kind, col, row))
        if self._game.status != "playing" and self._finished_at is None:
            self._finished_at = self._now

    def _lay_mines_if_over(self) -> None:
        """Lay the mines of a game that expired before its first click, so that it can show them."""
        if self._game.status != "playing":
            self._lay_mines(0, 0)

    def _lay_mines(self, x: int, y: int) -> None:
        """Until this is called the board is empty, which is enough for placing marks."""
        if not self._game.board.mines:
            spec = Spec(self._grid.width, self._grid.height, self._stored.mines)
            self._game.board = generate(spec, self._stored.seed, x, y, self._stored.rules_version)

    def report(self, row: int, col: int) -> tuple[bool, list[Cell]]:
        """Whether a click has returned this cell open before, and the cells to click next."""
        game, grid = self._game, self._grid
        bit = grid.bit(col, row)
        was_clicked = bool(self._reported & bit)
        self._reported |= bit & (game.opened | game.exploded)
        around = grid.dilate(bit & game.opened & game.board.zeros) & ~self._reported
        return was_clicked, [self.cell(y, x) for x, y in grid.cells(around)]

    def cell(self, row: int, col: int) -> Cell:
        game, bit = self._game, self._grid.bit(col, row)
        state: CellState = "unclicked"
        if game.opened & bit or game.exploded & bit:
            state = "clicked"
        elif game.flags & bit:
            state = "marked"
        elif game.questions & bit:
            state = "disputed"
        value = None
        if state == "clicked" or game.status != "playing":
            value = -1 if game.board.is_mine(col, row) else game.board.number(col, row)
        return Cell(row=row, col=col, value=value, state=state)

    def game_reply(self) -> GameReply:
        self._lay_mines_if_over()
        rows, columns = self._grid.height, self._grid.width
        cells = [self.cell(y, x) for y in range(rows) for x in range(columns)]
        board = FullBoard(rows=rows, columns=columns, mines=self._stored.mines, cells=cells)
        game = FullGame(id=self._stored.id, timer=self.timer, state=self.state, board=board)
        return GameReply(message="ok", game=game)

    def save(self, connection: Connection) -> None:
        values = {name: getattr(self._game, name) for name in _POSITION} | {
            "mine_mask": self._game.board.mine_mask,
            "reported": self._reported,
            "finished_at": self._finished_at,
        }
        if any(value != getattr(self._stored, name) for name, value in values.items()):
            connection.execute(_SAVE, values | {"game": self._stored.id})

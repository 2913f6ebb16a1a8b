"""Games played one request a move, with the mines kept on the server."""

import secrets
from typing import Literal

from pydantic import BaseModel
from sqlalchemy import Connection, bindparam, insert, select, update

from engine import RULES_VERSION, Board, Game, Move, Spec, SpecError, generate
from engine.grid import Grid
from engine.stream import SEED_BYTES
from server.accounts.access import authenticate
from server.clock import DAY_MS, day_of
from server.errors import ApiError
from server.http.services import Call
from server.rules_versions import require_known_rules
from server.storage.tables import Record, classic_games

GameState = Literal["playing", "winner", "loser"]
CellState = Literal["unclicked", "clicked", "marked", "disputed"]

_STATES: dict[str, GameState] = {"playing": "playing", "won": "winner", "lost": "loser"}
_POSITION = ("status", "opened", "flags", "questions", "exploded")

_this_game = classic_games.c.id == bindparam("game")
_FIND = select(classic_games).where(_this_game, classic_games.c.player_id == bindparam("player"))
_FIND_AND_LOCK = _FIND.with_for_update()
_SAVE = update(classic_games).where(_this_game)


class Cell(BaseModel):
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


def start(call: Call, rows: int, columns: int, mines: int) -> GameReply:
    with call.services.database.write() as connection:
        player = authenticate(call, connection)
        try:
            Spec(width=columns, height=rows, mines=mines)
        except SpecError as error:
            # The route has checked each side, so what is left is no room for the mines.
            raise ApiError("invalid_request", str(error), field="mines") from None
        new = insert(classic_games).values(
            player_id=player.id,
            width=columns,
            height=rows,
            mines=mines,
            rules_version=RULES_VERSION,
            seed=secrets.token_bytes(SEED_BYTES),
            created_at=call.now,
        )
        record = connection.execute(new.returning(classic_games)).one()
    return _Position(record, call.now).whole()


def resume(call: Call, game_id: int) -> GameReply:
    with call.services.database.read() as connection:
        position = _load(call, connection, game_id, lock=False)
    return position.whole()


def click(call: Call, game_id: int, row: int, col: int) -> ClickReply:
    with call.services.database.transaction() as connection:
        position = _load(call, connection, game_id, lock=True)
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
        position = _load(call, connection, game_id, lock=True)
        position.play(kind, row, col)
        position.save(connection)
    return MarkReply(cell=position.cell(row, col), state=position.state, timer=position.timer)


def history(call: Call, offset: int, limit: int) -> list[PastGame]:
    with call.services.database.read() as connection:
        player = authenticate(call, connection)
        mine = select(classic_games).where(classic_games.c.player_id == player.id)
        newest_first = mine.order_by(classic_games.c.id.desc()).offset(offset).limit(limit)
        positions = [_Position(record, call.now) for record in connection.execute(newest_first)]
    return [position.summary(player.tz) for position in positions]


def _load(call: Call, connection: Connection, game_id: int, *, lock: bool) -> "_Position":
    wanted = {"game": game_id, "player": authenticate(call, connection).id}
    record = connection.execute(_FIND_AND_LOCK if lock else _FIND, wanted).first()
    if record is None:
        raise ApiError("not_found", "There is no such game.")
    require_known_rules(record.rules_version)
    position = _Position(record, call.now)
    if position.state != "playing":
        # A finished game shows every value, so one that ran out of time unbegun needs mines too.
        position.lay_mines(0, 0)
    return position


class _Position:
    """A stored game as it stands at one moment."""

    def __init__(self, record: Record, now: int) -> None:
        self._record = record
        self._now = now
        self._reported: int = record.reported
        self._finished_at: int | None = record.finished_at
        self._grid = Grid(record.width, record.height)
        self._game = Game(Board(self._grid, record.mine_mask))
        for name in _POSITION:
            setattr(self._game, name, getattr(record, name))
        if self._finished_at is None and now >= record.created_at + DAY_MS:
            self._game.status, self._finished_at = "lost", record.created_at + DAY_MS

    @property
    def state(self) -> GameState:
        return _STATES[self._game.status]

    @property
    def timer(self) -> int:
        created_at: int = self._record.created_at
        return max(0, (self._finished_at or self._now) - created_at) // 1000

    def play(self, kind: str, row: int, col: int) -> None:
        for field, value, count in (
            ("row", row, self._grid.height),
            ("col", col, self._grid.width),
        ):
            if not 0 <= value < count:
                raise ApiError("invalid_cell", f"must be from 0 to {count - 1}", field=field)
        if kind == "open" and not self._game.flags & self._grid.bit(col, row):
            self.lay_mines(col, row)
        self._game.apply(Move(0, kind, col, row))
        if self._game.status != "playing" and self._finished_at is None:
            self._finished_at = self._now

    def lay_mines(self, x: int, y: int) -> None:
        """Until this is called the board is empty, which is enough for placing marks."""
        if not self._game.board.mines:
            spec = Spec(self._grid.width, self._grid.height, self._record.mines)
            self._game.board = generate(spec, self._record.seed, x, y, self._record.rules_version)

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
        if (game.opened | game.exploded) & bit:
            state = "clicked"
        elif game.flags & bit:
            state = "marked"
        elif game.questions & bit:
            state = "disputed"
        value = None
        if state == "clicked" or game.status != "playing":
            value = -1 if game.board.is_mine(col, row) else game.board.number(col, row)
        return Cell(row=row, col=col, value=value, state=state)

    def whole(self) -> GameReply:
        cells = [self.cell(y, x) for y in range(self._grid.height) for x in range(self._grid.width)]
        board = FullBoard(cells=cells, **self._size().model_dump())
        game = FullGame(id=self._record.id, timer=self.timer, state=self.state, board=board)
        return GameReply(message="ok", game=game)

    def summary(self, tz: str) -> PastGame:
        return PastGame(
            id=self._record.id,
            date=day_of(self._record.created_at, tz).strftime("%d/%m/%Y"),
            duration=f"{self.timer} sec.",
            status=self.state,
            board=self._size(),
        )

    def save(self, connection: Connection) -> None:
        values = {name: getattr(self._game, name) for name in _POSITION} | {
            "mine_mask": self._game.board.mine_mask,
            "reported": self._reported,
            "finished_at": self._finished_at,
        }
        if any(value != getattr(self._record, name) for name, value in values.items()):
            connection.execute(_SAVE, values | {"game": self._record.id})

    def _size(self) -> Size:
        return Size(rows=self._grid.height, columns=self._grid.width, mines=self._record.mines)

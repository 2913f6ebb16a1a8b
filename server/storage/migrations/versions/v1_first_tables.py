"""The first tables, and the secret that signs tickets and tokens."""

import secrets
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "1"
down_revision = None


def upgrade() -> None:
    secret = op.create_table("signing_secret", *_key(value=sa.LargeBinary))
    op.bulk_insert(secret, [{"value": secrets.token_bytes(32)}])
    _create_players()
    _create_ranked_games()
    _create_leaderboards()
    _create_classic_games()


def _create_players() -> None:
    op.create_table(
        "players",
        *_key(id=sa.Text),
        *_required(name=sa.Text, folded_name=sa.Text, tz=sa.Text),
        *_optional(email=sa.Text, password_hash=sa.Text),
        *_required(token_epoch=sa.Integer, moderator=sa.Boolean, banned=sa.Boolean),
        *_required(joined_at=sa.BigInteger, xp=sa.BigInteger, xp_at=sa.BigInteger),
        *_required(games_played=sa.Integer, games_won=sa.Integer),
        sa.UniqueConstraint("folded_name"),
        sa.UniqueConstraint("email"),
    )
    op.create_table(
        "player_keys", *_key(key_hash=sa.LargeBinary), *_required(player_id=sa.Text), _owned()
    )
    op.create_index("player_keys_by_player", "player_keys", ["player_id"])
    op.create_table(
        "audit_log",
        *_key(id=sa.Integer),
        *_required(at=sa.BigInteger, action=sa.Text, player_id=sa.Text, player_name=sa.Text),
        *_optional(moderator_id=sa.Text, moderator_name=sa.Text, game_id=sa.Text, detail=sa.Text),
    )


def _create_ranked_games() -> None:
    op.create_table(
        "games",
        *_key(id=sa.Text),
        *_required(player_id=sa.Text, level=sa.Text, no_guess=sa.Boolean),
        *_required(rules_version=sa.Integer, seed=sa.LargeBinary, dealt_at=sa.BigInteger),
        *_optional(opened_at=sa.BigInteger, x=sa.Integer, y=sa.Integer),
        *_optional(finished_at=sa.BigInteger, input=sa.Text, log_hash=sa.LargeBinary),
        *_optional(verdict=sa.Text, status=sa.Text, time_ms=sa.BigInteger),
        *_optional(mine_mask=sa.LargeBinary, moves=sa.LargeBinary),
        _owned(),
    )
    op.create_index("games_by_player", "games", ["player_id"])
    for name, columns, where in (
        ("games_unfinished", ["dealt_at"], sa.text("finished_at IS NULL")),
        ("games_by_status", ["status", "finished_at"], sa.text("status IS NOT NULL")),
    ):
        op.create_index(name, "games", columns, sqlite_where=where, postgresql_where=where)
    op.create_table(
        "play_days",
        *_key(player_id=sa.Text, day=sa.Date),
        *_required(xp=sa.Integer),
        _owned(),
        sqlite_with_rowid=False,
    )


def _create_leaderboards() -> None:
    op.create_table(
        "standings",
        *_key(player_id=sa.Text, board=sa.Text),
        *_required(score=sa.BigInteger, achieved_at=sa.BigInteger),
        *_optional(game_id=sa.Text),
        _owned(),
        sqlite_with_rowid=False,
    )
    order = ["board", "score", "achieved_at", "player_id"]
    op.create_index("standings_in_order", "standings", order)
    op.create_table(
        "score_bands",
        *_key(board=sa.Text, band=sa.BigInteger),
        *_required(players=sa.Integer),
        sqlite_with_rowid=False,
    )


def _create_classic_games() -> None:
    masks = ("mine_mask", "opened", "flags", "questions", "exploded", "reported")
    op.create_table(
        "classic_games",
        *_key(id=sa.Integer),
        *_required(player_id=sa.Text, width=sa.Integer, height=sa.Integer, mines=sa.Integer),
        *_required(seed=sa.LargeBinary, created_at=sa.BigInteger, status=sa.Text),
        *_optional(finished_at=sa.BigInteger),
        *_required(**dict.fromkeys(masks, sa.LargeBinary)),
        _owned(),
        sqlite_autoincrement=True,
    )
    op.create_index("classic_games_by_player", "classic_games", ["player_id", "id"])


def _key(**columns: Any) -> list[sa.Column[Any]]:
    return [sa.Column(name, kind, primary_key=True) for name, kind in columns.items()]


def _required(**columns: Any) -> list[sa.Column[Any]]:
    return [sa.Column(name, kind, nullable=False) for name, kind in columns.items()]


def _optional(**columns: Any) -> list[sa.Column[Any]]:
    return [sa.Column(name, kind) for name, kind in columns.items()]


def _owned() -> sa.ForeignKeyConstraint:
    return sa.ForeignKeyConstraint(["player_id"], ["players.id"], ondelete="CASCADE")

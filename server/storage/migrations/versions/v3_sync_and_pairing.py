"""Synced records, codes for adding a device, withheld names, and a fuller audit log."""

import sqlalchemy as sa
from alembic import op

revision = "3"
down_revision = "2"


def upgrade() -> None:
    _add_sync()
    op.create_table(
        "pairing_codes",
        _owner(),
        sa.Column("code_hash", sa.LargeBinary, nullable=False, unique=True),
        sa.Column("expires_at", sa.BigInteger, nullable=False),
        sa.Column("used_by", sa.LargeBinary),
    )
    op.create_table(
        "withheld_names",
        sa.Column("folded_name", sa.Text, primary_key=True),
        sa.Column("until", sa.BigInteger, nullable=False),
    )
    _fill_out_the_audit_log()


def _owner() -> sa.Column[str]:
    player = sa.ForeignKey("players.id", ondelete="CASCADE")
    return sa.Column("player_id", sa.Text, player, primary_key=True)


def _add_sync() -> None:
    for column in (
        sa.Column("sync", sa.Boolean, nullable=False, server_default=sa.true()),
        sa.Column("sync_bytes", sa.BigInteger, nullable=False, server_default="0"),
    ):
        op.add_column("players", column)
    op.create_table(
        "synced_records",
        _owner(),
        sa.Column("position", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("stamp", sa.Text, nullable=False),
        sa.Column("size", sa.Integer, nullable=False),
        sa.Column("packed", sa.LargeBinary, nullable=False),
    )
    op.create_index("synced_records_by_name", "synced_records", ["player_id", "name"], unique=True)


def _fill_out_the_audit_log() -> None:
    op.add_column("audit_log", sa.Column("reason", sa.Text))
    op.execute("UPDATE audit_log SET reason = detail WHERE action <> 'rename'")
    for name, kind in {"level": sa.Text, "no_guess": sa.Boolean, "time_ms": sa.BigInteger}.items():
        op.add_column("audit_log", sa.Column(name, kind))
        of_the_game = f"SELECT games.{name} FROM games WHERE games.id = audit_log.game_id"
        op.execute(f"UPDATE audit_log SET {name} = ({of_the_game})")

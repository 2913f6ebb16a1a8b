"""The accounts that are being deleted, and hashes in place of the withheld names."""

import hashlib

import sqlalchemy as sa
from alembic import op

revision = "6"
down_revision = "5"

_REPLACE = sa.text("UPDATE withheld_names SET folded_name = :digest WHERE folded_name = :name")


def upgrade() -> None:
    op.create_table("deletions", sa.Column("player_id", sa.Text, primary_key=True))
    connection = op.get_bind()
    for name in connection.scalars(sa.text("SELECT folded_name FROM withheld_names")).all():
        digest = hashlib.sha256(name.encode()).hexdigest()
        connection.execute(_REPLACE, {"name": name, "digest": digest})

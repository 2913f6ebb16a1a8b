"""A classic game's rules version, as its mines are laid later than its seed is drawn."""

import sqlalchemy as sa
from alembic import op

revision = "2"
down_revision = "1"


def upgrade() -> None:
    column = sa.Column("rules_version", sa.Integer, nullable=False, server_default="1")
    op.add_column("classic_games", column)

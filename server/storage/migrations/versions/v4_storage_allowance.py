"""How much each account has stored on its last day of play."""

import sqlalchemy as sa
from alembic import op

revision = "4"
down_revision = "3"


def upgrade() -> None:
    for name, kind in {"storage_day": sa.Integer, "storage_bytes": sa.BigInteger}.items():
        op.add_column("players", sa.Column(name, kind, nullable=False, server_default="0"))

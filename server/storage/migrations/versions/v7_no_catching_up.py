"""The no-flags boards put right for the last time, and the end of the marks that asked for that.

Processes of version 4 could go on writing to a later database. They recorded wins without looking
for flags, and took a player whom they moderated off the no-flags boards.
"""

import sqlalchemy as sa
from alembic import op

from server.storage.migrations.versions.v5_no_flags_boards import fill_the_boards

revision = "7"
down_revision = "6"

_IS_BEHIND = sa.text(
    "SELECT EXISTS (SELECT 1 FROM games WHERE moves IS NOT NULL AND no_flags IS NULL)"
    " OR EXISTS (SELECT 1 FROM audit_log WHERE needs_rebuild)"
)


def upgrade() -> None:
    if op.get_bind().scalar(_IS_BEHIND):
        op.execute("DELETE FROM standings WHERE board LIKE '%/no_flags'")
        op.execute("DELETE FROM score_bands WHERE board LIKE '%/no_flags'")
        fill_the_boards()
    op.drop_index("games_with_unread_logs", "games")
    # On SQLite this copies the table, as DROP COLUMN could damage a file before 3.35.5.
    with op.batch_alter_table("audit_log") as audit_log:
        audit_log.drop_column("needs_rebuild")

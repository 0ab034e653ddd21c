"""A notice knows its kind, its moment, its files and its place in a mail thread."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"

_TEXTS = ("phase", "attachments", "token", "reply_key", "thread", "claimed_by")


def upgrade() -> None:
    op.add_column("notice", sa.Column("kind", sa.Text(), nullable=False, server_default="news"))
    op.add_column("notice", sa.Column("day", sa.Integer(), nullable=True))
    op.add_column("notice", sa.Column("first_try", sa.DateTime(), nullable=True))
    for name in _TEXTS:
        op.add_column("notice", sa.Column(name, sa.Text(), nullable=False, server_default=""))

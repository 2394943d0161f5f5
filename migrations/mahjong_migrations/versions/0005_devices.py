"""Each sign-in's device, and the code with which it can link another."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.add_column("tokens", sa.Column("device", sa.Text()))
    op.add_column("tokens", sa.Column("link_hash", sa.Text()))
    op.add_column("tokens", sa.Column("link_expires_at", sa.BigInteger()))
    op.create_index("ix_tokens_link_hash", "tokens", ["link_hash"], unique=True)

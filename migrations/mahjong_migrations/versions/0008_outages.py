"""The server's processes and outages, and the races that these interrupted."""

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"

Id = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    op.create_table(
        "processes",
        sa.Column("id", sa.Text(), nullable=False),
        sa.Column("pulses", sa.BigInteger()),
        sa.Column("stored_until", sa.BigInteger(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_processes"),
    )
    op.create_table(
        "outages",
        sa.Column("id", Id, nullable=False),
        sa.Column("began_at", sa.BigInteger(), nullable=False),
        sa.Column("ended_at", sa.BigInteger(), nullable=False),
        sa.Column("was_stalled", sa.Boolean(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_outages"),
    )
    op.add_column("runs", sa.Column("connected_at", sa.BigInteger()))
    op.add_column("rounds", sa.Column("interruption", sa.Text()))
    # This upgrade is an outage too. It began when a person was last seen in a room.
    op.execute(
        f"""INSERT INTO processes (id, stored_until)
        SELECT 'earlier release', seen_at FROM members WHERE seen_at < {2**53}
        ORDER BY seen_at DESC LIMIT 1"""
    )

"""When a contestant left, and the ranked tries of deleted accounts."""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"

Id = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    op.add_column("contestants", sa.Column("left_at", sa.BigInteger()))
    op.create_table(
        "spent_tries",
        sa.Column("daily_id", Id, nullable=False),
        sa.Column("name_hash", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(["daily_id"], ["dailies.id"], name="fk_spent_tries_daily_id"),
        sa.PrimaryKeyConstraint("daily_id", "name_hash", name="pk_spent_tries"),
    )

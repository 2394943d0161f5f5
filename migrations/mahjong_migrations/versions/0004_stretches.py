"""Counted stretches of long boards, and the triggers that keep their counts true."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"

# For each table of boards: a row's board, the row's last tie-breaker, and whether it is listed.
_BOARDS = {
    "results": (
        "'results ' || ROW.daily_id || ' ranked'",
        "ROW.finished_at, ROW.id",
        "ROW.status = 'ranked'",
    ),
    "totals": (
        "'totals ' || ROW.game || ' ' || ROW.period",
        "ROW.reached_at, ROW.player_id",
        "TRUE",
    ),
    "ratings": ("'ratings ' || ROW.game", "ROW.reached_at, ROW.player_id", "TRUE"),
    "table_standings": (
        "'table_standings ' || ROW.game || ' True'",
        "ROW.reached_at, ROW.player_id",
        "ROW.listed",
    ),
}
_RECOUNT = """
    UPDATE stretches SET size = size {change}
    WHERE {is_listed} AND (board, sort_key, reached_at, row_id) = (
        SELECT board, sort_key, reached_at, row_id FROM stretches
        WHERE board = {board} AND (sort_key, reached_at, row_id) >= (ROW.sort_key, {ties})
        ORDER BY sort_key, reached_at, row_id LIMIT 1
    );
"""
_POSTGRES_LOCK = 0x73747265


def upgrade() -> None:
    op.create_table(
        "stretches",
        sa.Column("board", sa.Text(), nullable=False),
        sa.Column("sort_key", sa.BigInteger(), nullable=False),
        sa.Column("reached_at", sa.BigInteger(), nullable=False),
        sa.Column("row_id", sa.BigInteger(), nullable=False),
        sa.Column("size", sa.Integer(), nullable=False),
        sa.PrimaryKeyConstraint("board", "sort_key", "reached_at", "row_id", name="pk_stretches"),
        sqlite_with_rowid=False,
    )
    watch = _watch_in_sqlite if op.get_bind().dialect.name == "sqlite" else _watch_in_postgres
    for table, (board, ties, is_listed) in _BOARDS.items():
        leaving, joining = (
            _RECOUNT.format(change=change, board=board, ties=ties, is_listed=is_listed).replace(
                "ROW.", row
            )
            for change, row in (("- 1", "OLD."), ("+ 1", "NEW."))
        )
        watch(table, is_listed, leaving, joining)


def _watch_in_sqlite(table: str, is_listed: str, leaving: str, joining: str) -> None:
    for event, body in {"insert": joining, "delete": leaving, "update": leaving + joining}.items():
        op.execute(f"CREATE TRIGGER {table}_{event} AFTER {event} ON {table} BEGIN {body} END")


def _watch_in_postgres(table: str, is_listed: str, leaving: str, joining: str) -> None:
    was, now = (is_listed.replace("ROW.", row) for row in ("OLD.", "NEW."))
    op.execute(f"""
        CREATE OR REPLACE FUNCTION recount_{table}() RETURNS trigger LANGUAGE plpgsql AS $$
        BEGIN
            IF {was} OR {now} THEN
                PERFORM pg_advisory_xact_lock({_POSTGRES_LOCK});
                IF TG_OP <> 'INSERT' THEN {leaving} END IF;
                IF TG_OP <> 'DELETE' THEN {joining} END IF;
            END IF;
            RETURN NULL;
        END $$
    """)
    # Deferred, the lock is a transaction's last and is held only to commit. So it cannot deadlock.
    op.execute(f"""
        CREATE CONSTRAINT TRIGGER recount AFTER INSERT OR UPDATE OR DELETE ON {table}
        DEFERRABLE INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION recount_{table}()
    """)

"""Which finished runs count towards a player's progress and personal bests."""

from sqlalchemy import insert

from mahjong_engine.registry import RECORD_GAMES
from mahjong_protocol.runs import TRY
from mahjong_server.infra.storage.schema import progress_runs
from mahjong_server.infra.storage.transaction import RowWrite
from mahjong_server.play.runs.record import RunRecord

_INSERT = insert(progress_runs)


def progress_writes(record: RunRecord, moves_made: int, sort_key: int, at: int) -> list[RowWrite]:
    """What must land with the run's result: one row, or none."""
    if not _counts(record, moves_made):
        return []
    whose = {"run_id": record.id, "player_id": record.player_id, "game": record.game}
    figures = {"moves_made": moves_made, "sort_key": sort_key, "finished_at": at}
    return [RowWrite(_INSERT, whose | figures)]


def _counts(record: RunRecord, moves_made: int) -> bool:
    if record.game in RECORD_GAMES:  # So that a personal best is the one on the boards.
        return record.mode == TRY
    is_own_layout = record.mode == "practice" and record.seed is None
    is_racing_bot = record.is_bot and record.round_id is not None
    return moves_made > 0 and not (is_own_layout or is_racing_bot or record.retry_of)

"""Every racer's board, followed from the move log. Only what is committed is ever shown."""

from dataclasses import replace
from itertools import groupby

from sqlalchemy import or_, select

from mahjong_engine.timed import TimedRun
from mahjong_protocol.room_stream import RacerView, RaceStart
from mahjong_server.infra.storage.database import Database
from mahjong_server.infra.storage.move_log import LoggedMove
from mahjong_server.infra.storage.schema import moves
from mahjong_server.play.runs.queries import RunQueries
from mahjong_server.play.runs.record import RunRecord
from mahjong_server.play.runs.replaying import replay_in_steps


class RaceWatcher:
    def __init__(self, round_id: int, database: Database, run_queries: RunQueries) -> None:
        self.boards: dict[str, RacerView] = {}
        self._round_id = round_id
        self._database = database
        self._run_queries = run_queries
        self._records: dict[int, RunRecord] = {}
        self._runs: dict[int, TimedRun] = {}

    async def catch_up(self) -> bool:
        has_any_ended = False
        if not self._records:
            self._records = {
                run.id: run for run in await self._run_queries.of_round(self._round_id)
            }
            for record in self._records.values():
                self._update(record.id, record.replayed())
        elif unseen := [
            (moves.c.instance_id == run_id) & (moves.c.seq > run.move_count)
            for run_id, run in self._runs.items()
            if not run.ended
        ]:
            query = select(moves).where(or_(*unseen)).order_by(*moves.primary_key)
            async with self._database.read() as connection:
                rows = await connection.execute(query)
            for run_id, own in groupby(rows, key=lambda row: row.instance_id):
                record, new = self._records[run_id], [LoggedMove(*row[1:]) for row in own]
                run = await replay_in_steps(self._runs[run_id], new)
                self._records[run_id] = replace(record, log=[*record.log, *new])
                self._update(run_id, run)
                has_any_ended |= run.ended is not None
        return has_any_ended

    def go_message(self, player_id: int | None) -> RaceStart | None:
        for run_id, record in self._records.items():
            if record.player_id == player_id and not self._runs[run_id].ended:
                return RaceStart(run=record.on_the_wire())
        return None

    def _update(self, run_id: int, run: TimedRun) -> None:
        name = self._records[run_id].player_name
        self._runs[run_id] = run
        self.boards[name] = RacerView(
            name=name,
            seq=run.move_count,
            remaining=run.game.remaining(run.state),
            view=dict(run.game.view(run.state, None)),
        )

"""A result's place out of how many: on its day's board, in its race, or among the day's tries."""

from typing import NamedTuple

from sqlalchemy import select

from mahjong_art.result_words import race_place_text, standing_text, try_place_text
from mahjong_protocol.runs import TRY, Result, remark_on
from mahjong_protocol.scorecards import Remark
from mahjong_server.infra.storage.database import Database
from mahjong_server.infra.storage.schema import contestants
from mahjong_server.play.runs.record import RunRecord
from mahjong_server.results.leaderboards.pager import LeaderboardPager
from mahjong_server.results.leaderboards.sources import daily_source
from mahjong_server.results.records.service import RecordService
from mahjong_server.results.scorecards.remarks import on_average


class Place(NamedTuple):
    text: str | None = None
    rank: int | None = None
    out_of: int | None = None
    is_this_runs: bool = True
    """A try's place may be held by a better try of the same day."""
    has_won: bool = False
    average: Remark | None = None


class Places:
    def __init__(self, database: Database, records: RecordService) -> None:
        self._database = database
        self._records = records

    async def of(self, record: RunRecord, result: Result, is_own: bool) -> Place:
        if record.daily_id and result.rank:
            async with self._database.read() as connection:
                players = await LeaderboardPager(connection, daily_source(record.daily_id)).total()
            return Place(standing_text(result, players), result.rank, players)
        if record.round_id:
            return await self._in_race(record, result)
        return await self._among_tries(record) if record.mode == TRY and is_own else Place()

    async def _in_race(self, record: RunRecord, result: Result) -> Place:
        """There are no places until the race is over."""
        racers = select(*contestants.c["player_id", "place"]).filter_by(round_id=record.round_id)
        async with self._database.read() as connection:
            places = {row.player_id: row.place for row in await connection.execute(racers)}
        if (place := places.get(record.player_id)) is None:
            return Place()
        has_won = place == 1 and not remark_on(result.ended, result.status)
        return Place(race_place_text(place, len(places)), place, len(places), has_won=has_won)

    async def _among_tries(self, record: RunRecord) -> Place:
        report = await self._records.of_try(record)
        if (best := report.best("single", "today")) is None:
            return Place(average=on_average(report))
        is_this_run = best.run_id == record.public_id
        text = try_place_text(best.rank, best.players, is_this_run)
        return Place(text, best.rank, best.players, is_this_run, average=on_average(report))

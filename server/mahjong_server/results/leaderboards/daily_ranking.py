"""The leaderboards' side of `play/runs/ranking.py`."""

from typing import Any

from sqlalchemy import Row

from mahjong_server.infra.storage.queries import Queries
from mahjong_server.results.leaderboards.leaderboard import Leaderboard
from mahjong_server.results.leaderboards.sources import daily_source
from mahjong_server.results.leaderboards.totals import add_to_totals


class DailyRanking:
    add_to_totals = staticmethod(add_to_totals)

    async def rank_of(self, connection: Queries, result: Row[Any]) -> int:
        return await Leaderboard(connection, daily_source(result.daily_id)).rank_of(result)

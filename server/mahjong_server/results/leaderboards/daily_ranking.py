"""Adds a result to its player's totals or records, and finds a daily's rank."""

from typing import Any

from sqlalchemy import Row

from mahjong_server.infra.storage.transaction import Transaction
from mahjong_server.results.leaderboards.pager import LeaderboardPager
from mahjong_server.results.leaderboards.record_counting import count_try
from mahjong_server.results.leaderboards.sources import daily_source
from mahjong_server.results.leaderboards.totals import add_to_totals


class DailyRanking:
    add_to_totals = staticmethod(add_to_totals)
    count_try = staticmethod(count_try)

    async def rank_of(self, connection: Transaction, result: Row[Any]) -> int:
        return await LeaderboardPager(connection, daily_source(result.daily_id)).rank_of(result)

"""The leaderboard of each table game."""

from typing import Any

from sqlalchemy import Row

from mahjong_engine.registry import TABLE_GAMES
from mahjong_protocol.problems import Code
from mahjong_protocol.tables import TableStanding
from mahjong_server.infra.problems import Problem
from mahjong_server.infra.storage.schema import table_standings
from mahjong_server.results.leaderboards.sources import LeaderboardSource, per_player_source


def standings_source(game: str) -> LeaderboardSource:
    if game not in TABLE_GAMES:
        raise Problem(Code.NO_SUCH_GAME, f"The tables here play: {', '.join(TABLE_GAMES)}.")
    return per_player_source(table_standings, _standing, game=game, listed=True)


def _standing(row: Row[Any], rank: int, percentile: int) -> TableStanding:
    return TableStanding(
        rank=rank,
        name=row.name,
        score=-row.sort_key,
        percentile=percentile,
        played=row.played,
        wins=row.wins,
    )

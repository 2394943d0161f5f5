"""The leaderboard of each table game."""

from typing import Any

from sqlalchemy import Row

from mahjong_protocol.tables import TableStanding
from mahjong_server.infra.storage.schema import table_standings
from mahjong_server.play.tables.rules import table_game
from mahjong_server.results.leaderboards.sources import LeaderboardSource, per_player_source


def standings_source(game: str) -> LeaderboardSource:
    return per_player_source(table_standings, _standing, game=table_game(game).name, listed=True)


def _standing(row: Row[Any], rank: int, percentile: int) -> TableStanding:
    return TableStanding(
        rank=rank,
        name=row.name,
        score=-row.sort_key,
        percentile=percentile,
        played=row.played,
        wins=row.wins,
    )

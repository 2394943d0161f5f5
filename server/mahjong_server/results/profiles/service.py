"""A player's history, bests and streaks, all derived from results."""

from datetime import date
from typing import Any

from sqlalchemy import Row, select

from mahjong_engine.game import SoloGame
from mahjong_protocol.profiles import DayPlayed, Profile
from mahjong_server.infra.clock import to_datetime
from mahjong_server.infra.storage.database import Database
from mahjong_server.infra.storage.schema import dailies, follows, ratings, results, runs
from mahjong_server.infra.storage.transaction import Transaction
from mahjong_server.play.dailies.service import DailyService
from mahjong_server.play.dailies.spent_tries import SPENT_TRY_NOTICE, is_spent
from mahjong_server.play.games import solo_game
from mahjong_server.play.tournaments.views import wins_of
from mahjong_server.players.service import Player, player_named
from mahjong_server.results.leaderboards.pager import LeaderboardPager
from mahjong_server.results.leaderboards.sources import daily_source
from mahjong_server.results.profiles.awards import awards_for
from mahjong_server.results.profiles.streaks import streaks_of

_BESTS = 3


class ProfileService:
    def __init__(self, database: Database, daily_service: DailyService) -> None:
        self._database = database
        self._daily_service = daily_service

    async def of(
        self,
        game: str,
        name: str,
        viewer: Player | None = None,
        limit: int = 30,
        before: date | None = None,
    ) -> Profile:
        """`limit` and `before` page through the history alone."""
        today = await self._daily_service.today(solo_game(game))
        async with self._database.read() as connection:
            player = await player_named(connection, name)
            days = await _ranked_days(connection, player.id, game)
            finished = [day for day in days if day.ended == "played"]
            bests = sorted(finished, key=lambda day: day.sort_key)[:_BESTS]
            history = [day for day in days if before is None or day.day < before][:limit]
            shown = {day.id: day for day in [*bests, *history]}
            own_rating = select(ratings).filter_by(player_id=player.id, game=game)
            rating = (await connection.execute(own_rating)).first()
            followed = viewer is not None and await connection.scalar(
                select(follows).filter_by(follower_id=viewer.id, followed_id=player.id)
            )
            is_own = viewer is not None and viewer.id == player.id
            tournament_wins = await wins_of(connection, player.id, game, is_own)
            has_no_try = is_own and await is_spent(connection, today.id, player.name)
            played = {key: await _day_played(connection, day) for key, day in shown.items()}
        streaks = streaks_of((day.day for day in finished), today.day)
        tickets, achievements = awards_for(solo_game(game).rewards, reversed(finished))
        return Profile(
            name=player.name,
            bot=player.is_bot,
            tickets=tickets,
            achievements=achievements,
            joined_at=to_datetime(player.created_at),
            days_played=len(days),
            points=sum(day.score for day in finished),
            streak=streaks.current,
            best_streak=streaks.best,
            rating=-rating.sort_key if rating else None,
            races=rating.played if rating else 0,
            wins=rating.wins if rating else 0,
            tournament_wins=tournament_wins,
            followed=bool(followed),
            bests=[played[day.id] for day in bests],
            history=[played[day.id] for day in history],
            notice=SPENT_TRY_NOTICE if has_no_try else None,
        )

    async def streak(self, game: SoloGame[Any], player_id: int) -> int:
        today = await self._daily_service.today(game)
        async with self._database.read() as connection:
            days = await _ranked_days(connection, player_id, game.name)
        return streaks_of((day.day for day in days if day.ended == "played"), today.day).current


async def _ranked_days(connection: Transaction, player_id: int, game: str) -> list[Row[Any]]:
    query = (
        select(results, runs.c.public_id, dailies.c.day, dailies.c.number)
        .select_from(runs.join(results).join(dailies, dailies.c.id == runs.c.daily_id))
        .where(runs.c.player_id == player_id, runs.c.ranked, results.c.status == "ranked")
        .where(dailies.c.game == game)
    )
    return list(await connection.execute(query.order_by(dailies.c.day.desc())))


async def _day_played(connection: Transaction, row: Row[Any]) -> DayPlayed:
    return DayPlayed(
        day=row.day,
        number=row.number,
        run_id=row.public_id,
        rank=await LeaderboardPager(connection, daily_source(row.daily_id)).rank_of(row),
        score=row.score,
        ended=row.ended,
        elapsed_ms=row.elapsed_ms,
        **row.details,
    )

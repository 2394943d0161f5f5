"""Where the viewer stands in each of today's dailies."""

from typing import Any, NamedTuple

from mahjong_art.result_words import streak_text, today_text
from mahjong_engine.game import SoloGame
from mahjong_engine.registry import SOLO_GAMES
from mahjong_protocol.dailies import Daily
from mahjong_server.infra.clock import Clock
from mahjong_server.play.dailies.service import DailyService, DealtDay
from mahjong_server.play.runs.queries import RunQueries
from mahjong_server.play.runs.record import RunRecord
from mahjong_server.players.service import Player
from mahjong_server.results.leaderboards.service import LeaderboardParameters, LeaderboardService
from mahjong_server.results.leaderboards.sources import daily_source
from mahjong_server.results.profiles.service import ProfileService
from mahjong_server.web.chosen_game import is_played_here


class TodaysGame(NamedTuple):
    game: str
    daily: Daily
    left_ms: int
    """Until the next daily."""
    players: int
    streak: int = 0
    attempt: RunRecord | None = None
    """The ranked run of today, or one from before midnight that can still be ranked."""

    @property
    def streak_text(self) -> str:
        return streak_text(self.streak)

    @property
    def state(self) -> str | None:
        return today_text(self.game, self.attempt.result, self.players) if self.attempt else None


class TodaysGames:
    def __init__(
        self,
        daily_service: DailyService,
        boards: LeaderboardService,
        profiles: ProfileService,
        run_queries: RunQueries,
        clock: Clock,
    ) -> None:
        self._daily_service = daily_service
        self._boards = boards
        self._profiles = profiles
        self._run_queries = run_queries
        self._clock = clock

    async def of(self, viewer: Player | None) -> list[TodaysGame]:
        games = (game for game in SOLO_GAMES.values() if is_played_here(game.name))
        return [await self._of_game(game, viewer) for game in games]

    async def _of_game(self, game: SoloGame[Any], viewer: Player | None) -> TodaysGame:
        today, now = await self._daily_service.today(game), self._clock()
        board = await self._boards.page(daily_source(today.id), LeaderboardParameters(limit=1))
        shown = TodaysGame(game.name, today.public(now), today.closes_at - now, board.total)
        if viewer is None:
            return shown
        streak = await self._profiles.streak(game, viewer.id)
        return shown._replace(streak=streak, attempt=await self._attempt(game, today, viewer))

    async def _attempt(
        self, game: SoloGame[Any], today: DealtDay, viewer: Player
    ) -> RunRecord | None:
        for earlier in await self._daily_service.days(game, 1, today.day):
            if not earlier.is_revealed(self._clock()):
                begun = await self._run_queries.ranked_attempt(viewer.id, earlier.id)
                if begun and begun.result is None:
                    return begun
        return await self._run_queries.ranked_attempt(viewer.id, today.id)

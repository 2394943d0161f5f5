"""Finds what is worth announcing now. News that has gone stale is never found again."""

from collections.abc import Awaitable, Callable
from datetime import date
from functools import partial
from typing import NamedTuple
from zoneinfo import ZoneInfo

from sqlalchemy import exists, select

from mahjong_engine.registry import SOLO_GAMES
from mahjong_protocol.leaderboards import Entry
from mahjong_server.infra.outages import KnownOutages
from mahjong_server.infra.storage.schema import dailies, instances, players, runs, tournaments
from mahjong_server.infra.storage.transaction import Transaction
from mahjong_server.ops.announcements import messages
from mahjong_server.ops.announcements.messages import Message, Podium
from mahjong_server.play.dailies.days import ONE_DAY, date_at
from mahjong_server.play.tournaments.queries import Outcome
from mahjong_server.play.tournaments.views import TournamentViews
from mahjong_server.results.leaderboards.service import LeaderboardParameters, LeaderboardService
from mahjong_server.results.leaderboards.sources import daily_source

START_FRESH_MS = 600_000
RESULT_FRESH_MS = 3_600_000


class News(NamedTuple):
    key: str
    """The same in every process, and after any restart."""
    compose: Callable[[], Awaitable[Message | None]]


class NewsFinder:
    def __init__(
        self,
        boards: LeaderboardService,
        tournament_views: TournamentViews,
        outages: KnownOutages,
        zone: ZoneInfo,
    ) -> None:
        self._boards = boards
        self._tournament_views = tournament_views
        self._outages = outages
        self._zone = zone

    async def find(self, connection: Transaction, since: int, now: int) -> list[News]:
        """Of days that became final, and tournaments that were due, no earlier than `since`."""
        of_tournaments = await self._of_tournaments(connection, since, now)
        return of_tournaments + await self._of_yesterday(connection, since, now)

    async def _of_yesterday(self, connection: Transaction, since: int, now: int) -> list[News]:
        day = date_at(now, self._zone) - ONE_DAY
        is_being_ended = exists().where(
            instances.c.deadline <= dailies.c.reveals_at,
            runs.c.id == instances.c.id,
            runs.c.daily_id == dailies.c.id,
            runs.c.ranked,
        )
        query = select(*dailies.c["id", "game", "reveals_at"], is_being_ended.label("is_open"))
        query = query.where(dailies.c.game.in_(list(SOLO_GAMES)), dailies.c.day == day)
        dealt = (await connection.execute(query)).all()
        if not dealt or any(each.is_open for each in dealt):
            return []
        final_at = max(each.reveals_at for each in dealt)
        if not (since <= final_at <= now and self._outages().is_settled(final_at)):
            return []
        daily_ids = {each.game: each.id for each in dealt}
        return [News(f"podium {day}", partial(self._day_message, day, daily_ids))]

    async def _of_tournaments(self, connection: Transaction, since: int, now: int) -> list[News]:
        has_begun = tournaments.c.ended_at.is_(None) & (
            tournaments.c.started_at > now - START_FRESH_MS
        )
        has_finished = (tournaments.c.outcome == Outcome.FINISHED.value) & (
            tournaments.c.ended_at > now - RESULT_FRESH_MS
        )
        query = (
            select(*tournaments.c["code", "outcome"])
            .outerjoin(players)
            .where(tournaments.c.public, players.c.banned_at.is_(None))
            .where(tournaments.c.starts_at >= since, has_begun | has_finished)
            .order_by(tournaments.c.started_at)
        )
        return [
            News(f"result {code}", partial(self._result_message, code))
            if outcome
            else News(f"start {code}", partial(self._start_message, code))
            for code, outcome in await connection.execute(query)
        ]

    async def _day_message(self, day: date, daily_ids: dict[str, int]) -> Message | None:
        games = (game for game in SOLO_GAMES if game in daily_ids)
        podiums = [await self._podium(game, daily_ids[game]) for game in games]
        podiums = [podium for podium in podiums if podium.places]
        return messages.day_message(day, podiums) if podiums else None

    async def _podium(self, game: str, daily_id: int) -> Podium:
        """Those who have a medal on the day's board."""
        top = LeaderboardParameters(limit=len(messages.MEDALS))
        page = await self._boards.page(daily_source(daily_id), top)
        places = [
            messages.place_on_board(game, entry)
            for entry in page.entries
            if isinstance(entry, Entry) and entry.ended == "played"
        ]
        return Podium(game, page.total, places)

    async def _start_message(self, code: str) -> Message:
        return messages.start_message((await self._tournament_views.details(code, None)).tournament)

    async def _result_message(self, code: str) -> Message:
        details = await self._tournament_views.details(code, None)
        return messages.result_message(details.tournament, details.standings)

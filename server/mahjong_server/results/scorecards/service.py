"""Puts a result into words, with its standing, its reward and a text to share."""

from datetime import date
from typing import Any

from mahjong_art.result_words import (
    HEADINGS,
    NOT_KEPT,
    SharedDaily,
    purse_text,
    saved_note,
    shared_text,
    standing_text,
)
from mahjong_art.scorecards import SCORECARDS
from mahjong_engine import MoveError
from mahjong_engine.game import Setup, SoloGame
from mahjong_engine.timed import TimedRun
from mahjong_protocol.problems import Code
from mahjong_protocol.profiles import Profile
from mahjong_protocol.runs import Result
from mahjong_protocol.scorecards import Reward, Scorecard, ScorecardRequest
from mahjong_server.infra.problems import Problem
from mahjong_server.play.dailies.service import DailyService
from mahjong_server.play.runs.record import RunRecord
from mahjong_server.results.leaderboards.service import LeaderboardParameters, LeaderboardService
from mahjong_server.results.leaderboards.sources import daily_source
from mahjong_server.results.profiles.service import ProfileService


class ScorecardService:
    def __init__(
        self, daily_service: DailyService, boards: LeaderboardService, profiles: ProfileService
    ) -> None:
        self._daily_service = daily_service
        self._boards = boards
        self._profiles = profiles

    async def of(self, record: RunRecord, site: str, is_own: bool) -> Scorecard:
        """Only the run's own player is given its reward and a text to share."""
        if (result := record.result) is None:
            raise Problem(Code.RUN_OPEN, "That run is still being played.")
        card = Scorecard(
            heading=HEADINGS[result.ended],
            lines=SCORECARDS[record.game].itemised(result.elapsed_ms, result.details),
            score=result.score,
            note=saved_note(result),
        )
        if record.day is None:
            return card
        dealt = await self._daily_service.day(record.rules, record.day.isoformat())
        players = (
            await self._boards.page(daily_source(dealt.id), LeaderboardParameters(limit=1))
        ).total
        more: dict[str, object] = {}
        if result.rank:
            more["standing"] = standing_text(result, players)
        if is_own:
            profile = await self._profiles.of(record.game, record.player_name, None, 0, None)
            daily = SharedDaily(record.game, record.day, dealt.number, record.setup)
            more["share"] = shared_text(daily, result, players, profile.streak, site)
            more["reward"] = _reward(record.rules, record.day, result, profile)
        return card.model_copy(update=more)


def unsaved_scorecard(game: SoloGame[Any], setup: Setup, asked: ScorecardRequest) -> Scorecard:
    """For a game that the server does not hold. The time is the asker's word, and ranks nowhere."""
    try:
        run = TimedRun.begin(game, setup).replay((move, 0) for move in asked.moves)
    except MoveError as error:
        raise Problem(Code.INVALID_REQUEST, f"Those moves cannot be played. {error}") from None
    if run.ended is None:
        raise Problem(Code.RUN_OPEN, "The game is not over after those moves.")
    score = game.score(run.state, asked.elapsed_ms)
    lines = SCORECARDS[game.name].itemised(asked.elapsed_ms, score.details)
    return Scorecard(heading=HEADINGS[run.ended], lines=lines, score=score.points, note=NOT_KEPT)


def _reward(game: SoloGame[Any], day: date, result: Result, profile: Profile) -> Reward | None:
    if (result.status, result.ended) != ("ranked", "played"):
        return None
    awards = [award for award in profile.achievements if award.won_on == day]
    paid = game.rewards.paid_for(day.weekday(), result.elapsed_ms, result.details, profile.streak)
    tickets = paid + sum(award.tickets for award in awards)
    return Reward(
        tickets=tickets,
        in_all=profile.tickets,
        purse=purse_text(game.name, profile.tickets),
        streak=profile.streak,
        achievements=awards,
    )

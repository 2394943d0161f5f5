"""Puts a result into words, with its standing, its reward and a text to share."""

from datetime import date
from typing import Any

from mahjong_art.challenge_words import challenge_label
from mahjong_art.result_words import HEADINGS, NOT_KEPT, WON, purse_text, saved_note
from mahjong_art.scorecards import SCORECARDS
from mahjong_art.share_text import SharedRun, shared_text
from mahjong_engine import MoveError
from mahjong_engine.game import Setup, SoloGame
from mahjong_engine.pace import pace_of
from mahjong_engine.timed import TimedRun, count_played
from mahjong_protocol.challenges import challenge_path
from mahjong_protocol.problems import Code
from mahjong_protocol.profiles import Profile
from mahjong_protocol.runs import Result
from mahjong_protocol.scorecards import Reward, Scorecard, ScorecardRequest
from mahjong_server.infra.problems import Problem
from mahjong_server.infra.storage.stored_log import move_texts
from mahjong_server.infra.workers.worker import Worker
from mahjong_server.play.dailies.service import DailyService
from mahjong_server.play.runs.record import RunRecord
from mahjong_server.results.profiles.service import ProfileService
from mahjong_server.results.progress.service import ProgressService
from mahjong_server.results.scorecards.places import Places
from mahjong_server.results.scorecards.remarks import on_best, on_ghost, on_par


class ScorecardService:
    def __init__(
        self,
        daily_service: DailyService,
        places: Places,
        profiles: ProfileService,
        progress: ProgressService,
        worker: Worker,
    ) -> None:
        self._daily_service = daily_service
        self._places = places
        self._profiles = profiles
        self._progress = progress
        self._worker = worker

    async def of(
        self, record: RunRecord, site: str, is_own: bool, ghost: RunRecord | None
    ) -> Scorecard:
        """Only the run's own player is told of their bests, and given a reward and a share text."""
        if (result := record.result) is None:
            raise Problem(Code.RUN_OPEN, "That run is still being played.")
        day, game = record.day, record.game
        dealt = await self._daily_service.day(record.rules, day.isoformat()) if day else None
        place = await self._places.of(record, result, is_own)
        moves, was_played = count_played(move_texts(record.log)), record.has_been_played_out
        day_par = len(dealt.line) if dealt and dealt.line else None
        par = on_par(game, moves, day_par, result.details) if was_played else None
        card = Scorecard(
            heading=HEADINGS[result.ended],
            lines=SCORECARDS[game].itemised(result.elapsed_ms, result.details),
            score=result.score,
            note=saved_note(result),
            standing=place.text,
            rank=place.rank,
            out_of=place.out_of,
            remarks=[par] if par else [],
        )
        if not is_own:
            return card
        best = on_best(game, result, await self._progress.compare_with_best(record))
        verdict = on_ghost(ghost, result.score, result.elapsed_ms) if was_played else None
        own: dict[str, object] = {
            "challenge": challenge_label(game),
            "heading": WON if place.has_won else card.heading,
            "remarks": [remark for remark in (verdict, best, place.average, par) if remark],
        }
        streak = 0
        if day:
            profile = await self._profiles.of(game, record.player_name, None, 0, None)
            streak, own["reward"] = profile.streak, _reward(record.rules, day, result, profile)
        if day or was_played:
            shared = SharedRun(
                game=game,
                deal=record.setup,
                result=result,
                pace=await self._pace(record),
                day=day,
                number=dealt.number if dealt else None,
                against_par=par.text if par else None,
                standing=place.text if place.is_this_runs else None,
                streak=streak,
            )
            own["share"] = shared_text(shared, site + challenge_path(record.public_id))
        return card.model_copy(update=own)

    async def _pace(self, record: RunRecord) -> list[tuple[int, int]]:
        course = record.rules, record.setup, record.timed_moves()
        return await self._worker.run(pace_of, *course) if record.is_long else pace_of(*course)


def unsaved_scorecard(
    game: SoloGame[Any], setup: Setup, asked: ScorecardRequest, ghost: RunRecord | None
) -> Scorecard:
    """For a game that the server does not hold. The time is the asker's word, and ranks nowhere."""
    try:
        run = TimedRun.begin(game, setup).replay((move, 0) for move in asked.moves)
    except MoveError as error:
        raise Problem(Code.INVALID_REQUEST, f"Those moves cannot be played. {error}") from None
    if run.ended is None:
        raise Problem(Code.RUN_OPEN, "The game is not over after those moves.")
    score = game.score(run.state, asked.elapsed_ms)
    lines = SCORECARDS[game.name].itemised(asked.elapsed_ms, score.details)
    par = on_par(game.name, run.moves_played, None, score.details)
    verdict = on_ghost(ghost, score.points, asked.elapsed_ms)
    return Scorecard(
        heading=HEADINGS[run.ended],
        lines=lines,
        score=score.points,
        note=NOT_KEPT,
        remarks=[remark for remark in (verdict, par) if remark] if run.ended == "played" else [],
    )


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

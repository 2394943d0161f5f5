"""Puts a result into words, with its standing, its reward and a text to share."""

from collections.abc import Sequence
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
from mahjong_server.infra.turns import in_thread
from mahjong_server.infra.workers.worker import Worker
from mahjong_server.play.dailies.service import DailyService
from mahjong_server.play.runs.record import RunRecord
from mahjong_server.results.profiles.service import ProfileService
from mahjong_server.results.progress.service import ProgressService
from mahjong_server.results.scorecards.pars import SolvedPars
from mahjong_server.results.scorecards.places import Places
from mahjong_server.results.scorecards.remarks import (
    lacks_par,
    on_abandoning,
    on_best,
    on_ghost,
    on_par,
)


class ScorecardService:
    def __init__(
        self,
        daily_service: DailyService,
        places: Places,
        profiles: ProfileService,
        progress: ProgressService,
        pars: SolvedPars,
        worker: Worker,
    ) -> None:
        self._daily_service = daily_service
        self._places = places
        self._profiles = profiles
        self._progress = progress
        self._pars = pars
        self._worker = worker

    async def of(
        self, record: RunRecord, site: str, is_own: bool, ghost: RunRecord | None, solve_par: bool
    ) -> Scorecard:
        """Only the run's own player is told of their bests, and given a reward and a share text."""
        if (result := record.result) is None:
            raise Problem(Code.RUN_OPEN, "That run is still being played.")
        day, game = record.day, record.game
        dealt = await self._daily_service.day(record.rules, day.isoformat()) if day else None
        moves, was_played = count_played(move_texts(record.log)), record.has_been_played_out
        deal_par = len(dealt.line) if dealt and dealt.line else None
        is_unsolved = was_played and lacks_par(game, deal_par, result.details)
        if is_unsolved and solve_par:
            deal_par = await self._pars.of(record.rules, record.setup)
        par = on_par(game, moves, deal_par, result.details) if was_played else None
        place = await self._places.of(record, result, is_own)
        card = Scorecard(
            heading=HEADINGS[result.ended],
            lines=SCORECARDS[game].itemised(result.elapsed_ms, result.details),
            score=result.score,
            note=saved_note(result),
            standing=place.text,
            rank=place.rank,
            out_of=place.out_of,
            remarks=[par] if par else [],
            can_solve_par=is_unsolved and not solve_par,
        )
        if not is_own:
            return card
        best = on_best(game, result, await self._progress.compare_with_best(record))
        raced = ghost if was_played else None
        verdict = on_ghost(raced, result.score, result.elapsed_ms, record.player_id)
        remarks = verdict, on_abandoning(record), best, place.average, par
        own: dict[str, object] = {
            "challenge": challenge_label(game),
            "heading": WON if place.has_won else card.heading,
            "remarks": [remark for remark in remarks if remark],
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

    async def of_unsaved(
        self,
        game: SoloGame[Any],
        setup: Setup,
        asked: ScorecardRequest,
        ghost: RunRecord | None,
        solve_par: bool,
    ) -> Scorecard:
        """For a game that the server does not hold. Its time is the asker's word."""
        run = await in_thread(_played_through, game, setup, asked.moves)
        if run.ended is None:
            raise Problem(Code.RUN_OPEN, "The game is not over after those moves.")
        score, was_played = game.score(run.state, asked.elapsed_ms), run.ended == "played"
        is_unsolved = was_played and lacks_par(game.name, None, score.details)
        deal_par = await self._pars.of(game, setup) if is_unsolved and solve_par else None
        par = on_par(game.name, run.moves_played, deal_par, score.details)
        verdict = on_ghost(ghost, score.points, asked.elapsed_ms)
        return Scorecard(
            heading=HEADINGS[run.ended],
            lines=SCORECARDS[game.name].itemised(asked.elapsed_ms, score.details),
            score=score.points,
            note=NOT_KEPT,
            remarks=[remark for remark in (verdict, par) if remark] if was_played else [],
            can_solve_par=is_unsolved and not solve_par,
        )

    async def _pace(self, record: RunRecord) -> list[tuple[int, int]]:
        course = record.rules, record.setup, record.timed_moves()
        return await self._worker.run(pace_of, *course) if record.is_long else pace_of(*course)


def _played_through(game: SoloGame[Any], setup: Setup, moves: Sequence[str]) -> TimedRun:
    try:
        return TimedRun.begin(game, setup).replay((move, 0) for move in moves)
    except MoveError as error:
        raise Problem(Code.INVALID_REQUEST, f"Those moves cannot be played. {error}") from None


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

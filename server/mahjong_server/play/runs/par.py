"""A day's par as a run, so that it is shown, downloaded and verified like any other."""

from mahjong_engine.registry import SOLO_GAMES
from mahjong_engine.timed import SOLO_SEAT, TimedRun
from mahjong_protocol.runs import Result
from mahjong_server.infra.storage.move_log import LoggedMove
from mahjong_server.play.dailies.service import DealtDay
from mahjong_server.play.runs.record import RunRecord

_MS_PER_MOVE = 600  # The solver has no pace of its own. This one is easy to follow.
_NOBODY = 0


def par_run(dealt: DealtDay) -> RunRecord:
    """It is made on demand and never stored, so it can reach no board."""
    log = [
        LoggedMove(index + 1, SOLO_SEAT, move, dealt.reveals_at + index * _MS_PER_MOVE)
        for index, move in enumerate(dealt.line or ())
    ]
    run = TimedRun.begin(SOLO_GAMES.require(dealt.game, dealt.rules_version), dealt.setup)
    run = run.replay((logged.move, logged.at) for logged in log)
    score, elapsed_ms = run.score(log[-1].at), run.elapsed_ms(log[-1].at)
    result = Result(
        status="unranked",
        ended="played",
        score=score.points,
        elapsed_ms=elapsed_ms,
        rank=None,
        **score.details,
    )
    return RunRecord(
        id=_NOBODY,
        public_id=dealt.par_run_id,
        player_id=_NOBODY,
        player_name="Par",
        is_bot=True,
        game=dealt.game,
        rules_version=dealt.rules_version,
        setup=dealt.setup,
        mode="daily",
        ranked=False,
        seed=None,
        created_at=dealt.reveals_at,
        clock_starts_by=None,
        deadline=None,
        sockets=0,
        heard_at=None,
        round_id=None,
        daily_id=dealt.id,
        day=dealt.day,
        reveals_at=dealt.reveals_at,
        log=log,
        result=result,
    )

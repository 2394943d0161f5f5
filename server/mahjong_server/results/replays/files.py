"""Making a run's replay file."""

from mahjong_protocol.dailies import Daily
from mahjong_protocol.replays import FORMAT, RUN_VERSION, Outcome, Replay
from mahjong_protocol.runs import Result, Run
from mahjong_server.infra.clock import to_ms


def replay_file(run: Run, result: Result, daily: Daily | None) -> bytes:
    """`daily` is the public view of the run's day, so a secret seed never comes this way."""
    return Replay(
        format=FORMAT,
        version=RUN_VERSION,
        game=run.game,
        rules_version=run.rules_version,
        run_id=run.id,
        player=run.player,
        mode=run.mode,
        ranked=run.ranked,
        created_at_ms=to_ms(run.created_at),
        day=run.day,
        commitment=daily.commitment if daily else None,
        seed=daily.seed if daily else run.seed,
        deal=run.deal,
        moves=run.moves,
        times_ms=run.times_ms,
        result=Outcome(**result.model_dump(exclude={"rank"})),
        digest="",
    ).as_file()

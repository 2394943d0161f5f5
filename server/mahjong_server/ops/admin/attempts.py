"""Giving ranked attempts back. The old run is kept, void and no longer ranked."""

from datetime import date
from typing import Any, cast

from sqlalchemy import Row, Select, select, update

from mahjong_server.infra.storage.schema import dailies, players, results, runs
from mahjong_server.ops.admin.ending import end_runs
from mahjong_server.ops.admin.players import known_player
from mahjong_server.ops.admin.refusals import refusal
from mahjong_server.ops.admin.statuses import set_status
from mahjong_server.play.dailies.spent_tries import forget_try
from mahjong_server.play.games import solo_game
from mahjong_server.players.hosts import Action, Host

# A void run was ruled on, and an outage does not undo that.
_WAS_CUT_SHORT = results.c.id.is_(None) | (
    (results.c.ended == "expired") & (results.c.status != "void")
)


class RankedAttemptResets:
    """A `day` of `None` is today."""

    def __init__(self, host: Host) -> None:
        self._host = host
        self._database = host.database
        self._clock = host.clock

    async def give_back(self, name: str, game: str, day: date | None) -> str:
        async with self._database.read() as connection:
            player = await known_player(connection, name)
            own = self._ranked_runs(game, day).where(runs.c.player_id == player.id)
            attempt = (await connection.execute(own)).first()
        if attempt is None:
            if inherited := await self._forget_deleted_namesake(player, game, day):
                return f"{player.name} can race {inherited}, though a deleted namesake has."
            raise refusal(f"{player.name} has no ranked run {_on(day)} to give back.")
        if attempt.closes_at <= self._clock():
            raise refusal(
                f"{attempt.day} has closed, so a new attempt could not be played. "
                f"To strike the run, use: admin void {attempt.public_id}"
            )
        return await self._give_back(own)

    async def give_back_to_everyone(self, game: str, day: date | None) -> str:
        told = await self._give_back(self._ranked_runs(game, day).where(_WAS_CUT_SHORT))
        return told or f"No ranked run {_on(day)} expired or is open."

    async def _forget_deleted_namesake(
        self, player: Row[Any], game: str, day: date | None
    ) -> date | None:
        is_open = dailies.c.game == solo_game(game).name, dailies.c.closes_at > self._clock()
        today = select(*dailies.c["id", "day"]).where(*is_open)
        async with self._database.write() as connection:
            for daily in (await connection.execute(today)).all():
                if day in (None, daily.day) and await forget_try(connection, daily.id, player.name):
                    await self._host.log(connection, Action.GIVE_BACK, player.id)
                    return cast(date, daily.day)
        return None

    def _ranked_runs(self, game: str, day: date | None) -> Select[Any]:
        on_day = dailies.c.day == day if day else dailies.c.closes_at > self._clock()
        return (
            select(
                *runs.c["id", "public_id", "player_id"],
                players.c.name,
                *dailies.c["day", "closes_at"],
            )
            .select_from(
                runs.join(players).join(dailies).outerjoin(results, results.c.run_id == runs.c.id)
            )
            .where(runs.c.ranked, dailies.c.game == solo_game(game).name, on_day)
            .order_by(runs.c.id)
        )

    async def _give_back(self, attempts: Select[Any]) -> str:
        async with self._database.read() as connection:
            run_ids = (await connection.scalars(attempts)).all()
        lines = []
        for run_id in run_ids:
            await end_runs(self._database, [run_id], self._clock)
            async with self._database.write() as connection:
                # Asked again, since the player may have finished in the meantime.
                if run := (await connection.execute(attempts.where(runs.c.id == run_id))).first():
                    await connection.execute(update(runs).filter_by(id=run_id).values(ranked=False))
                    await set_status(connection, results.c.run_id == run_id, "void")
                    await self._host.log(
                        connection, Action.GIVE_BACK, run.player_id, run_id=run.public_id
                    )
                    outcome = (
                        f"{run.name} can race {run.day} again."
                        if run.closes_at > self._clock()
                        else f"{run.name} cannot race {run.day} again, as it has closed."
                    )
                    lines.append(f"{outcome} Run {run.public_id} is void.")
        return "\n".join(lines)


def _on(day: date | None) -> str:
    return f"on {day}" if day else "today"

"""Bans. Nothing is deleted, so that one can be lifted."""

from functools import partial

from sqlalchemy import Table, delete, insert, select, update

from mahjong_server.infra.storage.schema import (
    banned_ratings,
    instances,
    players,
    ratings,
    results,
    runs,
)
from mahjong_server.infra.storage.transaction import Transaction
from mahjong_server.ops.admin.ending import end_runs
from mahjong_server.ops.admin.players import known_player, require_power_over
from mahjong_server.ops.admin.refusals import one_line, refusal
from mahjong_server.ops.admin.statuses import set_status
from mahjong_server.ops.own_data.withdrawal import withdraw
from mahjong_server.play.tables.standings import relist
from mahjong_server.play.tournaments.standings import recount_places_of
from mahjong_server.players.hosts import Action, Host
from mahjong_server.results.leaderboards.record_counting import recount_tries

LONGEST_REASON = 1_000


class PlayerBans:
    def __init__(self, host: Host) -> None:
        self._host = host
        self._database = host.database
        self._clock = host.clock

    async def ban(self, name: str, reason: str | None) -> str:
        """Safe to repeat, which finishes one that was interrupted."""
        reason = one_line(reason, "A reason", LONGEST_REASON)
        async with self._database.write() as connection:
            player = await known_player(connection, name)
            require_power_over(self._host, player)
            # Out of their races first, or ending their runs could end a round and rate them.
            await withdraw(connection, player.id, self._clock())
            banning = update(players).values(
                banned_at=player.banned_at or self._clock(), ban_reason=reason or player.ban_reason
            )
            await connection.execute(banning.filter_by(id=player.id))
            await self._host.log(connection, Action.BAN, player.id, reason)
            own_runs = select(runs.c.id).filter_by(player_id=player.id)
            still_open = own_runs.join(instances).where(instances.c.deadline.is_not(None))
            open_ids = (await connection.scalars(still_open)).all()
        await end_runs(self._database, open_ids, self._clock)
        async with self._database.write() as connection:
            counting = results.c.run_id.in_(own_runs) & results.c.status.in_(["ranked", "held"])
            count = await set_status(connection, counting, "void", results.c.status)
            await _move_ratings(connection, player.id, ratings, banned_ratings)
            await connection.run_sync(partial(recount_tries, player.id))
            await recount_places_of(connection, player.id)
        return (
            f"{player.name} is banned. "
            f"Open runs ended: {len(open_ids)}. Results taken off the boards: {count}."
        )

    async def unban(self, name: str) -> str:
        async with self._database.write() as connection:
            player = await known_player(connection, name)
            if player.banned_at is None:
                raise refusal(f"{player.name} is not banned.")
            require_power_over(self._host, player)
            await connection.execute(
                update(players).filter_by(id=player.id).values(banned_at=None, ban_reason=None)
            )
            own_runs = select(runs.c.id).filter_by(player_id=player.id)
            set_aside = results.c.run_id.in_(own_runs) & results.c.status_before_ban.is_not(None)
            count = await set_status(connection, set_aside, results.c.status_before_ban)
            await _move_ratings(connection, player.id, banned_ratings, ratings)
            await connection.execute(relist(player.id))
            await connection.run_sync(partial(recount_tries, player.id))
            await recount_places_of(connection, player.id)
            await self._host.log(connection, Action.UNBAN, player.id)
        return f"{player.name} is no longer banned. Results restored: {count}."


async def _move_ratings(
    connection: Transaction, player_id: int, source: Table, target: Table
) -> None:
    own = select(source).filter_by(player_id=player_id)
    await connection.execute(insert(target).from_select(source.c.keys(), own))
    await connection.execute(delete(source).filter_by(player_id=player_id))

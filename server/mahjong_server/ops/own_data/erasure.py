"""Deleting a player, and everything that is kept about them but today's spent tries."""

from sqlalchemy import delete, select, update

from mahjong_server.infra.storage import schema
from mahjong_server.infra.storage.schema import follows, instances, moves, players, results, runs
from mahjong_server.infra.storage.transaction import Transaction, in_batches
from mahjong_server.ops.own_data.withdrawal import withdraw
from mahjong_server.play.dailies.spent_tries import remember_tries
from mahjong_server.play.tournaments.erasure import erase_from_tournaments

_KEYED_BY_PLAYER = (
    schema.contestants,
    schema.totals,
    schema.ratings,
    schema.banned_ratings,
    schema.table_standings,
    schema.tokens,
    schema.visits,
    schema.ways_back,
)


async def erase(connection: Transaction, player_id: int, now: int) -> list[int]:
    """Returns the rooms that changed."""
    room_ids = await withdraw(connection, player_id, now)
    # With these rows locked, nothing that refers to them can be added behind the deletes.
    await connection.execute(select(players.c.id).filter_by(id=player_id).with_for_update())
    await remember_tries(connection, player_id, now)
    own = select(instances.c.id).join(runs).filter_by(player_id=player_id).with_for_update()
    run_ids = (await connection.scalars(own)).all()
    for some in in_batches(run_ids):
        for key in (
            schema.bot_plans.c.run_id,
            schema.records.c.run_id,
            schema.tries.c.run_id,
            schema.progress_runs.c.run_id,
            moves.c.instance_id,
            results.c.run_id,
            runs.c.id,
            instances.c.id,
        ):
            await connection.execute(delete(key.table).where(key.in_(some)))
    # A hand is three other people's too, so it stays, with nobody in this seat.
    seats = update(schema.hand_seats).filter_by(player_id=player_id)
    await connection.execute(seats.values(player_id=None))
    for table in _KEYED_BY_PLAYER:
        await connection.execute(delete(table).filter_by(player_id=player_id))
    await erase_from_tournaments(connection, player_id)
    either_end = (follows.c.follower_id == player_id) | (follows.c.followed_id == player_id)
    await connection.execute(delete(follows).where(either_end))
    await _erase_from_admin_log(connection, player_id)
    await connection.execute(delete(players).filter_by(id=player_id))
    return room_ids


async def _erase_from_admin_log(connection: Transaction, player_id: int) -> None:
    """What was done stays, but no longer says who they were."""
    entries = update(schema.admin_log)
    await connection.execute(entries.filter_by(admin_id=player_id).values(admin_id=None))
    await connection.execute(
        entries.filter_by(player_id=player_id).values(player_id=None, detail=None, run_id=None)
    )

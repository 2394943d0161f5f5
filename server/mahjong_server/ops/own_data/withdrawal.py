"""Taking a player out of their rooms, the tables' standings, and any round not yet decided."""

from sqlalchemy import delete, select, union, update

from mahjong_engine.registry import TABLE_GAMES
from mahjong_server.infra.storage.schema import contestants, instances, members, rooms, rounds, runs
from mahjong_server.infra.storage.transaction import Transaction
from mahjong_server.play.races.places import has_finished, racers_in_order
from mahjong_server.play.rooms.contest import RoundRow
from mahjong_server.play.rooms.departures import vacate
from mahjong_server.play.rooms.queries import lock_room
from mahjong_server.play.tables.leaving import give_up_seat
from mahjong_server.play.tables.standings import unlist

_FEWEST_TO_RATE = 2


async def withdraw(connection: Transaction, player_id: int, now: int) -> list[int]:
    """Returns the rooms that changed."""
    joined = select(members.c.room_id).filter_by(player_id=player_id)
    entered = select(rounds.c.room_id).join(contestants).filter_by(player_id=player_id)
    involved = union(joined, entered.where(rounds.c.ended_at.is_(None)))
    room_ids = sorted(await connection.scalars(involved))  # Locks are taken in one order.
    for room_id in room_ids:
        room = await lock_room(connection, rooms.c.id == room_id, now)
        table = TABLE_GAMES.get(room.game)
        fewest = table.seats if table else _FEWEST_TO_RATE
        if played := await vacate(connection, room_id, player_id, fewest, now):
            own = delete(contestants).filter_by(round_id=played.id, player_id=player_id)
            await connection.execute(own)
            if table:
                await give_up_seat(connection, played.id, player_id, now)
            else:
                await _leave_race(connection, played, player_id, now)
    await connection.execute(unlist(player_id))
    return room_ids


async def _leave_race(connection: Transaction, played: RoundRow, player_id: int, now: int) -> None:
    round_id, in_round = played.id, contestants.c.round_id == played.id
    own_runs = instances.c.id.in_(select(runs.c.id).filter_by(player_id=player_id))
    await connection.execute(
        update(instances).where(own_runs).filter_by(round_id=round_id).values(round_id=None)
    )
    rivals = (await connection.scalars(select(contestants.c.player_id).where(in_round))).all()
    if played.rated and len(rivals) < _FEWEST_TO_RATE:
        # A walkover, which is not rated. The winner's run stays open for them to finish.
        for racer in await racers_in_order(connection, round_id):
            if has_finished(racer) or (racer.ended is None and racer.left_at is None):
                winner = update(contestants).where(in_round).filter_by(player_id=racer.player_id)
                await connection.execute(winner.values(place=1, points=1))
        await connection.execute(update(rounds).filter_by(id=round_id).values(ended_at=now))

"""Who sits where, in a room that has seats. The caller holds the room's lock."""

from sqlalchemy import select, update

from mahjong_protocol.problems import Code
from mahjong_server.infra.problems import Problem
from mahjong_server.infra.storage.schema import members
from mahjong_server.infra.storage.transaction import Transaction
from mahjong_server.play.rooms.contest import Contest


async def free_seat(
    connection: Transaction, room_id: int, contest: Contest, wanted: int | None = None
) -> int | None:
    """The room must not be full."""
    if wanted is not None:
        require_seats(contest)
    if not contest.has_seats:
        return None
    taken = set(await connection.scalars(select(members.c.seat).filter_by(room_id=room_id)))
    if wanted in taken:
        raise Problem(Code.SEAT_TAKEN, "Someone is in that seat.")
    return min(set(range(contest.most_players)) - taken) if wanted is None else wanted


async def swap_into(connection: Transaction, room_id: int, player_id: int, seat: int) -> None:
    own = select(members.c.seat).filter_by(room_id=room_id, player_id=player_id)
    if (vacated := await connection.scalar(own)) is None:
        raise Problem(Code.NOT_IN_ROOM, "That player is not in this room.")
    here = update(members).filter_by(room_id=room_id)
    await connection.execute(here.filter_by(seat=seat).values(seat=vacated))
    await connection.execute(here.filter_by(player_id=player_id).values(seat=seat))


def require_seats(contest: Contest) -> None:
    if not contest.has_seats:
        raise Problem(Code.INVALID_REQUEST, "This game has no seats.")

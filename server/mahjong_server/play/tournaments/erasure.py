"""Taking a deleted player out of tournaments."""

from sqlalchemy import delete, exists, update

from mahjong_server.infra.storage.schema import entrants, tournaments
from mahjong_server.infra.storage.transaction import Transaction
from mahjong_server.play.tournaments.standings import finished_with, store_ranks


async def erase_from_tournaments(connection: Transaction, player_id: int) -> None:
    """What they created stays, with no creator, only if it is other people's too."""
    finished = await finished_with(connection, player_id)
    await connection.execute(delete(entrants).filter_by(player_id=player_id))
    for row in finished:
        await store_ranks(connection, row)
    is_theirs = tournaments.c.creator_id == player_id
    is_entered = exists().where(entrants.c.tournament_id == tournaments.c.id)
    is_theirs_alone = is_theirs & ~is_entered & ~tournaments.c.repeats
    await connection.execute(delete(tournaments).where(is_theirs_alone))
    await connection.execute(update(tournaments).where(is_theirs).values(creator_id=None))

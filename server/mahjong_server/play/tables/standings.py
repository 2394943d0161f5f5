"""Each rule set's standings: the sum of a person's payments. Bots have no row."""

from collections.abc import Collection

from sqlalchemy import Executable, exists, false, insert, literal, select, update

from mahjong_server.infra.storage.schema import players, table_standings

_own = table_standings.c


def enrol(game: str, player_ids: Collection[int]) -> Executable:
    """Gives each person a row before their game, so that a hand need only update it."""
    is_enrolled = exists().where(_own.player_id == players.c.id, _own.game == game)
    newcomers = select(players.c.id, literal(game), false(), *(literal(0) for _ in range(4)))
    newcomers = newcomers.where(players.c.id.in_(player_ids), ~players.c.is_bot, ~is_enrolled)
    return insert(table_standings).from_select(list(_own), newcomers)


def count_hand(game: str, player_id: int, payment: int, has_won: bool, at: int) -> Executable:
    return (
        update(table_standings)
        .filter_by(player_id=player_id, game=game)
        .values(
            listed=exists().where(players.c.id == player_id, players.c.banned_at.is_(None)),
            played=_own.played + 1,
            wins=_own.wins + int(has_won),
            sort_key=_own.sort_key - payment,
            reached_at=at,
        )
    )


def unlist(player_id: int) -> Executable:
    return update(table_standings).filter_by(player_id=player_id).values(listed=False)


def relist(player_id: int) -> Executable:
    return update(table_standings).filter_by(player_id=player_id).values(listed=_own.played > 0)

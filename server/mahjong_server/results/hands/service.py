"""Hands that are over: their replays, and each player's list of them."""

import re
from typing import Any

from sqlalchemy import Row, select

from mahjong_protocol.hand_replays import HandOutcome, HandReplay, NamedSeat
from mahjong_protocol.problems import Code
from mahjong_protocol.replays import FORMAT, VERSION
from mahjong_protocol.tables import HandPlayed, HandPlayer, TableProfile
from mahjong_server.infra.clock import to_datetime
from mahjong_server.infra.problems import Problem
from mahjong_server.infra.storage.database import Database
from mahjong_server.infra.storage.move_log import read_logs
from mahjong_server.infra.storage.schema import hand_seats, hands, instances, table_standings
from mahjong_server.infra.storage.transaction import Transaction
from mahjong_server.play.tables.hand import SeatOccupant, is_note
from mahjong_server.play.tables.queries import read_occupants
from mahjong_server.players.service import player_named
from mahjong_server.results.hands.standings import standings_source
from mahjong_server.results.leaderboards.pager import LeaderboardPager

_PUBLIC_ID = re.compile(r"[0-9a-f]{32}")


class HandService:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def replay(self, public_id: str) -> HandReplay:
        """Its digest is worked out by `as_file`."""
        async with self._database.read() as connection:
            hand = await _hand(connection, public_id)
            if hand.ended_at is None:
                detail = "That hand has not been played to its end, so it has no replay."
                raise Problem(Code.HAND_OPEN, detail)
            occupants = (await read_occupants(connection, [hand.id]))[hand.id]
            log = (await read_logs(connection, [hand.id]))[hand.id]
            paid = select(hand_seats.c.payment).filter_by(hand_id=hand.id)
            payments = list(await connection.scalars(paid.order_by(hand_seats.c.seat)))
        played = [logged for logged in log if not is_note(logged.move)]
        return HandReplay(
            format=FORMAT,
            version=VERSION,
            game=hand.game,
            rules_version=hand.rules_version,
            hand_id=hand.public_id,
            players=[NamedSeat(name=who.name, bot=who.is_bot) for who in occupants],
            created_at_ms=hand.created_at,
            seed=hand.seed,
            deal=hand.setup,
            moves=[logged.move for logged in played],
            actors=[logged.actor for logged in played],
            times_ms=[max(0, logged.at - hand.created_at) for logged in played],
            result=HandOutcome(winner=hand.winner, total=hand.total, payments=payments),
            digest="",
        )

    async def profile(
        self, game: str, name: str, limit: int = 30, before: str | None = None
    ) -> TableProfile:
        """`limit` and `before` page through the hands alone."""
        source = standings_source(game)
        async with self._database.read() as connection:
            player = await player_named(connection, name)
            own = select(table_standings).filter_by(player_id=player.id, game=game, listed=True)
            standing = (await connection.execute(own)).first()
            rank = (
                await LeaderboardPager(connection, source).rank_of(standing) if standing else None
            )
            query = select(hands, *hand_seats.c["seat", "payment"]).join_from(hand_seats, hands)
            query = query.where(hand_seats.c.player_id == player.id, hand_seats.c.game == game)
            query = query.where(hand_seats.c.payment.is_not(None))
            if before:
                query = query.where(hand_seats.c.hand_id < (await _hand(connection, before)).id)
            newest = query.order_by(hand_seats.c.hand_id.desc()).limit(limit + 1)
            rows = (await connection.execute(newest)).all()
            occupants = await read_occupants(connection, [row.id for row in rows[:limit]])
        return TableProfile(
            name=player.name,
            bot=player.is_bot,
            rank=rank,
            points=-standing.sort_key if standing else 0,
            played=standing.played if standing else 0,
            wins=standing.wins if standing else 0,
            hands=[_played(row, occupants[row.id]) for row in rows[:limit]],
            next=rows[limit - 1].public_id if 0 < limit < len(rows) else None,
        )


async def _hand(connection: Transaction, public_id: str) -> Row[Any]:
    query = select(hands, *instances.c["game", "rules_version", "setup", "created_at"])
    query = query.join_from(hands, instances).where(hands.c.public_id == public_id)
    if _PUBLIC_ID.fullmatch(public_id) and (row := (await connection.execute(query)).first()):
        return row
    raise Problem(Code.NO_SUCH_HAND, "No hand has that id.")


def _played(row: Row[Any], occupants: tuple[SeatOccupant, ...]) -> HandPlayed:
    return HandPlayed(
        id=row.public_id,
        number=row.number,
        ended_at=to_datetime(row.ended_at),
        players=[HandPlayer(name=who.name, bot=who.is_bot) for who in occupants],
        seat=row.seat,
        winner=row.winner,
        total=row.total,
        payment=row.payment,
        counted=occupants[row.seat].is_counted,
    )

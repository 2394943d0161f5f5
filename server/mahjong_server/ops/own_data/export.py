"""Everything that is kept about a player, but for secrets."""

from collections.abc import AsyncIterator
from typing import Any

from pydantic_core import to_json
from sqlalchemy import Select, func, select

from mahjong_server.infra.clock import to_datetime
from mahjong_server.infra.storage.database import Database
from mahjong_server.infra.storage.move_log import read_logs
from mahjong_server.infra.storage.schema import (
    admin_log,
    contestants,
    dailies,
    entrants,
    follows,
    hand_seats,
    hands,
    instances,
    members,
    players,
    ratings,
    records,
    results,
    rooms,
    rounds,
    runs,
    table_standings,
    totals,
    tournaments,
    tries,
    visits,
    ways_back,
)
from mahjong_server.infra.storage.transaction import Transaction
from mahjong_server.infra.turns import let_others_run
from mahjong_server.players.sessions import sessions_of

FORMAT = "mahjong-race-export"
VERSION = 1
_GAMES_PER_READ = 10
_MOVES_PER_STEP = 500


async def export_of(
    database: Database, player_id: int, token: str, now: int
) -> AsyncIterator[bytes]:
    """The file in pieces. Its games are read one at a time, as there may be any number of them."""
    async with database.read() as connection:
        account = to_json(await _account(connection, player_id, token, now))

    async def pieces() -> AsyncIterator[bytes]:
        yield account.removesuffix(b"}")
        for name, query in ("runs", _runs(player_id)), ("hands", _hands(player_id)):
            yield f',"{name}":['.encode()
            comma = b""
            async for game in _with_moves(database, query):
                yield comma + game
                comma = b","
            yield b"]"
        yield b"}"

    return pieces()


async def _account(connection: Transaction, player_id: int, token: str, now: int) -> dict[str, Any]:
    player = (await connection.execute(select(players).filter_by(id=player_id))).one()
    followed = select(players.c.name).join(follows, follows.c.followed_id == players.c.id)
    followed = followed.where(follows.c.follower_id == player_id).order_by(players.c.name_key)
    points = (-totals.c.sort_key).label("points")
    rating = (-ratings.c.sort_key).label("rating")
    tables: dict[str, Select[Any]] = {
        "totals": select(*totals.c["game", "period", "played", "reached_at"], points).where(
            totals.c.player_id == player_id
        ),
        "records": select(
            *records.c["game", "kind", "period", "reached_at"], records.c.sort_key.label("time_ms")
        ).where(records.c.player_id == player_id),
        "ratings": select(
            *ratings.c["game", "mu", "sigma", "played", "wins", "reached_at"], rating
        ).where(ratings.c.player_id == player_id),
        "table_standings": select(
            *table_standings.c["game", "played", "wins", "reached_at"],
            (-table_standings.c.sort_key).label("points"),
        ).where(table_standings.c.player_id == player_id),
        "rooms": select(
            *rooms.c["code", "game"], *members.c["seat", "ready", "joined_at", "seen_at"]
        )
        .select_from(members.join(rooms))
        .where(members.c.player_id == player_id),
        "visits": select(*visits.c["day", "seen_at"])
        .filter_by(player_id=player_id)
        .order_by(visits.c.day),
        "ways_back": select(ways_back.c.expires_at).filter_by(player_id=player_id),
        "done_by_hosts": select(*admin_log.c["action", "done_at", "detail", "run_id"])
        .filter_by(player_id=player_id)
        .order_by(admin_log.c.id),
        # With no details, which are about other players.
        "done_as_admin": select(*admin_log.c["action", "done_at"])
        .filter_by(admin_id=player_id)
        .order_by(admin_log.c.id),
        "tournaments_created": select(
            *tournaments.c["code", "name", "game", "public", "starts_at", "rounds", "break_ms"],
            tournaments.c.zone.label("timezone"),
        )
        .where(tournaments.c.creator_id == player_id)
        .order_by(tournaments.c.id),
        "tournaments_entered": select(
            *tournaments.c["code", "name", "game", "starts_at"],
            *entrants.c["joined_at", "has_left", "rank"],
        )
        .join_from(entrants, tournaments)
        .where(entrants.c.player_id == player_id)
        .order_by(tournaments.c.id),
        "rounds": select(
            rooms.c.game,
            *rounds.c["number", "starts_at"],
            *contestants.c["place", "points", "rating", "rating_change"],
        )
        .select_from(contestants.join(rounds).join(rooms))
        .where(contestants.c.player_id == player_id)
        .order_by(rounds.c.id),
    }
    return {
        "format": FORMAT,
        "version": VERSION,
        "exported_at": to_datetime(now),
        "name": player.name,
        "joined_at": to_datetime(player.created_at),
        "admin": player.is_admin,
        "sessions": await sessions_of(connection, player_id, token),
        "following": list(await connection.scalars(followed)),
        **{name: await _rows(connection, query) for name, query in tables.items()},
    }


def _runs(player_id: int) -> Select[Any]:
    # `runs.seed` is null for a daily, and a deal is what the player was shown when they began.
    return (
        select(
            runs.c.id.label("key"),
            runs.c.public_id.label("id"),
            *instances.c["game", "rules_version", "created_at"],
            *runs.c["mode", "ranked", "seed", "retry_of"],
            func.coalesce(dailies.c.day, tries.c.day).label("day"),
            instances.c.setup.label("deal"),
            *results.c["status", "ended", "score", "elapsed_ms", "details", "finished_at"],
        )
        .select_from(
            runs.join(instances)
            .outerjoin(results)
            .outerjoin(dailies, dailies.c.id == runs.c.daily_id)
            .outerjoin(tries, tries.c.run_id == runs.c.id)
        )
        .where(runs.c.player_id == player_id)
        .order_by(runs.c.id)
    )


def _hands(player_id: int) -> Select[Any]:
    # Only the player's own moves, and no seed or wall: a hand may still be in play.
    return (
        select(
            hands.c.id.label("key"),
            hands.c.public_id.label("id"),
            *instances.c["game", "rules_version", "created_at"],
            *hands.c["number", "ended_at", "winner", "total"],
            *hand_seats.c["seat", "stand_in", "payment"],
        )
        .select_from(hand_seats.join(hands).join(instances))
        .where(hand_seats.c.player_id == player_id)
        .order_by(hands.c.id)
    )


async def _with_moves(database: Database, query: Select[Any]) -> AsyncIterator[bytes]:
    key = 0
    while True:
        async with database.read() as connection:
            later = query.where(query.selected_columns["key"] > key)
            games = await _rows(connection, later.limit(_GAMES_PER_READ))
        if not games:
            return
        for game in games:
            key = game.pop("key")
            async with database.read() as connection:
                log = (await read_logs(connection, [key]))[key]
            own = (made for made in log if made.actor == game.get("seat", made.actor))
            game["moves"] = []
            for number, made in enumerate(own, 1):
                game["moves"].append({"move": made.move, "at": to_datetime(made.at)})
                if number % _MOVES_PER_STEP == 0:
                    await let_others_run()
            yield to_json(game)


async def _rows(connection: Transaction, query: Select[Any]) -> list[dict[str, Any]]:
    return [
        {
            str(name): to_datetime(value) if name.endswith("_at") and value else value
            for name, value in row.items()
        }
        for row in (await connection.execute(query)).mappings()
    ]

"""Everything that is kept about a player, but for secrets."""

from typing import Any

from sqlalchemy import Select, select

from mahjong_server.infra.clock import to_datetime
from mahjong_server.infra.storage.move_log import read_logs
from mahjong_server.infra.storage.schema import (
    contestants,
    dailies,
    follows,
    hand_seats,
    hands,
    instances,
    members,
    players,
    ratings,
    results,
    rooms,
    rounds,
    runs,
    table_standings,
    totals,
)
from mahjong_server.infra.storage.transaction import Transaction, in_batches
from mahjong_server.players.sessions import sessions_of

FORMAT = "mahjong-race-export"
VERSION = 1


async def export_of(
    connection: Transaction, player_id: int, token: str, now: int
) -> dict[str, Any]:
    player = (await connection.execute(select(players).filter_by(id=player_id))).one()
    followed = select(players.c.name).join(follows, follows.c.followed_id == players.c.id)
    followed = followed.where(follows.c.follower_id == player_id).order_by(players.c.name_key)
    points = (-totals.c.sort_key).label("points")
    rating = (-ratings.c.sort_key).label("rating")
    tables: dict[str, Select[Any]] = {
        "totals": select(*totals.c["game", "period", "played", "reached_at"], points).where(
            totals.c.player_id == player_id
        ),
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
        "sessions": await sessions_of(connection, player_id, token),
        "following": list(await connection.scalars(followed)),
        **{name: await _rows(connection, query) for name, query in tables.items()},
        "runs": await _runs(connection, player_id),
        "hands": await _hands(connection, player_id),
    }


async def _runs(connection: Transaction, player_id: int) -> list[dict[str, Any]]:
    # `runs.seed` is null for a daily, and a deal is what the player was shown when they began.
    query = (
        select(
            runs.c.id.label("key"),
            runs.c.public_id.label("id"),
            *instances.c["game", "rules_version", "created_at"],
            *runs.c["mode", "ranked", "seed"],
            dailies.c.day,
            instances.c.setup.label("deal"),
            *results.c["status", "ended", "score", "elapsed_ms", "details", "finished_at"],
        )
        .select_from(
            runs.join(instances)
            .outerjoin(results)
            .outerjoin(dailies, dailies.c.id == runs.c.daily_id)
        )
        .where(runs.c.player_id == player_id)
        .order_by(runs.c.id)
    )
    return await _with_moves(connection, query)


async def _hands(connection: Transaction, player_id: int) -> list[dict[str, Any]]:
    # Only the player's own moves, and no seed or wall: a hand may still be in play.
    query = (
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
    return await _with_moves(connection, query)


async def _with_moves(connection: Transaction, query: Select[Any]) -> list[dict[str, Any]]:
    played = await _rows(connection, query)
    for batch in in_batches(played):
        some = {run.pop("key"): run for run in batch}
        logs = await read_logs(connection, list(some))
        for key, run in some.items():
            own = (made for made in logs[key] if made.actor == run.get("seat", made.actor))
            run["moves"] = [{"move": made.move, "at": to_datetime(made.at)} for made in own]
    return played


async def _rows(connection: Transaction, query: Select[Any]) -> list[dict[str, Any]]:
    return [
        {
            str(name): to_datetime(value) if name.endswith("_at") and value else value
            for name, value in row.items()
        }
        for row in (await connection.execute(query)).mappings()
    ]

"""Storing a player's name, and finding players by it.

Players who joined under an earlier release may have names that now count as one. They are
*namesakes*: each keeps their spelling, and is found by it.
"""

from typing import Any

from sqlalchemy import ColumnElement, Row, exists, false, func, select

from mahjong_protocol.names import has_control_characters, name_key, search_key, sought_name
from mahjong_server.infra.storage.schema import players
from mahjong_server.infra.storage.transaction import Transaction


def name_columns(name: str) -> dict[str, object]:
    key, searched = name_key(name), search_key(name)
    return {
        "name": name,
        "name_key": key,
        "shared_key": None,
        "search_key": None if searched == key else searched,
    }


def is_called(name: str) -> ColumnElement[bool]:
    """True of the player of that name, and of any namesakes."""
    if not (name := sought_name(name)) or has_control_characters(name):
        return false()
    key = name_key(name)
    return (players.c.name_key == key) | (players.c.shared_key == key)


def name_holds(text: str) -> ColumnElement[bool]:
    searched = func.coalesce(players.c.search_key, players.c.name_key)
    return searched.contains(search_key(text), autoescape=True)


async def is_taken(connection: Transaction, name: str, other_than: int | None = None) -> bool:
    """The unique key settles a race for a name, but does not cover namesakes."""
    others = exists().where(is_called(name), players.c.id != other_than)
    return bool(await connection.scalar(select(others)))


async def find_player(connection: Transaction, name: str) -> Row[Any] | None:
    found = await connection.execute(select(players).where(is_called(name)).order_by(players.c.id))
    return min(found, key=lambda player: unlikeness(player.name, name), default=None)


def unlikeness(name: str, typed: str) -> tuple[bool, bool]:
    """Sorts namesakes: first the one spelled as typed, then one that differs only in case."""
    typed = sought_name(typed)
    return name != typed, name.casefold() != typed.casefold()

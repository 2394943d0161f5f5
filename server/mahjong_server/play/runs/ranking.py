"""What runs need from the leaderboards, which they may not import. The wiring supplies it."""

from datetime import date
from typing import Any, Protocol

from sqlalchemy import Connection, Row

from mahjong_server.infra.storage.transaction import RowWrite, Transaction


class Ranking(Protocol):
    def add_to_totals(self, player_id: int, game: str, day: date, score: int, at: int) -> RowWrite:
        """The write that must land with a ranked result."""

    def count_try(self, run_id: int, connection: Connection) -> None:
        """Brings records up to date, in the transaction that stores a try's result."""

    async def rank_of(self, connection: Transaction, result: Row[Any]) -> int: ...

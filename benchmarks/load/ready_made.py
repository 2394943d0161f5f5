"""A database with accounts and deals in it already, so that every round starts alike."""

import asyncio
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple, get_args
from zoneinfo import ZoneInfo

from sqlalchemy import delete, insert

from benchmarks.databases import NewDatabase
from benchmarks.servers import Serving, server_on
from mahjong_engine.game import Level, Setup
from mahjong_engine.registry import MAIN_GAME, RACE_GAMES, SOLO_GAMES
from mahjong_server.infra.clock import system_clock
from mahjong_server.infra.storage import schema
from mahjong_server.infra.storage.database import Database
from mahjong_server.infra.storage.migrate import migrate
from mahjong_server.infra.workers.service import Workers
from mahjong_server.ops.backups.backup import back_up
from mahjong_server.ops.backups.restore import restore
from mahjong_server.play.dailies.prepared_deals import PreparedDeals
from mahjong_server.play.dailies.service import DailyService
from mahjong_server.players.credentials import new_token, token_hash

_SEEDS = [f"game {number}" for number in range(30)]  # Enough that caches are not flattered.


class ReadyMade(NamedTuple):
    backup: Path
    tokens: Sequence[str]
    games: Sequence[Sequence[str]]
    """Whole games on today's deck, by bots of every level, who play as people do."""

    @contextmanager
    def served(self, new: NewDatabase, *, has_deals_to_make: bool = False) -> Iterator[Serving]:
        with new() as url:
            asyncio.run(restore(url, self.backup))
            if has_deals_to_make:
                asyncio.run(_drop_prepared_deals(url))
            with server_on(url) as server:
                yield server


@contextmanager
def ready_made(accounts: int, *, is_stocked: bool) -> Iterator[ReadyMade]:
    """A server that `is_stocked` has no deals to make for days."""
    tokens = [new_token() for _ in range(accounts)]
    game = RACE_GAMES[MAIN_GAME]
    with tempfile.TemporaryDirectory() as folder:
        url, backup = f"sqlite:///{folder}/made.db", Path(folder, "made.backup")
        start = game.start(asyncio.run(_fill(url, tokens, is_stocked)))
        asyncio.run(back_up(url, backup))
        plans = (game.bot_moves(start, level, seed) for level in get_args(Level) for seed in _SEEDS)
        yield ReadyMade(backup, tokens, [[move for move, _ in plan] for plan in plans])


async def _drop_prepared_deals(url: str) -> None:
    database = Database(url)
    async with database.write() as connection:
        await connection.execute(delete(schema.prepared_deals))
    await database.close()


async def _fill(url: str, tokens: Sequence[str], is_stocked: bool) -> Setup:
    await migrate(url)
    database, workers = Database(url), Workers()
    try:
        async with database.write() as connection:
            await connection.execute(
                insert(schema.players).values(recovery_hash="", created_at=0),
                [{"id": n, "name": f"p{n}", "name_key": f"p{n}"} for n, _ in enumerate(tokens, 1)],
            )
            await connection.execute(
                insert(schema.tokens).values(created_at=0),
                [{"player_id": n, "hash": token_hash(each)} for n, each in enumerate(tokens, 1)],
            )
        stock = PreparedDeals(database, workers)
        dealer = DailyService(database, stock, system_clock, ZoneInfo("UTC"))
        todays = {name: await dealer.today(game) for name, game in SOLO_GAMES.items()}
        for name, game in SOLO_GAMES.items() if is_stocked else ():
            await stock.refill(game, todays[name].day)
        return todays[MAIN_GAME].setup
    finally:
        workers.close()
        await database.close()

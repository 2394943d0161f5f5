"""Fill a new database with a crowd, to see how a busy server looks and how fast it answers.

    python -m benchmarks.crowd sqlite:///crowd.db --players 10000 --days 10

Every run is a real game that replays to its result. Nobody in the crowd can sign in.
"""

import argparse
import asyncio
import sys
from collections import Counter
from collections.abc import Sequence
from itertools import accumulate
from random import Random
from typing import Any, NamedTuple, TypeAlias
from zoneinfo import ZoneInfo

import sqlalchemy as sql
from tqdm import tqdm

from benchmarks.load.history import adding_up
from mahjong_engine.registry import MAIN_GAME, SOLO_GAMES
from mahjong_engine.timed import SOLO_SEAT
from mahjong_server.infra.clock import system_clock
from mahjong_server.infra.settings import read_settings
from mahjong_server.infra.startup import StartupError
from mahjong_server.infra.storage import schema
from mahjong_server.infra.storage.database import Database
from mahjong_server.infra.storage.migrate import migrate
from mahjong_server.infra.storage.transaction import Transaction
from mahjong_server.infra.workers.service import Workers
from mahjong_server.play.dailies.prepared_deals import PreparedDeals
from mahjong_server.play.dailies.service import DailyService, DealtDay
from mahjong_server.players.names import name_columns
from mahjong_server.results.leaderboards.totals import ALL_TIME, week_of

Row: TypeAlias = dict[str, object]

GAME = SOLO_GAMES[MAIN_GAME]
DAY_MS = 86_400_000
MOST_GAMES_A_DAY = 24
BEATS = 100_000
"""A script's moves are timed in these parts of the whole run, so it plays at any pace."""

GIVEN_NAMES = (
    "Mei,Ada,Kenji,Sofía,Tunde,Noor,Lars,Priya,Zoë,Mateo,Hana,Ivan,Amara,Wei,Oğuz,Linh,Freya,"
    "Diego,Yuki,Nia,小龍,さくら,민준,Ольга,ليلى"
)
FAMILY_NAMES = "Lin,Okafor,Sato,Novak,Reyes,Berg,Rao,Nguyễn,Haddad,Kim,Moreau,Walsh,Costa,Chen"

_scripts = sql.Table(
    "scripts",
    sql.MetaData(),
    sql.Column("script", sql.Integer, primary_key=True),
    sql.Column("seq", sql.Integer, primary_key=True),
    sql.Column("move", sql.Text),
    sql.Column("beat", sql.BigInteger),
    prefixes=["TEMPORARY"],
)


class Regular(NamedTuple):
    id: int
    ms_per_move: float
    turnout: float


class Script(NamedTuple):
    number: int
    move_count: int
    final_state: Any


class Attempt(NamedTuple):
    instance: Row
    run: Row
    timing: Row
    result: Row


class Crowd:
    def __init__(self, connection: Transaction, now: int) -> None:
        self._connection = connection
        self._now = now
        self._random = Random(0)
        self._regulars: list[Regular] = []

    async def join(self, size: int, at: int) -> None:
        random = self._random
        taken: Counter[str] = Counter()
        rows: list[Row] = []
        for _ in range(size):
            name = " ".join(random.choice(n.split(",")) for n in (GIVEN_NAMES, FAMILY_NAMES))
            taken[name] += 1
            name = name if taken[name] == 1 else f"{name} {taken[name]}"
            rows.append(name_columns(name))
        self._regulars = [
            Regular(player_id, 400 + random.lognormvariate(6.9, 0.45), random.uniform(0.1, 1.1))
            for player_id in await self._add(schema.players, rows, recovery_hash="", created_at=at)
        ]

    async def play(self, dealt: DealtDay) -> None:
        """Everyone plays today. On other days, each comes as often as is their habit."""
        random, is_today = self._random, self._now < dealt.closes_at
        present = [each for each in self._regulars if is_today or random.random() < each.turnout]
        if not present:
            return
        script_count = min(MOST_GAMES_A_DAY, 1 + len(present) // 25)
        scripts = [await self._script(dealt, number) for number in range(script_count)]
        attempts = [self._attempt(each, random.choice(scripts), dealt) for each in present]
        rules = {"game": GAME.name, "rules_version": dealt.rules_version, "setup": dealt.setup}
        ids = await self._add(schema.instances, [each.instance for each in attempts], **rules)
        numbered = list(zip(ids, attempts, strict=True))
        execute = self._connection.execute
        await execute(
            schema.runs.insert().values(mode="daily", ranked=True, daily_id=dealt.id),
            [{"id": run_id, **each.run} for run_id, each in numbered],
        )
        await execute(
            _copying_a_script(), [{"run": run_id, **each.timing} for run_id, each in numbered]
        )
        await execute(
            schema.results.insert().values(status="ranked", ended="played", daily_id=dealt.id),
            [{"run_id": run_id, **each.result} for run_id, each in numbered],
        )
        await execute(_scripts.delete())

    async def add_up(self, period: str, days: Sequence[DealtDay]) -> None:
        await self._connection.execute(adding_up(period, [dealt.id for dealt in days]))

    async def rate(self) -> None:
        """Ratings alone are invented: they follow each player's pace, and no race is stored."""
        rows = []
        for regular in self._regulars[::2]:
            played = self._random.randint(1, 60)
            mu, sigma = 12 + 22_000 / regular.ms_per_move, 8.3 - played / 15
            rows.append(
                {
                    "player_id": regular.id,
                    "mu": mu,
                    "sigma": sigma,
                    "played": played,
                    "wins": round(played * 400 / regular.ms_per_move),
                    "sort_key": -round(1_000 + 40 * (mu - 3 * sigma)),
                }
            )
        await self._connection.execute(
            schema.ratings.insert().values(game=GAME.name, reached_at=self._now), rows
        )

    async def _add(self, table: sql.Table, rows: list[Row], **shared: object) -> list[int]:
        """The new rows' ids, in order. Asking for them afterwards keeps the insert in bulk."""
        await self._connection.execute(table.insert().values(**shared), rows)
        newest = sql.select(table.c.id).order_by(table.c.id.desc()).limit(len(rows))
        return sorted(await self._connection.scalars(newest))

    def _attempt(self, regular: Regular, script: Script, dealt: DealtDay) -> Attempt:
        random = self._random
        elapsed = round(script.move_count * regular.ms_per_move * random.uniform(0.85, 1.2))
        end = round(random.uniform(dealt.closes_at - DAY_MS, min(dealt.closes_at, self._now)))
        created_at = end - elapsed - random.randrange(GAME.looking_limit_ms)
        score = GAME.score(script.final_state, elapsed)
        return Attempt(
            instance={"created_at": created_at},
            run={
                "public_id": random.randbytes(16).hex(),
                "player_id": regular.id,
                "clock_starts_by": created_at + GAME.looking_limit_ms,
            },
            timing={"of": script.number, "end": end, "elapsed": elapsed},
            result={
                "score": score.points,
                "elapsed_ms": elapsed,
                "details": score.details,
                "sort_key": score.sort_key,
                "finished_at": end,
            },
        )

    async def _script(self, dealt: DealtDay, number: int) -> Script:
        """A few random moves, so that games differ, and then the demonstration player."""
        state = GAME.start(dealt.setup)
        moves: list[str] = []
        while len(moves) < number and GAME.to_act(state):
            moves.append(self._random.choice(GAME.legal_moves(state, SOLO_SEAT)))
            state = GAME.play(state, SOLO_SEAT, moves[-1])
        for move in GAME.demo_moves(state):
            moves.append(move)
            state = GAME.play(state, SOLO_SEAT, move)
        times = [0, *accumulate(self._random.lognormvariate(0, 0.6) for _ in moves[1:])]
        rows = [
            {"seq": seq, "move": move, "beat": round(BEATS * time / (times[-1] or 1))}
            for seq, (move, time) in enumerate(zip(moves, times, strict=True), 1)
        ]
        await self._connection.execute(_scripts.insert().values(script=number), rows)
        return Script(number, len(moves), state)


def _copying_a_script() -> sql.Executable:
    """The database makes the millions of move rows, many times faster than Python would."""
    run, of, end, elapsed = (
        sql.bindparam(name, type_=sql.BigInteger) for name in ("run", "of", "end", "elapsed")
    )
    at = end - elapsed + elapsed * _scripts.c.beat // BEATS
    query = sql.select(run, _scripts.c.seq, sql.literal(SOLO_SEAT), _scripts.c.move, at)
    query = query.where(_scripts.c.script == of)
    return schema.moves.insert().from_select(list(schema.moves.c), query)


async def fill(url: str, players: int, days: int, now: int, zone: ZoneInfo) -> None:
    await migrate(url)
    database, workers = Database(url), Workers()
    stock = PreparedDeals(database, workers)
    try:
        async with database.read() as connection:
            if await connection.scalar(sql.select(schema.dailies.c.id).limit(1)):
                raise StartupError("That database has been used. Name a new one.")
        dealt = [
            await _deal(database, stock, now - ago * DAY_MS, zone)
            for ago in reversed(range(days + 1))
        ]
        dealt = list({day.id: day for day in dealt}.values())  # A day can last 25 hours.
        async with database.write() as connection:
            await connection.run_sync(_scripts.create)
            crowd = Crowd(connection, now)
            await crowd.join(players, at=dealt[0].closes_at - DAY_MS)
            for day in tqdm(dealt, unit="day", disable=None):
                await crowd.play(day)
            for week in {week_of(day.day) for day in dealt}:
                await crowd.add_up(week, [day for day in dealt if week_of(day.day) == week])
            await crowd.add_up(ALL_TIME, dealt)
            await crowd.rate()
    finally:
        workers.close()
        await database.close()


async def _deal(database: Database, stock: PreparedDeals, instant: int, zone: ZoneInfo) -> DealtDay:
    return await DailyService(database, stock, lambda: instant, zone).today(GAME)


def main() -> None:
    parser = argparse.ArgumentParser(description="Fill a new database with a crowd of players.")
    parser.add_argument("url", help="as in MAHJONG_DATABASE_URL")
    parser.add_argument("--players", type=int, default=10_000)
    parser.add_argument("--days", type=int, default=10, help="how many days before today")
    asked = parser.parse_args()
    if asked.players < 1 or asked.days < 0:
        parser.error("It takes at least 1 player and 0 days.")
    try:
        zone = read_settings().timezone
        asyncio.run(fill(asked.url, asked.players, asked.days, system_clock(), zone))
    except StartupError as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()

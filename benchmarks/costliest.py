"""One player does the costliest thing allowed on each route, while others play.

For each it prints how late the others' moves were stamped, and how much the server grew. Name
some words to run only the rows that hold them. It exits with 1 if a target is missed.
"""

import asyncio
import gc
import json
import random
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

import uvloop
from sqlalchemy import select

from benchmarks.databases import new_sqlite
from benchmarks.load.costly_games import HAND_ID, largest_table, longest_line, store_hand
from benchmarks.load.greedy_player import GreedyPlayer
from benchmarks.load.history import fill_history, run_id_of
from benchmarks.load.pacing import Playing, p99_ms
from benchmarks.load.racers import Api, move_frames
from benchmarks.servers import Serving, server_on
from mahjong_engine.registry import MAIN_GAME, SOLO_GAMES, TABLE_GAMES
from mahjong_protocol import API_PREFIX as API
from mahjong_protocol.leaderboards import MAX_PAGE_SIZE
from mahjong_server.infra import limits
from mahjong_server.infra.settings import Settings
from mahjong_server.infra.storage import schema
from mahjong_server.infra.storage.database import Database

_TARGET_MS = 50
_TARGET_MIB = 100
_OTHERS = 30
_MOVES_PER_SECOND = 10
_SECONDS = 2
_ON_THE_BOARDS = 20_000
_MIB = 2**20


class Trial(NamedTuple):
    title: str
    doing: Callable[[GreedyPlayer], Playing]
    seconds: float = _SECONDS
    player: GreedyPlayer | None = None
    """Whose runs it needs. Otherwise a new player does it, who has their whole share to spend."""


class OtherPlayers:
    """They swap the same two tiles for ever, so that every trial finds them playing."""

    def __init__(self, api: Api) -> None:
        self._api = api
        self._frames = move_frames(["a1b1"] * (SOLO_GAMES[MAIN_GAME].move_limit - 1))
        self._sent_at: dict[str, list[float]] = {}

    async def play(self) -> None:
        player = await GreedyPlayer.join(self._api)
        run = await player.post("/runs", game=MAIN_GAME, mode="practice", seed="game-0")
        sent_at = self._sent_at[run["id"]] = []
        socket = await self._api.open_run(run["id"], player.token)
        try:
            for frame in self._frames:
                await asyncio.sleep(random.uniform(0, 2 / _MOVES_PER_SECOND))
                sent_at.append(time.time())
                socket.transport.write(frame)
                with suppress(TimeoutError):  # Acks are only cleared away, never waited for.
                    async with asyncio.timeout(0):
                        while True:
                            assert json.loads(await socket.recv())["type"] == "ack"
        finally:
            socket.transport.abort()

    async def stamps(self, database_url: str) -> list[tuple[float, float]]:
        """When each stored move was sent, and how many seconds later it was stamped."""
        moves, runs = schema.moves.c, schema.runs.c
        query = select(runs.public_id, moves.seq, moves.at).where(
            moves.instance_id == runs.id, runs.public_id.in_(self._sent_at)
        )
        database = Database(database_url)
        async with database.read() as connection:
            rows = (await connection.execute(query)).all()
        await database.close()
        pairs = ((self._sent_at[run_id][seq - 1], at / 1000) for run_id, seq, at in rows)
        return [(sent_at, stamp - sent_at) for sent_at, stamp in pairs]


async def prepared_trials(api: Api) -> Sequence[Trial]:
    deal, table = largest_table(), next(iter(TABLE_GAMES))
    line = longest_line(deal)
    frames = move_frames(line)
    owner, hoarder = await GreedyPlayer.join(api), await GreedyPlayer.join(api)
    long = await owner.own_run(deal)
    await owner.play(long, move_frames([*line, "resign"]))
    await api.ask("GET", f"/runs/{long}/coaching", owner.token)  # So that it has an answer.
    open_ids = [await hoarder.own_run(deal) for _ in range(limits.OPEN_RUNS_PER_PLAYER)]
    day = (await api.ask("GET", f"/runs/{run_id_of(1)}", owner.token))["day"]
    swaps = ["a1b1"] * (limits.MESSAGE_BYTES // 8 - 20)
    boards = f"{API}/leaderboards/{MAIN_GAME}"

    async def send_games(player: GreedyPlayer) -> None:
        await asyncio.gather(*(player.play(run_id, frames) for run_id in open_ids))
        await api.ask("GET", "/me/runs?limit=1", player.token)  # It waits for the runs' pauses.

    async def say_hello(player: GreedyPlayer) -> None:
        retry = await player.post(f"/runs/{long}/retries", move=len(line) - 100)
        await player.say_hello(retry["id"])

    def reading(title: str, *paths: str, player: GreedyPlayer | None = None) -> Trial:
        return Trial(title, lambda asker: asker.flood("GET", *paths), player=player)

    def posting(title: str, path: str, **body: object) -> Trial:
        return Trial(title, lambda asker: asker.flood("POST", API + path, **body))

    def each(prefix: str, words: str) -> Iterator[str]:
        return (prefix + word for word in words.split())

    return [
        Trial("nothing", lambda _: asyncio.sleep(_SECONDS)),
        Trial("moves: 50 longest games at once", send_games, 24, hoarder),
        Trial("hello on the longest game", say_hello),
        reading("/me/runs", f"{API}/me/runs?limit=100", player=hoarder),
        reading("/me/export", f"{API}/me/export", player=hoarder),
        Trial("pings and malformed frames", lambda it: it.send_noise(long)),
        reading(
            "/runs/{id}, and its page",
            f"{API}/runs/{long}",
            f"{API}/runs/{long}/scorecard",
            f"/runs/{long}",
        ),
        reading("/runs/{id}/frames", f"{API}/runs/{long}/frames"),
        reading("/runs/{id}/replay", f"{API}/runs/{long}/replay"),
        reading("/runs/{id}/coaching", f"{API}/runs/{long}/coaching"),
        reading("/runs/{id}/ghosts", f"{API}/runs/{long}/ghosts", player=owner),
        reading("/runs/{id}/challenge", f"{API}/runs/{long}/challenge"),
        reading("/beat/{id}/picture.png", f"/beat/{long}/picture.png"),
        posting("/runs/{id}/retries", f"/runs/{long}/retries", move=len(line)),
        posting("/runs, with a deal", "/runs", game="solitaire", mode="practice", deal=deal),
        posting("/runs, with a seed", "/runs", game="solitaire", mode="practice"),
        posting("/solitaire/hints", "/solitaire/hints", game="solitaire", deal=deal, moves=[]),
        posting("/solitaire/deals", "/solitaire/deals", name="Largest", places=deal["places"]),
        posting("/hints", "/hints", game=MAIN_GAME, seed="game-0", moves=swaps),
        posting(
            "/scorecards",
            "/scorecards",
            game=MAIN_GAME,
            seed="game-0",
            moves=[*swaps, "resign"],
            elapsed_ms=1,
        ),
        reading(
            "/hands/{id}", *each(f"{API}/hands/{HAND_ID}/", "frames replay"), f"/hands/{HAND_ID}"
        ),
        reading(
            "boards", *each(f"{boards}/", f"daily/{day}?limit={MAX_PAGE_SIZE} all-time ratings")
        ),
        reading(
            "boards, searched", f"{boards}/daily/{day}?search=1", f"{boards}/all-time?search=zz"
        ),
        reading("boards, as CSV", f"{boards}/daily/{day}?format=csv"),
        reading("boards' pages", *each("/", f"days/{day} days weeks/{day} all-time ratings"), "/"),
        reading("profiles", f"{API}/profiles/{MAIN_GAME}?name=p1&limit=100", "/players?name=p1"),
        reading("/docs and /openapi.json", "/docs", "/openapi.json"),
        reading("files and QR codes", "/static/0/icon.svg", f"/qr.svg?path=/{'x' * 400}"),
        reading(
            "other reads",
            *each(
                f"{API}/",
                f"server games deals/solitaire me me/follows me/sessions rooms dailies/{MAIN_GAME}",
            ),
            *each(f"{API}/tables/{table}/", "standings profile?name=p1"),
            *each("/", "healthz metrics rooms join play"),
        ),
        posting("/rooms", "/rooms", game=MAIN_GAME),
        Trial("a room with 500 watchers", lambda it: it.crowd_a_room(MAIN_GAME), 5),
        Trial("10 tables of bots", lambda it: it.fill_rooms(table, 3), 4),
        Trial("70 racing bots", lambda it: it.fill_rooms(MAIN_GAME, limits.BOTS_PER_ROOM), 8),
    ]


async def peak_growth(server: Serving, doing: Playing, seconds: float) -> int:
    """In bytes, while `doing` runs, which is for `seconds` at most."""
    before = peak = server.resident_bytes()
    task, ends_at = asyncio.create_task(doing), time.monotonic() + seconds
    while not task.done() and time.monotonic() < ends_at:
        await asyncio.wait([task], timeout=0.05)
        peak = max(peak, server.resident_bytes())
    task.cancel()
    with suppress(asyncio.CancelledError):
        await task
    return peak - before


async def measure(server: Serving, words: Sequence[str]) -> bool:
    api = Api(server.url)
    trials, others = await prepared_trials(api), OtherPlayers(api)
    measured, idle_bytes = [], server.resident_bytes()
    gc.disable()  # A pause here would be taken for the server's.
    async with asyncio.TaskGroup() as group:
        playing = [group.create_task(others.play()) for _ in range(_OTHERS)]
        await asyncio.sleep(2)
        for trial in trials:
            if words and not any(word in trial.title for word in words):
                continue
            player = trial.player or await GreedyPlayer.join(api)
            player.answers.clear()
            began_at = time.time()
            growth = await peak_growth(server, trial.doing(player), trial.seconds)
            await asyncio.sleep(0.3)  # What it left behind counts too.
            measured.append((trial.title, began_at, time.time(), growth, player.answers.copy()))
        await asyncio.sleep(1)
        for task in playing:
            task.cancel()
    stamps, is_met = await others.stamps(server.database_url), True
    print(
        f"{'One player asks for':34}{'p99 ms':>8}{'most':>7}{'MiB':>6}{'served':>8}{'refused':>8}"
    )
    for title, began_at, ended_at, growth, answers in measured:
        delays = [delay for sent_at, delay in stamps if began_at <= sent_at < ended_at]
        is_missed = p99_ms(delays) > _TARGET_MS or growth >= _TARGET_MIB * _MIB
        is_met &= not is_missed
        print(
            f"{title:34}{p99_ms(delays):8.1f}{1000 * max(delays):7.0f}{growth / _MIB:6.0f}"
            f"{answers['served']:8}{answers['refused']:8}{'  a miss' * is_missed}"
        )
    workers = sum(child.memory_info().rss for child in server.process.children())
    print(
        f"Targets: {_TARGET_MS} ms and {_TARGET_MIB} MiB. After all of it the server had grown by "
        f"{(server.resident_bytes() - idle_bytes) / _MIB:.0f} MiB, and its workers held "
        f"{workers / _MIB:.0f} MiB."
    )
    return is_met


def main() -> None:
    usual_rate = Settings.model_fields["requests_per_second"].default
    with new_sqlite() as url:
        asyncio.run(fill_history(url, _ON_THE_BOARDS, 2))
        asyncio.run(store_hand(url))
        with server_on(url, requests_per_second=usual_rate) as server:
            is_met = uvloop.run(measure(server, sys.argv[1:]))
    sys.exit(not is_met)


if __name__ == "__main__":
    main()

"""Moves per second of the server's own CPU, beside a bare FastAPI echo under the same load."""

import argparse
import asyncio
import json
import statistics
import time
from collections.abc import Sequence
from contextlib import AsyncExitStack
from typing import NamedTuple

import uvloop
from websockets.asyncio.client import ClientConnection, connect

from benchmarks.servers import Serving, our_server, serving
from mahjong_client.api import Client
from mahjong_engine.match import MatchState
from mahjong_engine.match.careless import careless_moves

MOVES_PER_SECOND = 3


class Seat(NamedTuple):
    url: str
    token: str
    moves: Sequence[str]


class Figures(NamedTuple):
    moves_per_cpu_second: float
    ack_p99_ms: float


async def play(
    socket: ClientConnection, moves: Sequence[str], starts_at: float, waits: list[float]
) -> None:
    sent_at: list[float] = []

    async def send() -> None:
        for seq, move in enumerate(moves, 1):
            await asyncio.sleep(starts_at + seq / MOVES_PER_SECOND - time.monotonic())
            sent_at.append(time.monotonic())
            await socket.send(json.dumps({"type": "move", "seq": seq, "move": move}))

    sending, answered = asyncio.create_task(send()), 0
    while answered < len(moves):
        answer = json.loads(await socket.recv())
        assert answer["type"] in ("ack", "move"), answer
        waits += [time.monotonic() - sent for sent in sent_at[answered : answer["seq"]]]
        answered = answer["seq"]
    await sending


async def measure(server: Serving, seats: Sequence[Seat]) -> Figures:
    async with AsyncExitStack() as stack, asyncio.timeout(300):
        sockets = []
        for seat in seats:
            socket = await stack.enter_async_context(
                connect(seat.url, compression=None, proxy=None)
            )
            await socket.send(json.dumps({"type": "hello", "token": seat.token}))
            await socket.recv()
            sockets.append(socket)
        waits: list[float] = []
        cpu_before, now = server.cpu_seconds(), time.monotonic()
        await asyncio.gather(
            *(
                play(socket, seat.moves, now + index / len(seats) / MOVES_PER_SECOND, waits)
                for index, (socket, seat) in enumerate(zip(sockets, seats, strict=True))
            )
        )
        cpu = server.cpu_seconds() - cpu_before
    return Figures(len(waits) / cpu, 1000 * statistics.quantiles(waits, n=100)[-1])


def ours(games: Sequence[tuple[str, Sequence[str]]]) -> Figures:
    with our_server() as server, Client(server.url) as client:
        seats = []
        for number, (seed, moves) in enumerate(games):
            token = client.join(f"Player {number}").token
            path = f"/api/v1/runs/{client.start_practice(seed).id}/stream"
            seats.append(Seat(server.url.replace("http", "ws") + path, token, moves))
        return uvloop.run(measure(server, seats))


def echo(games: Sequence[tuple[str, Sequence[str]]]) -> Figures:
    with serving("benchmarks.echo") as server:
        url = server.url.replace("http", "ws")
        return uvloop.run(measure(server, [Seat(url, "", moves) for _, moves in games]))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, default=1_000)
    parser.add_argument("--rounds", type=int, default=3)
    arguments = parser.parse_args()
    seeds = [f"game-{number}" for number in range(10)]
    openings = [(seed, list(careless_moves(MatchState.from_seed(seed)))[:30]) for seed in seeds]
    games = [openings[number % len(openings)] for number in range(arguments.players)]
    rounds = [(ours(games), echo(games)) for _ in range(arguments.rounds)]
    print(f"{arguments.players:,} players × {MOVES_PER_SECOND} moves a second, medians:")
    for name, figures in zip(
        ("Mahjong Race", "FastAPI echo"), zip(*rounds, strict=True), strict=True
    ):
        rate, wait = map(statistics.median, zip(*figures, strict=True))
        print(f"  {name}: {rate:,.0f} moves per CPU-second, ack p99 {wait:.0f} ms")
    ratios = [mine.moves_per_cpu_second / bare.moves_per_cpu_second for mine, bare in rounds]
    print(f"  Ratio: {statistics.median(ratios):.2f} ({min(ratios):.2f} to {max(ratios):.2f})")


if __name__ == "__main__":
    main()

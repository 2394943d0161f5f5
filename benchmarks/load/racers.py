"""Our crowd: signed-in players who each play today's ranked daily, then make way for another."""

import asyncio
import json
import random
import time
from collections.abc import Iterator, Sequence
from typing import Any
from urllib.parse import urlsplit

from sqlalchemy import select
from websockets.asyncio.client import ClientConnection
from websockets.typing import Data

from benchmarks.load.pacing import Playing, Tally, on_the_wire, open_socket, play
from mahjong_engine.registry import MAIN_GAME
from mahjong_protocol import API_PREFIX
from mahjong_server.infra.storage import schema
from mahjong_server.infra.storage.database import Database
from mahjong_server.players.credentials import token_hash


def move_frames(moves: Sequence[str]) -> list[bytes]:
    messages = ({"type": "move", "seq": seq, "move": move} for seq, move in enumerate(moves, 1))
    return [on_the_wire(json.dumps(message)) for message in messages]


class Api:
    def __init__(self, url: str) -> None:
        self.url = url + API_PREFIX
        self._port = urlsplit(url).port

    async def ask(self, method: str, path: str, token: str, **body: object) -> Any:
        """On a new connection, as from another machine. httpx would cost more than the server."""
        content = json.dumps(body) if body else ""
        reader, writer = await asyncio.open_connection("127.0.0.1", self._port)
        writer.write(
            f"{method} {API_PREFIX}{path} HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n"
            f"Authorization: Bearer {token}\r\nContent-Type: application/json\r\n"
            f"Content-Length: {len(content)}\r\n\r\n{content}".encode()
        )
        head, _, answer = (await reader.read()).partition(b"\r\n\r\n")
        writer.close()
        assert head.startswith(b"HTTP/1.1 2"), answer
        return json.loads(answer)

    async def stream(self, path: str, token: str) -> ClientConnection:
        socket = await open_socket(f"{self.url}{path}/stream")
        await socket.send(json.dumps({"type": "hello", "token": token}))
        return socket

    async def open_run(self, run_id: str, token: str) -> ClientConnection:
        socket = await self.stream(f"/runs/{run_id}", token)
        assert json.loads(await socket.recv())["type"] == "welcome"
        return socket

    async def start_daily(self, token: str) -> ClientConnection:
        run = await self.ask("POST", "/runs", token, game=MAIN_GAME, mode="daily")
        return await self.open_run(run["id"], token)


async def play_out(
    socket: ClientConnection, frames: Sequence[bytes], made: int, tally: Tally, sent_at: list[float]
) -> Any:
    """From move `made` + 1 to the result, which is returned."""
    acknowledged = made

    def count_answered(frame: Data) -> int:
        nonlocal acknowledged
        answer = json.loads(frame)
        assert answer["type"] == "ack", answer
        newly, acknowledged = answer["seq"] - acknowledged, answer["seq"]
        return int(newly)

    async with socket:
        await play(socket, frames[made:], count_answered, tally, sent_at)
        result = json.loads(await socket.recv())
        tally.results.append(time.time() - sent_at[-1])
    return result


async def send_at_once(socket: ClientConnection, frames: Sequence[bytes], made: int = 0) -> None:
    socket.transport.write(b"".join(frames[made:]))
    while frames and json.loads(await socket.recv())["seq"] < len(frames):
        pass


class Racers:
    def __init__(self, api: Api, tokens: Iterator[str], games: Sequence[Sequence[str]]) -> None:
        self._api = api
        self._tokens = tokens
        self._games = list(map(move_frames, games))
        self._sent: dict[str, tuple[int, list[float]]] = {}
        """For each token's hash, the number of its first paced move, and when each was sent."""

    async def arrive(self, _: int, tally: Tally) -> Playing:
        """Each is put somewhere in mid-game, so that runs end at a steady rate from the first."""
        socket = await self._api.start_daily(token := next(self._tokens))
        [frames] = random.choices(self._games, weights=list(map(len, self._games)))
        made = random.randrange(len(frames))
        await send_at_once(socket, frames[:made])
        return self._play_on(token, socket, frames, made, tally)

    async def stamp_delays(self, database_url: str, since: float) -> list[float]:
        """In seconds, from sending each move to the stamp that the server stored for it."""
        moves, runs, tokens = schema.moves, schema.runs, schema.tokens
        query = select(tokens.c.hash, moves.c.seq, moves.c.at).where(
            moves.c.instance_id == runs.c.id, runs.c.player_id == tokens.c.player_id
        )
        database = Database(database_url)
        async with database.read() as connection:
            rows = (await connection.execute(query)).all()
        await database.close()
        stamps = {(owner, seq): (at + 0.5) / 1000 for owner, seq, at in rows}  # They round down.
        return [
            stamps[owner, seq] - sent_at
            for owner, (first, times) in self._sent.items()
            for seq, sent_at in enumerate(times, first)
            if sent_at >= since and (owner, seq) in stamps
        ]

    async def _play_on(
        self, token: str, socket: ClientConnection, frames: Sequence[bytes], made: int, tally: Tally
    ) -> None:
        while True:
            sent_at: list[float] = []
            self._sent[token_hash(token)] = made + 1, sent_at
            result = await play_out(socket, frames, made, tally, sent_at)
            assert (result["status"], result["ended"]) == ("ranked", "played"), result
            socket, made = await self._api.start_daily(token := next(self._tokens)), 0
            frames = random.choice(self._games)

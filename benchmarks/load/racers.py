"""Our crowd: signed-in players who each play today's ranked daily, then make way for another."""

import asyncio
import json
import random
import time
from collections.abc import Iterator, Sequence
from typing import Any
from urllib.parse import urlsplit

from websockets.asyncio.client import ClientConnection
from websockets.typing import Data

from benchmarks.load.pacing import Playing, Tally, on_the_wire, open_socket, play
from mahjong_engine.registry import MAIN_GAME
from mahjong_protocol import API_PREFIX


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
    socket: ClientConnection, frames: Sequence[bytes], made: int, tally: Tally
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
        last_sent_at = await play(socket, frames[made:], count_answered, tally)
        result = json.loads(await socket.recv())
        tally.results.append(time.monotonic() - last_sent_at)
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

    async def arrive(self, _: int, tally: Tally) -> Playing:
        """Each is put somewhere in mid-game, so that runs end at a steady rate from the first."""
        socket = await self._api.start_daily(next(self._tokens))
        [frames] = random.choices(self._games, weights=list(map(len, self._games)))
        made = random.randrange(len(frames))
        await send_at_once(socket, frames[:made])
        return self._play_on(socket, frames, made, tally)

    async def _play_on(
        self, socket: ClientConnection, frames: Sequence[bytes], made: int, tally: Tally
    ) -> None:
        while True:
            result = await play_out(socket, frames, made, tally)
            assert (result["status"], result["ended"]) == ("ranked", "played"), result
            socket, made = await self._api.start_daily(next(self._tokens)), 0
            frames = random.choice(self._games)

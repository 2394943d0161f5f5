"""One player, who asks for the costliest things that the server allows, as fast as it answers."""

import asyncio
import json
import secrets
from collections import Counter
from collections.abc import Awaitable, Callable, Sequence
from contextlib import AsyncExitStack, suppress
from itertools import cycle
from typing import Any, Self
from urllib.parse import urlsplit

from websockets.exceptions import ConnectionClosed
from websockets.frames import Frame, Opcode

from benchmarks.load.pacing import on_the_wire, open_socket
from benchmarks.load.racers import Api
from mahjong_engine.game import Setup
from mahjong_protocol import API_PREFIX
from mahjong_server.infra import limits

_CONNECTIONS = 50
_REFUSALS = (409, 429)
_PAUSE_S = 0.05


class GreedyPlayer:
    """Each of its doings goes on until it is cancelled."""

    def __init__(self, api: Api, token: str) -> None:
        self.api, self.token = api, token
        self.answers: Counter[str] = Counter()

    @classmethod
    async def join(cls, api: Api) -> Self:
        return cls(api, (await api.ask("POST", "/players", "", name=secrets.token_hex(8)))["token"])

    async def post(self, path: str, **body: object) -> Any:
        return await self.api.ask("POST", path, self.token, **body)

    async def own_run(self, deal: Setup) -> str:
        return str((await self.post("/runs", game="solitaire", mode="practice", deal=deal))["id"])

    async def play(self, run_id: str, frames: Sequence[bytes]) -> None:
        """Sends them all at once, and returns when they are stored."""
        socket = await self.api.open_run(run_id, self.token)
        try:
            socket.transport.write(b"".join(frames))
            while (answer := json.loads(await socket.recv()))["seq"] < len(frames):
                assert answer["type"] == "ack", answer
                self.answers["served"] += 1
        finally:
            socket.transport.abort()

    async def flood(self, method: str, *paths: str, **body: object) -> None:
        """The paths begin at the site's root."""
        coming = cycle(paths)
        await self._repeat(lambda: self._request(method, next(coming), json.dumps(body)))

    async def say_hello(self, run_id: str) -> None:
        async def hello() -> None:
            socket = await self.api.stream(f"/runs/{run_id}", self.token)
            try:
                with suppress(ConnectionClosed):
                    await socket.recv()
                    self.answers["served"] += 1
                    await socket.wait_closed()  # Held open, until another takes the run.
                if socket.close_code == 4429:
                    self.answers["refused"] += 1
                    await asyncio.sleep(_PAUSE_S)
            finally:
                socket.transport.abort()

        await self._repeat(hello, at_once=4)

    async def send_noise(self, run_id: str) -> None:
        """Pings, and the smallest malformed frames: the most frames that a read can bring."""
        ping = Frame(Opcode.PING, b"").serialize(mask=True)
        async with AsyncExitStack() as stack:
            for frame in [ping, on_the_wire("")] * 2:
                socket = await self.api.open_run(await self._retry(run_id), self.token)
                stack.callback(socket.transport.abort)
                socket.transport.pause_reading()
                socket.transport.write(frame * (limits.FRAMES_AT_ONCE - 100))
                self.answers["served"] += 1
            await asyncio.Future()

    async def fill_rooms(self, game: str, bots: int) -> None:
        """As many rooms as a player may be in, each playing with expert bots."""
        for _ in range(limits.ROOMS_PER_PLAYER):
            path = f"/rooms/{(await self.post('/rooms', game=game))['code']}"
            for _ in range(bots):
                await self.post(f"{path}/bots", level="expert")
            await self.post(f"{path}/ready", ready=True)
            self.answers["served"] += 1
        await asyncio.Future()

    async def crowd_a_room(self, game: str) -> None:
        """A room with every watcher that it takes, which changes as often as it can."""
        path = f"/rooms/{(await self.post('/rooms', game=game))['code']}"
        async with AsyncExitStack() as stack:

            async def watch() -> None:
                socket = await open_socket(f"{self.api.url}{path}/stream")
                stack.callback(socket.transport.abort)
                await socket.send(json.dumps({"type": "hello"}))
                socket.transport.pause_reading()  # Or this process would be the busier.

            for _ in range(limits.VIEWERS_PER_ROOM // _CONNECTIONS):
                await asyncio.gather(*(watch() for _ in range(_CONNECTIONS)))
            bodies = cycle(['{"ready": true}', '{"ready": false}'])
            await self._repeat(
                lambda: self._request("POST", f"{API_PREFIX}{path}/ready", next(bodies))
            )

    async def _retry(self, run_id: str) -> str:
        return str((await self.post(f"/runs/{run_id}/retries", move=1))["id"])

    async def _repeat(
        self, ask: Callable[[], Awaitable[None]], at_once: int = _CONNECTIONS
    ) -> None:
        async def keep_asking() -> None:
            while True:
                await ask()

        async with asyncio.TaskGroup() as group:
            for _ in range(at_once):
                group.create_task(keep_asking())

    async def _request(self, method: str, path: str, body: str) -> None:
        content = "" if method == "GET" else body
        reader, writer = await asyncio.open_connection("127.0.0.1", urlsplit(self.api.url).port)
        try:
            writer.write(
                f"{method} {path} HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n"
                f"Authorization: Bearer {self.token}\r\nAccept-Encoding: gzip\r\n"
                f"Content-Type: application/json\r\nContent-Length: {len(content)}\r\n\r\n"
                f"{content}".encode()
            )
            status = int((await reader.readline()).split()[1])
            assert status < 300 or status in _REFUSALS, (path, status, await reader.read())
            self.answers["refused" if status in _REFUSALS else "served"] += 1
            while await reader.read(1 << 20):
                pass
        finally:
            writer.transport.abort()
        if status in _REFUSALS:
            await asyncio.sleep(_PAUSE_S)

"""Players who remember what the server promised.

They do not use the SDK, which would quietly send a lost move again and so hide the loss.
"""

import asyncio
import json
import random
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache, partial
from typing import Any

import httpx
from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import WebSocketException

from mahjong_engine.match import MatchState
from mahjong_engine.match.careless import careless_moves
from mahjong_server.infra.clock import system_clock

_SEEDS = [f"game-{number}" for number in range(8)]
_MOVE_GAP_S = 0.02


@dataclass
class Game:
    run_id: str
    token: str
    moves: Sequence[str]
    sent: int = 0
    acknowledged: int = 0
    result: dict[str, Any] | None = None
    dealt_at: int = field(default_factory=system_clock)
    made_at: Sequence[int] = ()
    """When a racer makes each move, connected or not. Others keep a steady pace while connected."""
    sent_at: dict[int, list[int]] = field(default_factory=dict)
    """By `seq`, each time that the move was sent."""


@dataclass
class Crowd:
    addresses: Sequence[str]
    chance: random.Random
    games: list[Game] = field(default_factory=list)
    sockets: set[ClientConnection] = field(default_factory=set)
    broken_promises: list[str] = field(default_factory=list)

    def acknowledged(self) -> int:
        return sum(game.acknowledged for game in self.games)

    def finished(self) -> int:
        return sum(game.result is not None for game in self.games)

    def new_name(self) -> str:
        return f"Player {self.chance.getrandbits(64):x}"

    async def play_until(self, enough: asyncio.Event, http: httpx.AsyncClient) -> None:
        """As one new player after another, each playing a ranked daily and then some practice."""
        while not enough.is_set():
            if (joined := await self.post(http, "players", None, name=self.new_name())) is None:
                continue
            practice = [{"mode": "practice", "seed": s} for s in self.chance.sample(_SEEDS, 3)]
            for wanted in [{"mode": "daily"}, *practice]:
                run = await self.post(http, "runs", joined["token"], game="match", **wanted)
                if run and not enough.is_set():
                    await self.finish(Game(run["id"], joined["token"], line_for(run)))

    async def post(
        self, http: httpx.AsyncClient, path: str, token: str | None, **body: object
    ) -> Any:
        url = f"http://{self.chance.choice(self.addresses)}/api/v1/{path}"
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        with suppress(httpx.TransportError):
            response = await http.post(url, json=body, headers=headers)
            if response.is_success:
                return response.json()
            if response.status_code != httpx.codes.SERVICE_UNAVAILABLE:
                self.broken_promises.append(f"POST /{path} answered {response.text}")
        await asyncio.sleep(0.3)
        return None

    async def finish(self, game: Game) -> None:
        self.games.append(game)
        path = f"runs/{game.run_id}/stream"
        await self.stay_connected(path, game.token, partial(self._converse, game))

    async def stay_connected(
        self, path: str, token: str, converse: Callable[[ClientConnection], Awaitable[bool]]
    ) -> None:
        """Say hello to any server, and again if need be, until `converse` returns true."""
        while True:
            url = f"ws://{self.chance.choice(self.addresses)}/api/v1/{path}"
            try:
                async with connect(url, proxy=None, compression=None, close_timeout=0) as socket:
                    self.sockets.add(socket)
                    try:
                        await socket.send(json.dumps({"type": "hello", "token": token}))
                        while not await converse(socket):
                            pass
                        return
                    finally:
                        self.sockets.discard(socket)
            except (OSError, EOFError, WebSocketException):
                await asyncio.sleep(0.2)

    async def _converse(self, game: Game, socket: ClientConnection) -> bool:
        stored = json.loads(await socket.recv())["moves"]
        if len(stored) < game.acknowledged or stored != list(game.moves[: len(stored)]):
            self.broken_promises.append(f"Run {game.run_id} lost an acknowledged move.")
        game.acknowledged = len(stored)
        sending = asyncio.create_task(_send(socket, game, len(stored)))
        try:
            while (message := json.loads(await socket.recv()))["type"] != "result":
                if message["type"] == "ack":
                    game.acknowledged = max(game.acknowledged, message["seq"])
                else:
                    self.broken_promises.append(f"Run {game.run_id} was sent {message}.")
            game.result = message
        finally:
            sending.cancel()
        return True


async def _send(socket: ClientConnection, game: Game, stored: int) -> None:
    with suppress(WebSocketException):
        for seq, move in enumerate(game.moves[stored:], stored + 1):
            if game.made_at:
                await asyncio.sleep((game.made_at[seq - 1] - system_clock()) / 1000)
            game.sent = max(game.sent, seq)
            game.sent_at.setdefault(seq, []).append(system_clock())
            await socket.send(json.dumps({"type": "move", "seq": seq, "move": move}))
            if not game.made_at:
                await asyncio.sleep(_MOVE_GAP_S)


def line_for(run: Any) -> list[str]:
    return _line(tuple(run["deal"]["deck"]))


@lru_cache(maxsize=64)
def _line(deck: tuple[str, ...]) -> list[str]:
    return list(careless_moves(MatchState.from_deck(deck)))

"""Groups who race or sit at a table, and remember what they did and when."""

import asyncio
import json
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

import httpx
from websockets.asyncio.client import ClientConnection

from benchmarks.faults.players import Crowd, Game, line_for
from mahjong_server.infra.clock import system_clock

_RACE_MS = 2_000, 5_000, 8_000
"""How long each racer takes. They play on while they cannot reach the server, as people do."""
_THINKING_S = 0.3


@dataclass
class Race:
    code: str
    games: list[Game] = field(default_factory=list)


@dataclass
class Answer:
    hand: str
    seat: int
    prompt: int
    move: str
    sent_at: list[int] = field(default_factory=list)
    outcome: str | None = None
    """`ack`, or the code of its rejection."""


@dataclass
class Groups:
    crowd: Crowd
    races: list[Race] = field(default_factory=list)
    answers: dict[tuple[str, int, int], Answer] = field(default_factory=dict)

    async def race_until(self, enough: asyncio.Event, http: httpx.AsyncClient) -> None:
        while not enough.is_set():
            code, tokens = await self._gather(http, len(_RACE_MS), game="match")
            self.races.append(race := Race(code))
            paces = self.crowd.chance.sample(_RACE_MS, len(tokens))
            async with asyncio.TaskGroup() as racers:
                for token, ms in zip(tokens, paces, strict=True):
                    racers.create_task(self._race(http, race, token, ms))

    async def sit_until(self, enough: asyncio.Event, http: httpx.AsyncClient) -> None:
        code, tokens = await self._gather(http, 4, game="hong-kong", options={"turn_seconds": 10})

        async def sit(token: str) -> None:
            async def converse(socket: ClientConnection) -> bool:
                return await self._answer_prompts(socket, enough, ready)

            async def ready() -> None:
                await self._insist(http, f"rooms/{code}/ready", token)

            await self.crowd.stay_connected(f"rooms/{code}/table", token, converse)

        async with asyncio.TaskGroup() as sitters:
            for token in tokens:
                sitters.create_task(sit(token))

    async def _gather(
        self, http: httpx.AsyncClient, count: int, **room: object
    ) -> tuple[str, list[str]]:
        tokens: list[str] = []
        while len(tokens) < count:
            if joined := await self.crowd.post(http, "players", None, name=self.crowd.new_name()):
                tokens.append(joined["token"])
        code = (await self._insist(http, "rooms", tokens[0], **room))["code"]
        for token in tokens[1:]:
            await self._insist(http, f"rooms/{code}/join", token)
        return code, tokens

    async def _insist(self, http: httpx.AsyncClient, path: str, token: str, **body: object) -> Any:
        while (answer := await self.crowd.post(http, path, token, **body)) is None:
            pass
        return answer

    async def _race(self, http: httpx.AsyncClient, race: Race, token: str, ms: int) -> None:
        playing: list[asyncio.Task[None]] = []

        async def follow_room(socket: ClientConnection) -> bool:
            message = json.loads(await socket.recv())
            if message["type"] == "go" and not playing:
                line, go = line_for(message["run"]), system_clock()
                made_at = [go + ms * n // len(line) for n in range(1, len(line) + 1)]
                race.games.append(game := Game(message["run"]["id"], token, line, made_at=made_at))
                playing.append(asyncio.create_task(self.crowd.finish(game)))
                # A `ready` that was sent twice would ask for a rematch.
                await self._insist(http, f"rooms/{race.code}/ready", token, ready=False)
            if message["type"] != "room":
                return False
            room = message["room"]
            if room["round"] is None and not _is_everyone_ready(room):
                await self._insist(http, f"rooms/{race.code}/ready", token)
            return bool(room["round"] and room["phase"] == "lobby")

        await self.crowd.stay_connected(f"rooms/{race.code}/stream", token, follow_room)
        await asyncio.gather(*playing)

    async def _answer_prompts(
        self, socket: ClientConnection, enough: asyncio.Event, ready: Callable[[], Awaitable[None]]
    ) -> bool:
        """On one socket, until there has been enough and this seat has nothing unanswered."""
        asked: list[Answer | None] = []
        seen: set[tuple[str, int]] = set()
        while asked or not enough.is_set():
            message = {"type": "nothing"}
            with suppress(TimeoutError):
                async with asyncio.timeout(1):
                    message = json.loads(await socket.recv())
            if message["type"] in ("ack", "rejected") and (answered := asked.pop(0)):
                answered.outcome = message.get("code", "ack")
            if message["type"] != "table":
                continue
            table: Any = message["table"]
            if table is None or table["is_over"]:
                await ready()
            elif (prompt := (table["hand"], table["view"]["prompt"])) not in seen:
                seen.add(prompt)
                asked += await self._answer(socket, table)
        return True

    async def _answer(self, socket: ClientConnection, table: Any) -> list[Answer | None]:
        hand, view = table["hand"], table["view"]
        if view["result"]:
            await socket.send(json.dumps({"type": "ready", "hand": hand}))
            return [None]
        if not view["you"]["moves"]:
            return []
        key = hand, table["seat"], view["prompt"]
        move = self.crowd.chance.choice(view["you"]["moves"])
        answer = self.answers.setdefault(key, Answer(*key, move))
        await asyncio.sleep(_THINKING_S)
        answer.sent_at.append(system_clock())
        request = {"type": "move", "hand": hand, "prompt": answer.prompt, "move": answer.move}
        await socket.send(json.dumps(request))
        return [answer]


def _is_everyone_ready(room: Any) -> bool:
    return all(member["ready"] for member in room["members"])

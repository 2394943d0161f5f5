"""A full tournament on one process: how far apart its players get “go”, in every round.

Each player opens their run at “go” and plays it out, so later rounds follow a busy one.
"""

import argparse
import asyncio
import gc
import json
import sys
import time
from collections import defaultdict
from datetime import UTC, datetime, timedelta
from typing import Any

from websockets.asyncio.client import ClientConnection

from benchmarks.databases import available_databases
from benchmarks.load.pacing import Tally, p99_ms
from benchmarks.load.racers import Api, move_frames, play_out
from benchmarks.servers import server_on
from mahjong_engine.registry import RACE_GAMES
from mahjong_protocol.tournaments import MOST_ENTRANTS, SHORTEST_BREAK_S, tournament_path

_TARGET_MS = 250
_S_TO_JOIN_EACH = 0.1
_S_TO_SETTLE = 8


class Field:
    """Every entrant, and what they saw. Rounds are told apart by when their runs were made."""

    def __init__(self, api: Api, game: str) -> None:
        self._api = api
        self._game = RACE_GAMES[game]
        self._frames: dict[str, list[bytes]] = {}
        self.heard_go_at: defaultdict[str, list[float]] = defaultdict(list)
        self.tally = Tally()
        self.largest_message = 0

    async def follow(self, socket: ClientConnection, token: str) -> None:
        async with socket, asyncio.TaskGroup() as races:
            async for frame in socket:
                heard_at, message = time.time(), json.loads(frame)
                self.largest_message = max(self.largest_message, len(frame))
                if message["type"] == "go":
                    self.heard_go_at[message["run"]["created_at"]].append(heard_at)
                    races.create_task(self._race(message["run"], token))
                elif message["type"] == "tournament" and message["tournament"]["ended_at"]:
                    return

    async def _race(self, run: Any, token: str) -> None:
        socket = await self._api.open_run(run["id"], token)
        if run["seed"] not in self._frames:
            start = self._game.start(run["deal"])
            self._frames[run["seed"]] = move_frames(self._game.demo_moves(start))
        result = await play_out(socket, self._frames[run["seed"]], 0, self.tally, [])
        assert result["ended"] == "played", result


async def hold(url: str, game: str, players: int, rounds: int) -> Field:
    api = Api(url)
    tokens = [
        (await api.ask("POST", "/players", "", name=f"Player {number}"))["token"]
        for number in range(players)
    ]
    start = datetime.now(UTC) + timedelta(seconds=_S_TO_SETTLE + _S_TO_JOIN_EACH * players)
    chosen = {"game": game, "rounds": rounds, "break_s": SHORTEST_BREAK_S}
    created = await api.ask(
        "POST", "/tournaments", tokens[0], name="Cup", starts_at=start.isoformat(), **chosen
    )
    path, field = tournament_path(created["tournament"]["code"]), Field(api, game)
    async with asyncio.TaskGroup() as following:
        for token in tokens:
            await api.ask("POST", f"{path}/join", token)
            following.create_task(field.follow(await api.stream(path, token), token))
    return field


def report(field: Field, players: int, rounds: int) -> bool:
    """Whether every player got every “go” in time."""
    is_met = len(field.heard_go_at) == rounds
    for number, (dealt_at, heard) in enumerate(field.heard_go_at.items(), 1):
        spread_ms = 1000 * (max(heard) - min(heard))
        delay_ms = 1000 * (min(heard) - datetime.fromisoformat(dealt_at).timestamp())
        print(
            f"  round {number}: {len(heard)} of {players} got “go” within {spread_ms:.0f} ms of "
            f"each other (target {_TARGET_MS}), the first {delay_ms:.0f} ms after the clock began"
        )
        is_met &= len(heard) == players and spread_ms <= _TARGET_MS
    print(f"  acks, 99th percentile: {p99_ms(field.tally.acks):.0f} ms")
    print(f"  the largest message: {field.largest_message / 1000:.1f} kB")
    return is_met


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, default=MOST_ENTRANTS)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--game", choices=list(RACE_GAMES), default="sprint")
    asked, is_met = parser.parse_args(), True
    gc.disable()  # A pause here would be taken for the server's.
    for name, new in available_databases().items():
        print(name, flush=True)
        with new() as url, server_on(url) as server:
            field = asyncio.run(hold(server.url, asked.game, asked.players, asked.rounds))
        is_met &= report(field, asked.players, asked.rounds)
    sys.exit(0 if is_met else "The target was missed.")


if __name__ == "__main__":
    main()

"""The peers' crowds. They speak just enough of each protocol to make moves and count answers."""

import json
import shutil
import subprocess
import sys
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager
from itertools import count, cycle
from pathlib import Path

import httpx
from platformdirs import user_cache_path

from benchmarks.load.pacing import Playing, Tally, on_the_wire, open_socket, play
from benchmarks.load.racers import move_frames
from benchmarks.servers import Serving, serving
from mahjong_engine.match.format import STANDARD

_SOURCES = Path(__file__).parent.parent / "peers"
_INSTALLED = user_cache_path("mahjong-race") / "benchmark-peers"


def install_peers() -> None:
    if not (npm := shutil.which("npm")):
        sys.exit("The peers need Node 20 and npm.")
    print("Node", subprocess.check_output(["node", "--version"], text=True).strip())
    shutil.copytree(_SOURCES, _INSTALLED, dirs_exist_ok=True)
    subprocess.run([npm, "install", "--silent"], cwd=_INSTALLED, check=True)


def _node(script: str) -> AbstractContextManager[Serving]:
    return serving("node", str(_INSTALLED / script), NODE_ENV="production")


class Peer:
    title: str

    def __init__(self, url: str, moves: Sequence[str]) -> None:
        self._url = url
        self._moves = moves
        self._frames = move_frames(moves)

    @staticmethod
    def start() -> AbstractContextManager[Serving]:
        raise NotImplementedError

    async def arrive(self, number: int, tally: Tally) -> Playing:
        raise NotImplementedError


class Echo(Peer):
    title = "FastAPI echo"

    @staticmethod
    def start() -> AbstractContextManager[Serving]:
        return serving(sys.executable, "-m", "benchmarks.peers.echo")

    async def arrive(self, number: int, tally: Tally) -> Playing:
        socket = await open_socket(self._url)
        return play(socket, cycle(self._frames), lambda _: 1, tally)


class BoardgameIo(Peer):
    """Socket.IO's text frames: 0 opens, 40 joins a namespace and 42 is an event."""

    title = "boardgame.io"

    @staticmethod
    def start() -> AbstractContextManager[Serving]:
        return _node("boardgame.js")

    async def arrive(self, number: int, tally: Tally) -> Playing:
        socket = await open_socket(f"{self._url}/socket.io/?EIO=4&transport=websocket")
        for frame in ("40/swaps,", _event("sync", f"match-{number}", "0", None, 1)):
            await socket.recv()
            await socket.send(frame)
        while '["sync"' not in str(await socket.recv()):
            pass
        return play(socket, self._swaps(number), lambda frame: '["update"' in str(frame), tally)

    def _swaps(self, number: int) -> Iterator[bytes]:
        for state_id, move in zip(count(), cycle(self._moves)):
            swap = {"type": "swap", "args": STANDARD.grid.parse_swap(move), "playerID": "0"}
            action = {"type": "MAKE_MOVE", "payload": swap}
            yield on_the_wire(_event("update", action, state_id, f"match-{number}", "0"))


def _event(*parts: object) -> str:
    return f"42/swaps,{json.dumps(parts)}"


class Colyseus(Peer):
    """Binary frames: a code, and for a message its type and payload in MessagePack."""

    title = "Colyseus"
    _JOIN_ROOM, _ROOM_DATA, _SHORT_STRING = 10, 13, 0xA0

    def __init__(self, url: str, moves: Sequence[str]) -> None:
        super().__init__(url, moves)
        self._http = httpx.AsyncClient(timeout=60, trust_env=False)
        messages = (bytes([self._ROOM_DATA]) + self._packed("move", move) for move in moves)
        self._frames = list(map(on_the_wire, messages))

    @staticmethod
    def start() -> AbstractContextManager[Serving]:
        return _node("colyseus.mjs")

    async def arrive(self, number: int, tally: Tally) -> Playing:
        seat = (await self._http.post(f"{self._url}/matchmake/joinOrCreate/echo", json={})).json()
        room = f"{seat['processId']}/{seat['roomId']}?sessionId={seat['sessionId']}"
        socket = await open_socket(f"{self._url}/{room}")
        assert (await socket.recv())[0] == self._JOIN_ROOM
        await socket.send(bytes([self._JOIN_ROOM]))
        return play(socket, cycle(self._frames), lambda frame: frame[0] == self._ROOM_DATA, tally)

    def _packed(self, *texts: str) -> bytes:
        return b"".join(bytes([self._SHORT_STRING + len(text)]) + text.encode() for text in texts)


PEERS: Sequence[type[Peer]] = (BoardgameIo, Colyseus, Echo)

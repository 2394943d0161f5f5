"""The wire contract spoken by hand, so that server tests lean on none of the client's code."""

import json
from functools import cache

import httpx
import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from mahjong_engine.match import MatchState
from mahjong_engine.match.careless import careless_moves


@cache
def _solution(deck):
    return list(careless_moves(MatchState.from_deck(deck)))


def moves_to_finish(run):
    return _solution(tuple(run["deal"]["deck"]))


def refusal(response):
    """The status and code of a problem document."""
    assert response.headers["content-type"] == "application/problem+json"
    assert response.json()["status"] == response.status_code
    return response.status_code, response.json()["code"]


class Socket:
    def __init__(self, url):
        self._connection = connect(url, proxy=None, close_timeout=1, max_queue=None).__enter__()
        self.heard = []

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._connection.close()

    def send(self, message):
        self._connection.send(json.dumps(message) if isinstance(message, dict) else message)

    def write(self, raw):
        self._connection.socket.sendall(raw)

    def ping(self):
        """Once it is answered, the server has read all that went before."""
        assert self._connection.ping().wait(20)

    def receive(self):
        self.heard.append(json.loads(self._connection.recv(timeout=20)))
        return self.heard[-1]

    def until(self, kind, **fields):
        while not (message := self.receive()).items() >= {"type": kind, **fields}.items():
            pass
        return message

    def close_code(self):
        with pytest.raises(ConnectionClosed) as closed:
            self.until("closed")
        return closed.value.rcvd.code


class Stream(Socket):
    def hello(self, token):
        self.send({"type": "hello", "token": token})
        return self.receive()

    def move(self, seq, move):
        self.send({"type": "move", "seq": seq, "move": move})
        return self.receive()

    def burst(self, moves, first_seq=1):
        for seq, move in enumerate(moves, first_seq):
            self.send({"type": "move", "seq": seq, "move": move})


class Player:
    def __init__(self, server, joined):
        self.server = server
        self.name, self.token = joined["name"], joined["token"]
        self.recovery_code = joined["recovery_code"]

    def request(self, method, path, **options):
        headers = {"Authorization": f"Bearer {self.token}"}
        return self.server.http.request(method, path, headers=headers, **options)

    def get(self, path, **params):
        return self.request("GET", path, params=params)

    def post(self, path, **body):
        return self.request("POST", path, json=body)

    def daily(self, **body):
        return self.post("/runs", game="match", mode="daily", **body).raise_for_status().json()

    def practice(self, seed="game-0"):
        return self.post("/runs", game="match", mode="practice", seed=seed).json()

    def run(self, run):
        return self.get(f"/runs/{run['id']}").raise_for_status().json()

    def stream(self, run, server=None):
        stream = (server or self.server).socket(run["id"])
        assert stream.hello(self.token)["type"] == "welcome"
        return stream

    def play(self, run, clock, ms, moves=None):
        """Play the run to its end in `ms` of the server's time, and return the result."""
        first, *rest = moves or moves_to_finish(run)
        with self.stream(run) as stream:
            stream.move(1, first)
            clock.advance(ms)
            stream.burst(rest, first_seq=2)
            return stream.until("result")


class Wire:
    def __init__(self, port):
        self.port = port
        self.url = f"http://127.0.0.1:{port}"
        self.http = httpx.Client(
            base_url=f"{self.url}/api/v1", trust_env=False, verify=False, timeout=20
        )

    def get(self, path, **params):
        return self.http.get(path, params=params)

    def post(self, path, **body):
        return self.http.post(path, json=body)

    def join(self, name="East"):
        return Player(self, self.post("/players", name=name).raise_for_status().json())

    def socket(self, run_id):
        return Stream(f"ws://127.0.0.1:{self.port}/api/v1/runs/{run_id}/stream")

    def today(self):
        return self.get("/dailies/match/today").raise_for_status().json()

    def board(self, day="today", **params):
        return self.get(f"/leaderboards/match/daily/{day}", **params).raise_for_status().json()

    def standing(self, day="today"):
        return [entry["name"] for entry in self.board(day)["entries"]]

"""Every route, page, socket and export, walked by those who have not earned today's deck."""

import json
import re
from itertools import product

import pytest
from fastapi.routing import iter_route_contexts
from sqlalchemy import select

from mahjong_engine.match import MatchState
from mahjong_server.app import create_app
from mahjong_server.infra.settings import Settings
from mahjong_server.infra.storage.schema import dailies
from tests.harness.databases import execute
from tests.harness.rooms import begin_race, gather
from tests.harness.wire import Socket, moves_to_finish

TILES = re.compile(r"(?<![0-9A-Za-z])[1-9][mpsz](?![0-9A-Za-z])")
SWAPS = re.compile(r"(?<![0-9A-Za-z])[a-g][1-5][a-g][1-5](?![0-9A-Za-z])")


class Secrets:
    def __init__(self, seed, run):
        state, self._seed = MatchState.from_deck(run["deal"]["deck"]), seed
        tiles = [run["deal"]["deck"][:7], state.board[:7]]
        for move in moves_to_finish(run)[:40]:
            state = state.play(move)
            tiles.append(state.board[:7])
        self._rows = {" ".join(row) for row in tiles if all(row)}
        self._opening = " ".join(moves_to_finish(run)[:4])

    def are_in(self, text):
        tiles = " ".join(TILES.findall(text))
        has_moves = self._opening in " ".join(SWAPS.findall(text))
        return self._seed in text or has_moves or any(row in tiles for row in self._rows)


def addresses(pattern, values):
    """The pattern with its blanks filled every way. A new kind of blank fails until it is added."""
    blanks = re.findall(r"{(\w+)[^}]*}", pattern)
    for chosen in product(*(values[blank] for blank in blanks)):
        yield re.sub(r"{[^}]*}", "{}", pattern).format(*chosen)


def all_that_a_socket_says(url, token):
    with Socket(url) as socket:
        socket.send({"type": "hello", "token": token})
        if "/rooms/" in url and url.endswith("/stream"):
            socket.until("progress")
        else:
            socket.close_code()
    return json.dumps(socket.heard)


@pytest.mark.slow
def test_nothing_shows_todays_deck_or_moves_to_those_who_have_not_earned_them(
    server, clock, database_url
):
    room, [leader, outsider] = gather(server, "Leader", "Outsider", public=True)
    run, still_open = leader.daily(), server.join("Racing").daily()
    leader.play(run, clock, 60_000)
    outsider.request("PUT", "/me/follows", params={"name": "Leader"})
    begin_race(room, [leader, outsider], clock)
    [(seed,)] = execute(database_url, select(dailies.c.seed).filter_by(game="match"))
    secrets = Secrets(seed, run)
    values = {
        "game": ["match"],
        "day": ["today", run["day"]],
        "run_id": [run["id"], still_open["id"], leader.daily()["id"]],
        "code": [room.rpartition("/")[2]],
        "hand_id": ["0" * 32],
        "version": ["any"],
        "kind": ["single", "average"],
        "period": ["today", "all-time"],
        "name": ["site.css"],
    }
    own_runs = {**values, "run_id": [outsider.practice()["id"]]}
    queries = [{}, {"name": "Leader", "around": "Leader"}, {"format": "csv"}, {"following": True}]

    def walk(token):
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        for route in iter_route_contexts(create_app(Settings(database_url=database_url)).routes):
            if route.methods is None:
                pattern = "/api/v1" + route.original_route.path.removeprefix("/api/v1")
                for path in addresses(pattern, values):
                    yield path, all_that_a_socket_says(f"ws://127.0.0.1:{server.port}{path}", token)
            elif "GET" in route.methods:
                paths = {*addresses(route.path, values), *addresses(route.path, own_runs)}
                for path, query in product(paths, queries):
                    yield (
                        path,
                        server.http.get(server.url + path, params=query, headers=headers).text,
                    )

    for token in [None, outsider.token]:
        seen = list(walk(token))
        assert {f"/runs/{run['id']}", f"/api/v1/runs/{run['id']}/stream"} <= dict(seen).keys()
        assert [path for path, text in seen if secrets.are_in(text)] == []

    # The same search does find them where they have been earned.
    for part in ["", "/replay", "/frames"]:
        assert secrets.are_in(leader.get(f"/runs/{run['id']}{part}").text)

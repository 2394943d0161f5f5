"""Rooms, spoken by hand."""

from mahjong_server.play.rooms.service import COUNTDOWN_MS
from tests.harness.waiting import eventually
from tests.harness.wire import Socket


def gather(server, *names, public=False):
    """A room's path, and its players, of whom the first is the host."""
    host, *guests = players = [server.join(name) for name in names]
    path = f"/rooms/{host.post('/rooms', game='match', public=public).json()['code']}"
    for guest in guests:
        guest.post(f"{path}/join").raise_for_status()
    return path, players


def room_when(server, path, phase):
    return eventually(lambda: (room := server.get(path).json())["phase"] == phase and room)


def begin_race(path, players, clock):
    """Each player's run, once all are ready and the countdown is over."""
    for player in players:
        player.post(f"{path}/ready").raise_for_status()
    clock.advance(COUNTDOWN_MS)
    room_when(players[0].server, path, "playing")
    return [player.get("/me/runs", open=True).json()[0] for player in players]


def look_in(server, path, token=None):
    socket = Socket(f"ws://127.0.0.1:{server.port}/api/v1{path}/stream")
    socket.send({"type": "hello", "token": token})
    return socket

"""What a socket that reads slowly is sent."""

import asyncio
from contextlib import asynccontextmanager
from functools import partial

from mahjong_server.infra import limits
from mahjong_server.infra.sockets import SocketRefusal
from mahjong_server.play.rooms.subscriber import FeedSubscriber


class RecordingSocket:
    def __init__(self):
        self.sent, self.close_code = [], None

    async def send(self, message):
        self.sent.append(message)

    @asynccontextmanager
    async def closing_on_failure(self):
        try:
            yield
        except SocketRefusal as refusal:
            self.close_code = refusal.args[0]


def drained(subscriber):
    socket = RecordingSocket()
    asyncio.run(asyncio.wait_for(subscriber.send_forever(socket), 20))
    return socket


def test_a_subscriber_that_is_behind_skips_to_the_latest_state():
    subscriber = FeedSubscriber(None)

    def send_state(number):
        subscriber.send(number)
        if number == 3:
            subscriber.close(4404, "That was the last.")

    for number in 1, 2, 3:
        subscriber.when_caught_up(partial(send_state, number))
    assert drained(subscriber).sent == [1, 3]


def test_a_subscriber_that_falls_too_far_behind_is_closed(monkeypatch):
    monkeypatch.setattr(limits, "UNREAD_PER_SOCKET", 3)
    subscriber = FeedSubscriber(None)
    for number in range(10):
        subscriber.send(number)
    socket = drained(subscriber)
    assert (socket.sent, socket.close_code) == ([0, 1, 2], 1013)

"""The socket under a live table, against a server that keeps hanging up."""

import threading
from itertools import count
from queue import Queue

from websockets.sync.server import serve

from mahjong_client.api.reconnecting_socket import ReconnectingSocket
from mahjong_protocol.run_stream import Close
from mahjong_protocol.table_stream import Ready

DROPS = 10


class Answering:
    is_over = is_waiting = False

    def on_connect(self):
        self.unsent = []

    def outgoing(self):
        unsent, self.unsent = self.unsent, []
        return unsent

    def receive(self, frame):
        if frame == "Ready?":
            self.unsent.append(Ready(hand="this"))


def test_no_message_is_lost_to_a_connection_that_dropped_in_the_middle_of_its_news():
    connections, answers = count(), Queue()

    def talk(socket):
        if (number := next(connections)) % 2:
            socket.send("Ready?")
            answers.put(socket.recv(timeout=5))
        for _ in range(3):
            socket.send("news")
        if number >= 2 * DROPS - 1:
            socket.close(Close.NOT_FOUND)

    with serve(talk, "127.0.0.1", 0) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        connection = ReconnectingSocket(
            f"ws://127.0.0.1:{server.socket.getsockname()[1]}", Answering(), None
        )
        try:
            heard = [answers.get(timeout=4) for _ in range(DROPS)]
        finally:
            connection.close()
    assert heard == [Ready(hand="this").model_dump_json()] * DROPS

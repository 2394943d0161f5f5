"""Serving on Windows, where the default event loop closes its listener if one accept fails.

That is CPython's bug 93821. The selector loop carries on, but `select` takes only 512 sockets
there, and one more would end the loop.
"""

import socket
from typing import Any

LOOP = "asyncio:SelectorEventLoop"
MOST_CONNECTIONS = 450  # The rest are for the database, Redis and the loop itself.


class LimitedListener(socket.socket):
    """Takes over a listening socket, and drops connections past `MOST_CONNECTIONS`."""

    def __init__(self, listener: socket.socket) -> None:
        super().__init__(listener.family, listener.type, listener.proto, listener.detach())
        self._accepted: list[socket.socket] = []

    def accept(self) -> tuple[socket.socket, Any]:
        connection, address = super().accept()
        self._accepted = [each for each in self._accepted if each.fileno() != -1]
        if len(self._accepted) >= MOST_CONNECTIONS:
            connection.close()
            raise ConnectionAbortedError  # As when the other end gives up first.
        self._accepted.append(connection)
        return connection, address

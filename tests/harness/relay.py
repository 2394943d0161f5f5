"""A proxy on loopback that can serve a sub-path, refuse upgrades, cut connections or go silent."""

import socket
import threading
from contextlib import suppress


class Relay:
    def __init__(self, port, prefix="", passes_upgrades=True, tls=None):
        self.target = ("127.0.0.1", port)
        self._prefix = prefix.encode()
        self._passes_upgrades = passes_upgrades
        self._tls = tls
        self._listener = socket.create_server(("127.0.0.1", 0))
        self._sockets = []
        self._forgotten = set()
        self._is_cut = self._is_silent = False
        self.address = f"127.0.0.1:{self._listener.getsockname()[1]}{prefix}"
        threading.Thread(target=self._accept, daemon=True).start()

    def cut(self):
        self._is_cut = True
        while self._sockets:
            _hang_up(self._sockets.pop())

    def forget(self):
        """As a firewall does: open connections carry nothing more, and nobody is told."""
        self._forgotten.update(self._sockets)

    def silence(self):
        """Also forgets each connection that opens before `mend`."""
        self._is_silent = True
        self.forget()

    def mend(self):
        self._is_cut = self._is_silent = False

    def stop(self):
        self.cut()
        _hang_up(self._listener)

    def _accept(self):
        while self._listener.fileno() != -1:
            with suppress(OSError):
                near, _ = self._listener.accept()
                if self._is_cut:
                    near.close()
                    continue
                if self._tls:
                    near = self._tls.wrap_socket(near, server_side=True)
                far = socket.create_connection(self.target)
                self._sockets += [near, far]
                if self._is_silent:
                    self.forget()
                for pump in [(near, far, self._rewrite), (far, near, bytes)]:
                    threading.Thread(
                        target=_pump, args=[*pump, self._forgotten], daemon=True
                    ).start()

    def _rewrite(self, request):
        if self._prefix and request.startswith((b"GET /", b"POST /")):
            method, rest = request.split(b" ", 1)
            path = (
                rest.removeprefix(self._prefix) if rest.startswith(self._prefix) else b"/x" + rest
            )
            request = method + b" " + path
        return request if self._passes_upgrades else request.replace(b"Upgrade:", b"Dropped:")


def _pump(source, target, rewrite, forgotten):
    with suppress(OSError):
        while data := source.recv(65536):
            if source not in forgotten:
                target.sendall(rewrite(data))
    _hang_up(target)


def _hang_up(connection):
    with suppress(OSError):
        connection.shutdown(socket.SHUT_RDWR)
    connection.close()

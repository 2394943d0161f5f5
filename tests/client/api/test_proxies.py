import os
import socket
import threading
from contextlib import suppress

import pytest

from mahjong_client.api import Client, Unreachable
from mahjong_client.api.proxies import proxy_for
from tests.harness.relay import Relay

SERVER = "game.invalid:8000"  # Only the proxy knows it.


class Proxy:
    """Speaks HTTP and SOCKS5, and takes everyone to one port, whatever they ask for."""

    def __init__(self, port):
        self._port = port
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.address = f"127.0.0.1:{self._listener.getsockname()[1]}"
        threading.Thread(target=self._accept, daemon=True).start()

    def stop(self):
        with suppress(OSError), self._listener:
            self._listener.shutdown(socket.SHUT_RDWR)

    def _accept(self):
        with suppress(OSError):
            while near := self._listener.accept()[0]:
                far, opening = socket.create_connection(("127.0.0.1", self._port)), near.recv(4096)
                if opening.startswith(b"\5"):
                    near.sendall(b"\5\0")
                    assert b"game.invalid" in near.recv(4096)
                    near.sendall(b"\5\0\0\1" + bytes(6))
                elif opening.startswith(b"CONNECT"):
                    near.sendall(b"HTTP/1.1 200 OK\r\n\r\n")
                else:
                    far.sendall(as_sent_directly(opening))
                for ends in [(near, far), (far, near)]:
                    threading.Thread(target=pump, args=ends, daemon=True).start()


def as_sent_directly(request):
    return request.replace(f" http://{SERVER}/".encode(), b" /", 1)


def pump(source, target):
    with suppress(OSError), source:
        while data := source.recv(65536):
            target.sendall(as_sent_directly(data))
        target.shutdown(socket.SHUT_RDWR)


@pytest.fixture
def set_proxies(monkeypatch):
    for name in list(os.environ):
        if name.lower().endswith("_proxy"):
            monkeypatch.delenv(name)

    def set_each(**settings):
        for name, value in settings.items():
            monkeypatch.setenv(f"{name.upper()}_PROXY", value)

    return set_each


@pytest.fixture
def dead_end(running):
    relay = running(Relay(0))
    relay.cut()
    return relay.address


@pytest.mark.parametrize(
    "settings",
    [
        {"http": "http://{live}", "socks": "http://{dead}"},  # As macOS reports its own.
        {"http": "{live}", "all": "socks5://{dead}", "https": "http://{dead}"},
        {"all": "socks5://{live}"},
    ],
    ids=" ".join,
)
def test_requests_and_sockets_take_one_route(
    shared_server, running, set_proxies, dead_end, settings
):
    live = running(Proxy(int(shared_server.url.rpartition(":")[2]))).address
    set_proxies(**{name: url.format(live=live, dead=dead_end) for name, url in settings.items()})
    with Client(SERVER) as client:
        client.join(f"Via {' '.join(settings)}")
        with client.play(client.start_practice(seed="game-0")) as run:
            run.resign()
            assert run.wait(20).ended == "resigned"


@pytest.mark.parametrize("kind", ["http", "socks5"])
def test_a_proxy_that_fails_is_named_without_its_password(set_proxies, dead_end, kind):
    set_proxies(all=f"{kind}://me:hush@{dead_end}")
    with Client(SERVER) as client, pytest.raises(Unreachable, match=f"proxy at {dead_end}"):
        client.server_info()


@pytest.mark.parametrize(
    ("settings", "route"),
    [
        ({"https": "proxy.invalid:3128/", "http": "other.invalid"}, "http://proxy.invalid:3128"),
        ({"all": "socks://me@proxy.invalid"}, "socks5h://me:@proxy.invalid:1080"),
        ({"http": "proxy.invalid", "socks": "socks5://proxy.invalid"}, None),
        ({"all": "proxy.invalid", "no": "other.invalid, .invalid"}, None),
        ({"all": "proxy.invalid", "no": SERVER}, None),
    ],
)
def test_the_route_is_chosen_alike_for_https_and_wss(set_proxies, settings, route):
    set_proxies(**settings)
    assert proxy_for(f"https://{SERVER}") == proxy_for(f"wss://{SERVER}/stream") == route
    assert proxy_for("https://localhost:8000") is None

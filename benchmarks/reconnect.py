"""How soon the SDK replaces a silent socket, and delivers a move once the network is back."""

import argparse
import random
import socket
import statistics
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from benchmarks.servers import our_server
from mahjong_client.api import Client, LiveRun

_REPLACED_WITHIN_S = 3
_DELIVERED_WITHIN_S = 1


class Network:
    """A relay on loopback. A connection that it has lost never carries anything again."""

    def __init__(self, port: int) -> None:
        self.welcome_count = 0
        self._port = port
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.address = f"127.0.0.1:{self._listener.getsockname()[1]}"
        self._carried: set[socket.socket] = set()
        self._is_down = self._resets = False
        threading.Thread(target=self._accept, daemon=True).start()

    def go_down(self, *, resets: bool) -> None:
        """Connections are either reset, or swallowed without a word."""
        self._is_down, self._resets = True, resets
        lost, self._carried = self._carried, set()
        for connection in lost if resets else ():
            _hang_up(connection)

    def come_back(self) -> None:
        self._is_down = False

    def _accept(self) -> None:
        while True:
            near, _ = self._listener.accept()
            if self._is_down and self._resets:
                near.close()
                continue
            far = socket.create_connection(("127.0.0.1", self._port))
            if not self._is_down:
                self._carried |= {near, far}
            for ends in (near, far), (far, near):
                threading.Thread(target=self._pump, args=ends, daemon=True).start()

    def _pump(self, source: socket.socket, target: socket.socket) -> None:
        with suppress(OSError):
            while data := source.recv(65_536):
                if source in self._carried:
                    self.welcome_count += b'"welcome"' in data
                    target.sendall(data)
        if source in self._carried:
            _hang_up(target)


def _hang_up(connection: socket.socket) -> None:
    with suppress(OSError):
        connection.shutdown(socket.SHUT_RDWR)


def _wait_until(condition: Callable[[], bool]) -> None:
    while not condition():
        time.sleep(0.005)


def replace_idle_socket(network: Network, live: LiveRun) -> float:
    before, lost_at = network.welcome_count, time.monotonic()
    network.go_down(resets=False)
    network.come_back()
    _wait_until(lambda: network.welcome_count > before)
    seconds = time.monotonic() - lost_at
    live.resign()
    return seconds


def deliver_last_move(resets: bool, longest_s: float, network: Network, live: LiveRun) -> float:
    network.go_down(resets=resets)
    live.resign()
    time.sleep(random.uniform(0, longest_s))
    network.come_back()
    back_at = time.monotonic()
    live.wait()
    return time.monotonic() - back_at


def _try_once(client: Client, trial: Callable[[LiveRun], float]) -> float:
    with client.play(client.start_practice()) as live:
        _wait_until(lambda: live.status == "online")
        time.sleep(random.uniform(0, 1.5))
        seconds = trial(live)
        live.wait()
    return seconds


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.reconnect", description=__doc__)
    parser.add_argument("--rounds", type=int, default=10)
    rounds, has_missed = parser.parse_args().rounds, False
    trials: dict[str, tuple[Callable[[Network, LiveRun], float], int]] = {
        "idle socket goes silent, until replaced": (replace_idle_socket, _REPLACED_WITHIN_S)
    }
    for kind, resets, longest_s in ("cut", True, 7), ("silence", False, 7), ("silence", False, 1):
        name = f"{kind} of up to {longest_s} s, from its end to the result"
        trials[name] = partial(deliver_last_move, resets, longest_s), _DELIVERED_WITHIN_S
    with our_server() as server, Client(server.url) as direct:
        token = direct.join("East").token
        network = Network(int(server.url.rsplit(":", 1)[1]))
        for name, (trial, target_s) in trials.items():
            times = []
            for _ in range(rounds):
                with Client(network.address, token) as client:
                    times.append(_try_once(client, partial(trial, network)))
            has_missed |= max(times) > target_s
            figures = f"median {statistics.median(times):.2f} s, worst {max(times):.2f} s"
            print(f"{name}: {figures} (target {target_s} s)", flush=True)
    sys.exit(has_missed)


if __name__ == "__main__":
    main()

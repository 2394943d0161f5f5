"""Collecting garbage by the clock, in pieces too small for a player to notice.

Python collects when more objects have been made than freed. As players come and go the two
balance, so young objects pile up unexamined, and then one collection stops everything for 200 ms.
"""

import asyncio
import gc
import time

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

_YOUNG_EVERY_S = 0.1
_ALL_EVERY_S = 120
_MOST_SHARE_FOR_ALL = 1 / 2_000


class TidyHttp(HttpToolsProtocol):
    """uvicorn's own leaves a cycle behind each WebSocket, which only a full collection frees."""

    def handle_websocket_upgrade(self) -> None:
        super().handle_websocket_upgrade()
        del self.parser


def collect_by_the_clock() -> None:
    """For as long as the running loop lasts."""
    later = asyncio.get_running_loop().call_later

    def collect_the_young() -> None:
        gc.collect(1)
        later(_YOUNG_EVERY_S, collect_the_young)

    def collect_all() -> None:
        started = time.perf_counter()
        gc.collect()
        took_s = time.perf_counter() - started
        later(max(_ALL_EVERY_S, took_s / _MOST_SHARE_FOR_ALL), collect_all)

    gc.freeze()
    gc.disable()
    later(_YOUNG_EVERY_S, collect_the_young)
    later(_ALL_EVERY_S, collect_all)

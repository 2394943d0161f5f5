"""Collecting garbage by the clock: the young often and briefly, and everything rarely.

Python collects when more objects have been made than freed. As players come and go the two
balance, so young objects pile up unexamined, and then one collection stops everything for 200 ms.
"""

import asyncio
import gc
import sys
import time

_YOUNG_EVERY_S = 0.1
_WORTH_FINDING = 200
_COSTLY_S = 0.002_5
_REST_S = 1
_ALL_EVERY_S = 120
_WEIGH_EVERY_S = 1
_MOST_GROWTH = 1.3
_MOST_SHARE_FOR_ALL = 1 / 2_000


def collect_by_the_clock() -> None:
    """For as long as the running loop lasts."""
    gc.freeze()
    gc.disable()
    collector = _Collector()
    collector.later(_YOUNG_EVERY_S, collector.collect_the_young)
    collector.later(_WEIGH_EVERY_S, collector.collect_all_if_due)


class _Collector:
    def __init__(self) -> None:
        self.later = asyncio.get_running_loop().call_later
        self._resting_until = 0.0
        self._has_passed_some_over = False
        self._all_due_at = time.perf_counter() + _ALL_EVERY_S
        self._blocks_kept = sys.getallocatedblocks()

    def collect_the_young(self) -> None:
        """A crowd makes many objects and no cycles. While looking finds little, most go unseen."""
        started = time.perf_counter()
        if started < self._resting_until:
            gc.freeze()
            self._has_passed_some_over = True
        elif gc.collect(1) < _WORTH_FINDING and time.perf_counter() - started > _COSTLY_S:
            self._resting_until = started + _REST_S
        self.later(_YOUNG_EVERY_S, self.collect_the_young)

    def collect_all_if_due(self) -> None:
        """Or if memory is growing. A database's outage makes megabytes of old cycles a second."""
        has_grown = sys.getallocatedblocks() > self._blocks_kept * _MOST_GROWTH
        if has_grown or time.perf_counter() >= self._all_due_at:
            self.collect_all()
        self.later(_WEIGH_EVERY_S, self.collect_all_if_due)

    def collect_all(self) -> None:
        started = time.perf_counter()
        if self._has_passed_some_over:
            gc.unfreeze()
        gc.collect()
        took_s = time.perf_counter() - started
        self._all_due_at = started + max(_ALL_EVERY_S, took_s / _MOST_SHARE_FOR_ALL)
        self._blocks_kept = sys.getallocatedblocks()

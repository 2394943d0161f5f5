"""The loop that runs everything timed in a room: its rounds, its bots and its feeds."""

import asyncio
import math
from abc import ABC, abstractmethod

from mahjong_server.infra import background
from mahjong_server.infra.clock import Clock
from mahjong_server.infra.pubsub import wait_for_notice


class PollingLoop(ABC):
    """Calls `step` when work is due, when woken, and every `poll_s` in case a notice was lost."""

    poll_s = 1.0

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._woken = asyncio.Event()

    @abstractmethod
    async def step(self) -> int | None:
        """Do what is due. Returns when more will be, if that is known."""

    async def run(self) -> None:
        while True:
            due_at = await background.survive(self.step())
            due_in_s = math.inf if due_at is None else (due_at - self._clock()) / 1000
            if self._can_stop(due_in_s):
                return
            await wait_for_notice(self._woken, min(self.poll_s, due_in_s))

    def _can_stop(self, due_in_s: float) -> bool:
        return False

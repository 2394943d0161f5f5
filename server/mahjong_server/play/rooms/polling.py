"""The loop that runs everything timed in a room: its rounds, its bots and its feeds."""

import asyncio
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
        self._due_at: int | None = None

    @abstractmethod
    async def step(self) -> int | None:
        """Do what is due. Returns when more will be, if that is known."""

    def wake(self) -> None:
        self._woken.set()

    async def run(self) -> None:
        while True:
            self._due_at = None
            await background.survive(self._step_and_reschedule())
            if self._is_finished():
                return
            await wait_for_notice(self._woken, min(self.poll_s, self._due_in_s()))

    async def _step_and_reschedule(self) -> None:
        self._due_at = await self.step()

    def _due_in_s(self) -> float:
        return float("inf") if self._due_at is None else (self._due_at - self._clock()) / 1000

    def _is_finished(self) -> bool:
        return False

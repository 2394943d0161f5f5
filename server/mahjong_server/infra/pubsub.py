"""Tells listeners that a topic has changed. They read the database to learn how."""

import asyncio
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

ROUNDS = "rounds"
"""A round may be due to start or to end."""


def run_topic(instance_id: int) -> str:
    return f"run:{instance_id}"


def room_topic(room_id: int) -> str:
    return f"room:{room_id}"


def round_topic(round_id: int) -> str:
    return f"round:{round_id}"


class PubSub:
    def __init__(self) -> None:
        self._listeners: defaultdict[str, list[Callable[[], None]]] = defaultdict(list)
        self.pass_on: Callable[[str], None] = lambda _: None

    def announce(self, topic: str) -> None:
        self.deliver(topic)
        self.pass_on(topic)

    def deliver(self, topic: str) -> None:
        """Tell this process alone."""
        for listener in self._listeners.get(topic, ()):
            listener()

    @contextmanager
    def listening(self, topic: str, listener: Callable[[], None]) -> Iterator[None]:
        self._listeners[topic].append(listener)
        try:
            yield
        finally:
            self._listeners[topic].remove(listener)
            if not self._listeners[topic]:
                del self._listeners[topic]


async def wait_for_notice(heard: asyncio.Event, at_most_s: float) -> None:
    """A notice can be lost, so a listener looks now and then without it."""
    with suppress(TimeoutError):
        async with asyncio.timeout(at_most_s):
            await heard.wait()
    heard.clear()

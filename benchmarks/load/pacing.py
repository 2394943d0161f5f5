"""What every crowd shares: the pace of its moves, and the window in which they are counted."""

import asyncio
import gc
import random
import statistics
import time
from collections.abc import Callable, Coroutine, Iterable, Sequence
from typing import Any, NamedTuple, TypeAlias

from websockets.asyncio.client import ClientConnection, connect
from websockets.frames import Frame, Opcode
from websockets.typing import Data

from benchmarks.servers import Serving

MOVES_PER_SECOND = 3
_WARM_UP_S = 5  # Long enough for Node to compile its hot paths.
_ARRIVING_AT_ONCE = 20

Playing: TypeAlias = Coroutine[Any, Any, object]


class Figures(NamedTuple):
    moves_per_cpu_second: float
    moves_per_second: float
    ack_p99_ms: float
    result_p99_ms: float | None
    results: int
    kb_per_socket: float
    began_at: float
    stamp_p99_ms: float | None = None


class Tally:
    """In seconds, how long each move waited for its ack, and each last move for its result."""

    def __init__(self) -> None:
        self.acks: list[float] = []
        self.results: list[float] = []


async def open_socket(url: str) -> ClientConnection:
    address = url.replace("http", "ws", 1)
    return await connect(address, compression=None, proxy=None, ping_interval=None, open_timeout=60)


def on_the_wire(message: Data) -> bytes:
    """Made beforehand, so that the crowd has time to spare and its own delays are not measured."""
    frame = (
        Frame(Opcode.TEXT, message.encode())
        if isinstance(message, str)
        else Frame(Opcode.BINARY, message)
    )
    return frame.serialize(mask=True)


async def play(
    socket: ClientConnection,
    frames: Iterable[bytes],
    count_answered: Callable[[Data], int],
    tally: Tally,
    sent_at: list[float] | None = None,
) -> None:
    """Send without waiting, until all are answered. `sent_at` takes the time of each."""
    loop, unsent = asyncio.get_running_loop(), iter(frames)
    sent_at = [] if sent_at is None else sent_at
    answered, coming = 0, next(unsent, None)
    timer: asyncio.TimerHandle

    def send(due: float) -> None:
        nonlocal coming, timer
        if coming is not None:
            sent_at.append(time.time())
            socket.transport.write(coming)
            coming, due = next(unsent, None), due + 1 / MOVES_PER_SECOND
            timer = loop.call_at(due, send, due)

    first_due = loop.time() + random.random() / MOVES_PER_SECOND
    timer = loop.call_at(first_due, send, first_due)
    try:
        while answered < len(sent_at) or coming:
            for _ in range(count_answered(await socket.recv())):
                tally.acks.append(time.time() - sent_at[answered])
                answered += 1
    finally:
        timer.cancel()


async def measure(
    server: Serving,
    arrive: Callable[[int, Tally], Coroutine[Any, Any, Playing]],
    players: int,
    seconds: float,
    beside: Sequence[Playing] = (),
) -> Figures:
    """`arrive` seats one player, and returns their play, which must never end."""
    tally, turns, idle_bytes = (
        Tally(),
        asyncio.Semaphore(_ARRIVING_AT_ONCE),
        server.resident_bytes(),
    )

    async def in_turn(number: int) -> Playing:
        async with turns:
            return await arrive(number, tally)

    seated = await asyncio.gather(*map(in_turn, range(players)))
    gc.disable()  # A pause here would be taken for the server's.
    async with asyncio.TaskGroup() as group:
        tasks = [group.create_task(playing) for playing in [*seated, *beside]]
        await asyncio.sleep(_WARM_UP_S)
        tally.acks, tally.results, cpu_before = [], [], server.cpu_seconds()
        began_at = time.time()
        await asyncio.sleep(seconds)
        figures = Figures(
            len(tally.acks) / (server.cpu_seconds() - cpu_before),
            len(tally.acks) / seconds,
            p99_ms(tally.acks),
            p99_ms(tally.results) if tally.results else None,
            len(tally.results),
            (server.resident_bytes() - idle_bytes) / players / 1000,
            began_at,
        )
        for task in tasks:
            task.cancel()
    gc.enable()
    return figures


def p99_ms(waits: Sequence[float]) -> float:
    return 1000 * statistics.quantiles(waits, n=100, method="inclusive")[-1]

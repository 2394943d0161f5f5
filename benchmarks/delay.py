"""Two players make the same moves at the same pace, one of them through a 300 ms delay."""

import asyncio
import json
import statistics
import time
from collections.abc import Sequence
from urllib.parse import urlsplit

import uvloop

from benchmarks.databases import new_sqlite
from benchmarks.load.racers import Api, move_frames
from benchmarks.load.ready_made import ready_made

_DELAY_S = 0.3
_MOVES_PER_SECOND = 15
_ROUNDS = 5


async def pass_on_late(source: asyncio.StreamReader, target: asyncio.StreamWriter) -> None:
    later = asyncio.get_running_loop().call_later

    def deliver(data: bytes) -> None:
        if not target.is_closing():
            target.write(data)

    while data := await source.read(65_536):
        later(_DELAY_S, deliver, data)
    later(_DELAY_S + 0.01, target.close)


async def elapsed_ms(apis: Sequence[Api], tokens: Sequence[str], moves: Sequence[str]) -> list[int]:
    sockets = await asyncio.gather(*map(Api.start_daily, apis, tokens))
    started, times = time.monotonic(), []
    for number, frame in enumerate(move_frames(moves)):
        await asyncio.sleep(started + number / _MOVES_PER_SECOND - time.monotonic())
        for socket in sockets:
            socket.transport.write(frame)
    for socket in sockets:
        async with socket:
            while (answer := json.loads(await socket.recv()))["type"] != "result":
                pass
            times.append(answer["elapsed_ms"])
    return times


async def differences(url: str, tokens: Sequence[str], moves: Sequence[str]) -> list[int]:
    async def relay(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        far_reader, far_writer = await asyncio.open_connection("127.0.0.1", urlsplit(url).port)
        await asyncio.gather(pass_on_late(reader, far_writer), pass_on_late(far_reader, writer))

    async with await asyncio.start_server(relay, "127.0.0.1", 0) as slow_link:
        apis = Api(url), Api(f"http://127.0.0.1:{slow_link.sockets[0].getsockname()[1]}")
        pairs = zip(tokens[::2], tokens[1::2], strict=True)
        times = [await elapsed_ms(apis, pair, moves) for pair in pairs]
        await asyncio.sleep(2 * _DELAY_S)  # For the relay to hang up.
    return [abs(near - far) for near, far in times]


def main() -> None:
    with ready_made(2 * _ROUNDS, is_stocked=False) as made, made.served(new_sqlite) as server:
        gaps = uvloop.run(differences(server.url, made.tokens, made.games[-1]))
    print(f"Times differ by a median of {statistics.median(gaps)} ms, and at most {max(gaps)} ms")


if __name__ == "__main__":
    main()

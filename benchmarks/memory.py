"""The server's memory over 20,000 finished runs, against what it was after the first 10,000."""

import argparse
import asyncio
import json
import statistics
from collections.abc import Iterator, Sequence
from itertools import islice

import uvloop

from benchmarks.databases import NewDatabase, available_databases
from benchmarks.load.racers import Api, move_frames, send_at_once
from benchmarks.load.ready_made import ReadyMade, ready_made

_AT_ONCE = 20
_ONE_WHOLE_GAME_IN = 10  # The others are resigned after ten moves, to keep this to minutes.


async def finish_runs(api: Api, tokens: Iterator[str], moves: Sequence[str]) -> None:
    """A ranked daily for each token."""
    whole, short = move_frames(moves), move_frames([*moves[:10], "resign"])

    async def one_after_another() -> None:
        for number, token in enumerate(tokens):
            async with await api.start_daily(token) as socket:
                frames = short if number % _ONE_WHOLE_GAME_IN else whole
                await send_at_once(socket, frames[:1])
                await asyncio.sleep(0.002)  # A game of no milliseconds would be held for review.
                await send_at_once(socket, frames, made=1)
                result = json.loads(await socket.recv())
                assert result["rank"], result

    await asyncio.gather(*(one_after_another() for _ in range(_AT_ONCE)))


def megabytes_by_tenths(made: ReadyMade, new: NewDatabase) -> list[float]:
    tokens, sizes = iter(made.tokens), []
    with made.served(new) as server:
        for _ in range(10):
            tenth = islice(tokens, len(made.tokens) // 10)
            uvloop.run(finish_runs(Api(server.url), tenth, made.games[-1]))
            sizes.append(server.resident_bytes() / 1e6)
    print("Resident MB after each tenth:", *(f"{size:.1f}" for size in sizes), flush=True)
    return sizes


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=20_000)
    parser.add_argument("--rounds", type=int, default=3)
    asked = parser.parse_args()
    with ready_made(asked.runs, is_stocked=True) as made:
        for name, new in available_databases().items():
            rounds = [megabytes_by_tenths(made, new) for _ in range(asked.rounds)]
            growth = statistics.median(sizes[9] / sizes[4] - 1 for sizes in rounds)
            print(f"{name}: median growth over the second half of the runs: {growth:.1%}")


if __name__ == "__main__":
    main()

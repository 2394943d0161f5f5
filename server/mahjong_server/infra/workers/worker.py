"""One worker process, started when it is first needed.

`multiprocessing` would load the whole server again in each: over a second, and 80 MB.
"""

import asyncio
import pickle
import subprocess
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any, TypeVar, TypeVarTuple, cast

from mahjong_server.infra.turns import TurnsByKey, current_owner

Arguments = TypeVarTuple("Arguments")
Outcome = TypeVar("Outcome")


class Worker:
    def __init__(self, niceness: int) -> None:
        """The higher the `niceness`, the more readily it gives up the processor."""
        self._command = [sys.executable, "-P", "-m", __package__, str(niceness)]
        self._process: subprocess.Popen[bytes] | None = None
        self._queue = ThreadPoolExecutor(1, "mahjong-worker")
        self._turns = TurnsByKey(1)
        self._is_closed = False

    async def run(
        self, function: Callable[[*Arguments], Outcome], *arguments: *Arguments
    ) -> Outcome:
        """`function` should be the engine's, which loads in a moment.

        Each owner has one call in the queue at a time, so players take turns however much one asks.
        In a request, the owner is whoever is asking. Elsewhere, `work_for` names one.
        """
        loop = asyncio.get_running_loop()
        try:
            async with self._turns.turn(current_owner()):
                call = pickle.dumps((function, arguments))
                return cast(Outcome, await loop.run_in_executor(self._queue, self._call, call))
        finally:
            if self._is_closed:  # Whatever came of the call, the server is stopping.
                raise asyncio.CancelledError

    def close(self) -> None:
        self._is_closed = True
        self._queue.shutdown(wait=False, cancel_futures=True)
        if process := self._process:
            process.kill()
        self._queue.shutdown()
        self._end_process()

    def _call(self, call: bytes) -> Any:
        if self._process is None or self._process.poll() is not None:
            self._end_process()
            pipe = subprocess.PIPE
            self._process = subprocess.Popen(self._command, stdin=pipe, stdout=pipe)
        if self._is_closed:
            return None
        assert self._process.stdin
        assert self._process.stdout
        try:
            self._process.stdin.write(call)
            self._process.stdin.flush()
            outcome, error = pickle.load(self._process.stdout)
        except (OSError, EOFError, pickle.UnpicklingError) as failure:
            self._end_process()
            raise RuntimeError("A worker process died. The next call starts another.") from failure
        if error:
            raise error
        return outcome

    def _end_process(self) -> None:
        if process := self._process:
            self._process = None
            with suppress(OSError), process:
                process.kill()

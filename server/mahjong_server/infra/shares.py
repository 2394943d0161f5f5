"""Each asker's share of this process. An asker is a player, or the address of one not signed in.

The asker of the running task is known without being passed, and tasks inherit it. So the limits
here, the workers' turns and `let_others_run` apply to any route, with nothing to add to it.
"""

import asyncio
import math
import time
from collections import OrderedDict
from collections.abc import AsyncIterator, Hashable
from contextlib import asynccontextmanager
from contextvars import ContextVar
from typing import Literal, TypeAlias

from mahjong_protocol.problems import Code
from mahjong_server.infra import limits
from mahjong_server.infra.problems import Problem
from mahjong_server.infra.turns import TurnsByKey, let_others_run, work_for

Asker: TypeAlias = int | str
"""A player's id, or an address."""
Kind: TypeAlias = Literal["reads", "writes", "sockets"]

_IDLE_AFTER_S = 5
_WRONG_CODES_REFILL_S = 600
_CODES_REMEMBERED = 500


class Allowance:
    """A count that is spent, and refills steadily. Work that has been done can overdraw it."""

    __slots__ = ("_at_once", "_counted_at", "_left", "_per_second")

    def __init__(self, at_once: float, per_second: float) -> None:
        self._left = self._at_once = at_once
        self._per_second = per_second
        self._counted_at = time.monotonic()

    @property
    def is_spent(self) -> bool:
        """Whether it would refuse sooner than a new one."""
        self.charge(0)
        return self._left < self._at_once and self._per_second > 0

    def take_one(self, what: str) -> None:
        self.require(1, what)
        self._left -= 1

    def require(self, count: float, what: str) -> None:
        """Refuse, with the time to wait, unless this many are left. With no refill, never."""
        self.charge(0)
        if self._left < count and self._per_second:
            raise too_many(what, (count - self._left) / self._per_second)

    def charge(self, cost: float) -> None:
        now = time.monotonic()
        refilled = self._left + (now - self._counted_at) * self._per_second
        self._left, self._counted_at = min(self._at_once, refilled) - cost, now


class Share:
    """What one asker has used. Each kind is counted apart, so reading never blocks playing."""

    def __init__(self, asker: Asker, requests_per_second: float) -> None:
        self.asker = asker
        self.is_player = isinstance(asker, int)
        self.used_at = time.monotonic()
        self.open_requests = self.open_sockets = self.long_waits = 0
        self._requests_per_second = requests_per_second
        self._allowances: dict[str, Allowance] = {}
        self._was_code_found: dict[str, bool] = {}

    @property
    def is_in_use(self) -> bool:
        is_spent = any(allowance.is_spent for allowance in self._allowances.values())
        return bool(self.open_requests or self.open_sockets or is_spent)

    def limit(self, limit: limits.ByAsker) -> int:
        return limit.player if self.is_player else limit.address

    def allowance(self, kind: Kind) -> Allowance:
        if kind not in self._allowances:
            fraction = limits.PLAYERS_PART_OF_RATE if self.is_player else 1
            at_once = self.limit(limits.REQUESTS_AT_ONCE)
            self._allowances[kind] = Allowance(at_once, self._requests_per_second * fraction)
        return self._allowances[kind]

    def try_code(self, code: str) -> None:
        """Counts as wrong until `found_code`. A code that was tried before is free."""
        if code not in self._was_code_found:
            self._wrong_codes().take_one("wrong room codes")
            self._was_code_found[code] = False
            if len(self._was_code_found) > _CODES_REMEMBERED:
                del self._was_code_found[next(iter(self._was_code_found))]

    def found_code(self, code: str) -> None:
        if self._was_code_found.get(code) is False:
            self._was_code_found[code] = True
            self._wrong_codes().charge(-1)

    def _wrong_codes(self) -> Allowance:
        if "codes" not in self._allowances:
            at_once = self.limit(limits.WRONG_ROOM_CODES)
            self._allowances["codes"] = Allowance(at_once, at_once / _WRONG_CODES_REFILL_S)
        return self._allowances["codes"]


class Shares:
    """The askers' shares. An idle one is forgotten once it is as good as new."""

    def __init__(self, requests_per_second: float) -> None:
        self._requests_per_second = requests_per_second
        self._shares: OrderedDict[Asker, Share] = OrderedDict()

    def enter(self, asker: Asker, kind: Kind) -> Share:
        """From here on, the running task works for this asker, and is charged to them."""
        share = self._shares.get(asker) or Share(asker, self._requests_per_second)
        self._keep(share)
        oldest = next(iter(self._shares.values()))
        while oldest.used_at < share.used_at - _IDLE_AFTER_S:
            if oldest.is_in_use:
                self._keep(oldest)
            else:
                del self._shares[oldest.asker]
            oldest = next(iter(self._shares.values()))
        _current.set((share, kind))
        work_for(asker)
        return share

    def _keep(self, share: Share) -> None:
        share.used_at = time.monotonic()
        self._shares[share.asker] = share
        self._shares.move_to_end(share.asker)


class RequestTurn:
    """A request's place among the few of its asker's that are worked on at once."""

    def __init__(self, turns: TurnsByKey, key: Hashable) -> None:
        self._turns = turns
        self._key = key
        self._is_held = False

    async def take(self) -> None:
        try:
            async with asyncio.timeout(limits.WAIT_FOR_TURN_S):
                await self._turns.acquire(self._key)
        except TimeoutError:
            raise too_many("requests at once", 1) from None
        self._is_held = True
        _turn.set(self)
        await let_others_run()

    def give_up(self) -> None:
        if self._is_held:
            self._is_held = False
            self._turns.release(self._key)


_current: ContextVar[tuple[Share, Kind] | None] = ContextVar("share", default=None)
_turn: ContextVar[RequestTurn | None] = ContextVar("turn", default=None)


def current_share() -> Share | None:
    """`None` in the server's own background work."""
    return current[0] if (current := _current.get()) else None


def charge(requests: float) -> None:
    """Count costly work as this many more requests. It is a later one that is refused."""
    if current := _current.get():
        share, kind = current
        share.allowance(kind).charge(requests)


@asynccontextmanager
async def long_wait() -> AsyncIterator[None]:
    """Lets the asker's other requests go ahead while this one waits seconds for a worker."""
    share, turn = current_share(), _turn.get()
    if share is None or turn is None:
        yield
        return
    if share.long_waits >= share.limit(limits.LONG_WAITS):
        raise Problem(Code.TOO_MANY, "Your earlier requests are still being worked out.")
    share.long_waits += 1
    turn.give_up()
    try:
        yield
        await turn.take()
    finally:
        share.long_waits -= 1


def too_many(what: str, wait_s: float) -> Problem:
    seconds = math.ceil(wait_s)
    detail = f"Too many {what}. Try again in {seconds} s."
    return Problem(Code.RATE_LIMITED, detail, {"Retry-After": str(seconds)})

"""When the server could not hear its players, and what that does to a time limit. No I/O."""

from collections.abc import Callable, Iterable
from typing import NamedTuple, TypeAlias

RECONNECT_MS = 12_000
"""Limits stand still for this long after an outage too, while people come back."""
LAST_MINUTE_MS = 60_000
"""Only this much of a long limit has to be heard. More would keep a lost game open for hours."""


class Outage(NamedTuple):
    began_at: int
    ended_at: int
    was_stalled: bool = False
    """A process stood still with its sockets open, so it stamped their moves late."""


class Outages:
    """Every limit on a player is measured here, in time during which they could be heard.

    >>> outages = Outages([Outage(4_000, 64_000)])
    >>> outages.postponed(10_000, since=0)
    82000
    >>> outages.ago(10_000, now=82_000)
    0
    """

    def __init__(self, past: Iterable[Outage] = (), stored_until: int | None = None) -> None:
        self._past = sorted(past)
        self._stored_until = stored_until
        self._stops: list[tuple[int, int]] = []  # When limits stood still, with no overlaps.
        for outage in self._past:
            start, end = outage.began_at, outage.ended_at + RECONNECT_MS
            if self._stops and start <= self._stops[-1][1]:
                start, earlier_end = self._stops.pop()
                end = max(end, earlier_end)
            self._stops.append((start, end))

    def unsettled_after(self, instant: int) -> "Outages":
        """The same, where some process may hold moves that came after that instant."""
        return self if not self.is_settled(instant) else Outages(self._past, instant)

    def is_settled(self, instant: int) -> bool:
        """Whether every process has stored all that it had heard by then."""
        return self._stored_until is None or instant <= self._stored_until

    def during(self, start: int, end: int) -> list[Outage]:
        return [each for each in self._past if each.began_at <= end and each.ended_at >= start]

    def postponed(self, deadline: int, since: int | None = None) -> int:
        """When a limit really ends. It ran from `since`, or else is one of the long ones."""
        since = deadline - LAST_MINUTE_MS if since is None else since
        for began_at, ended_at in self._stops:
            if ended_at > since and began_at < deadline:
                deadline += ended_at - max(began_at, since)
        return deadline

    def has_passed(self, deadline: int, now: int, since: int | None = None) -> bool:
        due = self.postponed(deadline, since)
        return due <= now and self.is_settled(due)

    def ago(self, ms: int, now: int) -> int:
        """The latest instant from which a limit of `ms` has passed."""
        if self._stored_until is not None:
            now = min(now, self._stored_until)
        for began_at, ended_at in reversed(self._stops):
            if began_at < now and now - ended_at < ms:
                ms, now = ms - max(0, now - ended_at), began_at
        return now - ms

    def latest_passed(self, now: int) -> int:
        """The latest deadline of a long limit that has passed."""
        return self.ago(LAST_MINUTE_MS, now) + LAST_MINUTE_MS


NO_OUTAGES = Outages()

KnownOutages: TypeAlias = Callable[[], Outages]
"""Gives the outages as this process knows them now."""

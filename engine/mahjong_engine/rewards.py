"""Tickets and achievements. They are never stored, but derived from a player's dailies."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Literal, NamedTuple, TypeAlias

Tier: TypeAlias = Literal["bronze", "silver", "gold", "legendary"]


class FinishedDaily(NamedTuple):
    """A ranked daily that was played to its end."""

    weekday: int
    """Monday is 0."""
    elapsed_ms: int
    details: Mapping[str, int]
    streak: int
    """Days running, this one included."""
    weekdays: frozenset[int]
    """Those on which the player has ever finished, this one included."""


class Achievement(NamedTuple):
    name: str
    task: str
    tier: Tier
    tickets: int
    is_won_by: Callable[[FinishedDaily], bool]
    is_secret: bool = False


class Earnings(NamedTuple):
    tickets: int
    won_on: Mapping[str, int]
    """The day on which each achievement was won, by its name."""


class Rewards(NamedTuple):
    tickets_for: Callable[[FinishedDaily], int]
    achievements: Sequence[Achievement]

    def paid_for(
        self, weekday: int, elapsed_ms: int, details: Mapping[str, int], streak: int
    ) -> int:
        """One finished daily's tickets, without its achievements'."""
        weekdays = frozenset([weekday])
        return self.tickets_for(FinishedDaily(weekday, elapsed_ms, details, streak, weekdays))

    def earned_by(self, days: Iterable[tuple[int, int, Mapping[str, int]]]) -> Earnings:
        """From each finished daily's (day, elapsed_ms, details), the oldest first."""
        tickets, streak, last_day = 0, 0, None
        weekdays: frozenset[int] = frozenset()
        won_on: dict[str, int] = {}
        unwon = list(self.achievements)
        for day, elapsed_ms, details in days:
            streak, last_day = streak + 1 if last_day == day - 1 else 1, day
            weekdays |= {day % 7}
            finish = FinishedDaily(day % 7, elapsed_ms, details, streak, weekdays)
            tickets += self.tickets_for(finish)
            for achievement in [each for each in unwon if each.is_won_by(finish)]:
                unwon.remove(achievement)
                won_on[achievement.name] = day
                tickets += achievement.tickets
        return Earnings(tickets, won_on)

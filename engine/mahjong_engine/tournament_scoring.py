"""A tournament's points, its dropped round and its tie-breaks, with the words that state them."""

import math
from collections.abc import Hashable, Mapping, Sequence
from typing import Generic, NamedTuple, TypeVar

Who = TypeVar("Who", bound=Hashable)

_LEADING_POINTS = 100, 80, 70, 60, 55, 50
_FEWEST_ROUNDS_TO_DROP = 4


class Total(NamedTuple, Generic[Who]):
    player: Who
    rank: int
    points: int
    dropped: int | None
    """The index of the round that does not count."""


def points_for(place: int | None) -> int:
    """
    >>> [points_for(place) for place in (1, 2, 6, 7, 55, 200, None)]
    [100, 80, 50, 49, 1, 1, 0]
    """
    if place is None:
        return 0
    if place <= len(_LEADING_POINTS):
        return _LEADING_POINTS[place - 1]
    return max(1, _LEADING_POINTS[-1] - (place - len(_LEADING_POINTS)))


def totals_of(places: Mapping[Who, Sequence[int | None]]) -> list[Total[Who]]:
    """The leader first, from each player's place in every round. Equals keep their order."""
    merits = {player: _merit(own) for player, own in places.items()}
    ranks: dict[tuple[float, ...], int] = {}
    return [
        Total(
            player,
            ranks.setdefault(merits[player], rank),
            _points(places[player]),
            _dropped(places[player]),
        )
        for rank, player in enumerate(sorted(merits, key=merits.__getitem__), 1)
    ]


def scoring_in_words(rounds: int) -> list[str]:
    first, *others = _LEADING_POINTS
    dropping = (
        f"Once {_FEWEST_ROUNDS_TO_DROP} rounds are played, each player's worst is dropped. "
        "That may be one that they missed."
        if rounds >= _FEWEST_ROUNDS_TO_DROP
        else "Every round counts."
    )
    return [
        f"A round's winner gets {first} points. The next places get "
        f"{', '.join(map(str, others))}, and then one fewer each, down to 1.",
        "Those still racing when a round closes come after the finishers, by how far they got. "
        "Resigning, leaving or missing a round scores 0.",
        dropping,
        "A tie goes to the most first places, then the most seconds, and so on; "
        "then to the better place in the latest round that differs. Otherwise it is shared.",
    ]


def _dropped(places: Sequence[int | None]) -> int | None:
    if len(places) < _FEWEST_ROUNDS_TO_DROP:
        return None
    return min(range(len(places)), key=lambda index: points_for(places[index]))


def _points(places: Sequence[int | None]) -> int:
    dropped = _dropped(places)
    return sum(points_for(place) for index, place in enumerate(places) if index != dropped)


def _merit(places: Sequence[int | None]) -> tuple[float, ...]:
    """Lower is better."""
    comparable = [place or math.inf for place in places]
    return -_points(places), *sorted(comparable), *reversed(comparable)

"""The search for a table that gets careless players stuck as often as its weekday should.

Few deals are as hard as a Sunday. So the search keeps one order of lifting, which keeps every
candidate clearable, and changes which of its pairs share a face for as long as that helps.
"""

from collections.abc import Sequence
from itertools import islice

from mahjong_engine.solitaire.careless import careless_games
from mahjong_engine.solitaire.dealing import dealt_in_fours
from mahjong_engine.solitaire.layout import Layout, Pair
from mahjong_engine.solitaire.position import Position
from mahjong_engine.solitaire.removal_orders import lifting_order
from mahjong_engine.solitaire.seeded_random import SeededRandom
from mahjong_engine.solitaire.weekdays import WeekdayTarget

_GAMES_TO_ACCEPT = 480
_GAMES_TO_LEAD = 40
_BATCH = 8
_FRESH_DEALS = 10
_CHANGES = 120
_LUCK = 40
"""Over the root of a sample's size, this is about the standard error of its rate, in points."""


def tuned_table(shape: Layout, weekday: WeekdayTarget, chance: SeededRandom) -> Position | None:
    """A table that suits the weekday, or `None` if a short search finds none."""
    leader = None
    for attempt in range(_FRESH_DEALS + _CHANGES):
        if leader is None or attempt < _FRESH_DEALS:
            pairs = chance.shuffled(lifting_order(shape, shape.full, chance) or [])
        else:
            pairs = _with_two_exchanged(leader.pairs, chance)
        rival = _CandidateDeal(shape, pairs, weekday, chance)
        if len(rival.table.open_pairs()) < weekday.opening_pairs:
            continue
        if rival.stays_within(leader.miss if leader else 100, _GAMES_TO_LEAD):
            leader = rival
        if leader and leader.stays_within(weekday.leeway, _GAMES_TO_ACCEPT):
            return leader.table
    return None


class _CandidateDeal:
    def __init__(
        self, shape: Layout, pairs: Sequence[Pair], weekday: WeekdayTarget, chance: SeededRandom
    ) -> None:
        fours = len(shape.places) * weekday.fours_percent // 400
        self.pairs = pairs
        self.table = dealt_in_fours(shape, pairs, fours, chance)
        self._target = weekday.stuck_percent
        self._results = careless_games(self.table, chance)
        self._games = self._stuck = 0

    @property
    def miss(self) -> float:
        """How many points its stuck rate so far is from the weekday's."""
        return abs(100 * self._stuck / self._games - self._target)

    def stays_within(self, points: float, games: int) -> bool:
        """Plays on until it has had that many games, or has strayed by more than luck explains."""
        while self._games < games:
            if self._games and self.miss > points + _LUCK / self._games**0.5:
                return False
            self._stuck += sum(islice(self._results, _BATCH))
            self._games += _BATCH
        return self.miss <= points


def _with_two_exchanged(pairs: Sequence[Pair], chance: SeededRandom) -> list[Pair]:
    pairs = list(pairs)
    one, other = chance.below(len(pairs)), chance.below(len(pairs))
    pairs[one], pairs[other] = pairs[other], pairs[one]
    return pairs

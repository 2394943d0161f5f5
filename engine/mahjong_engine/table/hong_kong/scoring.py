"""From patterns to a total, and from the total to payments."""

from collections.abc import Sequence

from mahjong_engine.game import Seat
from mahjong_engine.table.distance import is_complete
from mahjong_engine.table.groups import Group, Reading, readings
from mahjong_engine.table.hong_kong.patterns import is_thirteen_orphans, patterns
from mahjong_engine.table.ruleset import HandScore, HeldTiles, ScoreLine, WinningTile

VALUES = (1, 2, 4, 8, 16, 24, 32, 48, 64, 96, 128, 192, 256, 384)
"""Of 0 to 13 faan."""


def worth(holding: HeldTiles, finish: WinningTile) -> HandScore | None:
    ways: list[Reading]
    if is_complete(holding.hand):
        ways = [holding.melds + reading for reading in readings(holding.hand)]
    elif is_thirteen_orphans(holding.hand):
        ways = [(Group("loose", holding.hand),)]
    else:
        return None
    scored = (HandScore(groups, tuple(patterns(holding, finish, groups))) for groups in ways)
    best = max(scored, key=lambda each: each.total)
    minimum, cap = int(holding.options["minimum_faan"]), int(holding.options["cap"])
    if best.total < minimum:
        return None
    if minimum and holding.options["automatic_faan"]:
        best = HandScore(best.groups, (*best.lines, ScoreLine("Automatic faan", minimum)))
    if best.total > cap:
        best = HandScore(
            best.groups, (*best.lines, ScoreLine(f"Over the cap of {cap}", cap - best.total))
        )
    return best


def debts(faan: int, losers: Sequence[Seat], discarder: Seat | None) -> dict[Seat, int]:
    if discarder is None:
        return dict.fromkeys(losers, VALUES[faan])
    return {discarder: 2 * VALUES[faan]}


def explain_debts(faan: int, is_self_drawn: bool) -> tuple[str, ...]:
    value = VALUES[faan]
    conversion = f"{faan} faan is worth {value} point{'s' if value > 1 else ''}."
    if is_self_drawn:
        return conversion, f"On a self-draw all three pay that: {3 * value:,} in all."
    return conversion, f"The discarder alone pays, and pays double: {2 * value}."

"""The rules in brief, for a page in the game."""

from mahjong_engine.table.hong_kong.scoring import VALUES
from mahjong_engine.table.ruleset import ReferenceSection

REFERENCE = (
    ReferenceSection(
        "The hand",
        (
            "Hold 13 tiles. Win with four sets and a pair that reach the table's minimum faan.",
            "A set is a chow (a run of three in one suit), a pung (three alike) or a kong (four).",
            "Flowers and seasons are laid out and replaced. Seven pairs is not a win.",
        ),
    ),
    ReferenceSection(
        "Claims",
        (
            "A win beats a kong, a kong a pung, and a pung a chow. Only the next seat may chow.",
            "A kong draws a replacement. A tile added to a pung can be robbed for a win.",
        ),
    ),
    ReferenceSection(
        "Faan",
        (
            "1: self-draw, concealed hand, last tile, robbing a kong, a kong's replacement.",
            "1: no flowers or seasons, your own flower, your own season. 2: all four of either.",
            "1: each pung of dragons, your seat wind or the round wind.",
            "1: All Chows with a suit pair (2 at some tables), only terminals and honours.",
            "3: Mixed One Suit, All Pungs, Small Four Winds. 5: Small Three Dragons.",
            "7: Pure One Suit. 8: Great Three Dragons, four concealed pungs.",
            "10: All Honours, All Terminals, Nine Gates.",
            "13: Thirteen Orphans, Great Four Winds, Four Kongs.",
            "13: a win on the dealer's opening hand or first discard.",
        ),
    ),
    ReferenceSection(
        "Maw Long",
        (
            "Each kong adds 1 faan, and Great Three Dragons scores the cap.",
            "A hand that reaches the minimum is then given the minimum again: the automatic faan.",
        ),
    ),
    ReferenceSection(
        "Payment",
        (
            f"0 to 13 faan are worth {', '.join(map(str, VALUES))}.",
            "On a self-draw everyone pays that. On a discard, the discarder alone pays double.",
            "The dealer stays after winning, or a drawn hand.",
        ),
    ),
)

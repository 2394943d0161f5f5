"""The rules in brief, for a page in the game."""

from mahjong_engine.table.hong_kong.scoring import VALUES
from mahjong_engine.table.ruleset import CLAIM_EXAMPLES, Example, ReferenceSection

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
            "1: All Chows with a suit pair. A host may make it 2, or allow a pair of honours.",
            "1: only terminals and honours.",
        ),
    ),
    ReferenceSection(
        "More faan",
        (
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

EXAMPLES = {
    "The hand": (
        Example.of("A chow, a pung, a kong and a pair", "345m 777p 2222s 11z"),
        Example.of("A winning hand: four sets and a pair", "123m 567p 789s 777z 55s"),
        Example.of("The flowers and the seasons", "1234f 5678f"),
    ),
    "Claims": CLAIM_EXAMPLES,
    "Faan": (
        Example.of("All Chows", "123m 456m 345p 678s 99p"),
        Example.of("A pung of each dragon", "555z 666z 777z"),
    ),
    "More faan": (
        Example.of("Mixed One Suit", "123p 456p 888p 333z 66z"),
        Example.of("All Pungs", "222m 555p 777s 444z 99m"),
        Example.of("Thirteen Orphans", "19m 19p 19s 1234z 5677z"),
    ),
    "Maw Long": (Example.of("Great Three Dragons", "555z 666z 777z 234s 88m"),),
}

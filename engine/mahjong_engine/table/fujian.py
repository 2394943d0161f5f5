"""Fujian mahjong: sixteen tiles, wild Golds, and everyone pays."""

from collections.abc import Iterator, Sequence

from mahjong_engine.game import Seat
from mahjong_engine.table.distance import is_complete
from mahjong_engine.table.groups import Group, Reading, readings
from mahjong_engine.table.options import FIRST_DEALER, LENGTH
from mahjong_engine.table.ruleset import (
    CLAIM_EXAMPLES,
    Example,
    HandScore,
    HeldTiles,
    ReferenceSection,
    RuleSet,
    ScoreLine,
    Threat,
    WinningTile,
)
from mahjong_engine.tiles import FULL_SET, SUITED, Tile

_BONUS_FACES = frozenset(["1z", "2z", "3z", "4z", "7z"])
_ALL_ONE_SUIT = 60
_BIG_COUNT = 8
"""About twice what a seat usually shows."""
_ONE_SUIT_BY_MELDS = (0, 0, 0, 0.15, 0.4, 0.7)
"""The likelihood that a seat whose melds are all of one suit holds nothing else."""


def _has_three_golds(hand: Sequence[Tile], gold: Tile | None) -> bool:
    return hand.count(gold) == 3


def _worth(holding: HeldTiles, finish: WinningTile) -> HandScore | None:
    hand, gold = holding.hand, holding.gold
    three_golds, complete = _has_three_golds(hand, gold), is_complete(hand, gold)
    if not three_golds and not complete:
        return None
    kongs = [meld.is_concealed for meld in holding.melds if meld.kind == "kong"]
    lines = [
        ScoreLine("Win", 1),
        ScoreLine("Bonus tiles", len(holding.bonus)),
        ScoreLine("Golds", hand.count(gold)),
        ScoreLine("Concealed kongs", 2 * kongs.count(True)),
        ScoreLine("Exposed kongs", kongs.count(False)),
    ]
    if three_golds or finish.is_self_drawn:
        label = "Doubled for Three Golds" if three_golds else "Doubled for a self-draw"
        lines.append(ScoreLine(label, sum(line.value for line in lines)))
    if three_golds:
        lines.append(ScoreLine("Three Golds", 20))
    groups = _with_golden_pair(hand, gold)
    if groups:
        lines.append(ScoreLine("Golden Pair", 30))
    else:
        groups = next(readings(hand, gold)) if complete else (Group("loose", hand),)
    tiles = [*hand, *(meld.tiles[0] for meld in holding.melds)]
    if complete and len({tile[1] for tile in tiles if tile != gold}) == 1:
        lines.append(ScoreLine("All One Suit", _ALL_ONE_SUIT))
    return HandScore(holding.melds + groups, tuple(line for line in lines if line.value))


def _with_golden_pair(hand: Sequence[Tile], gold: Tile | None) -> Reading | None:
    golds = tuple(tile for tile in hand if tile == gold)
    if len(golds) != 2:
        return None
    sets = next(readings([tile for tile in hand if tile != gold]), None)
    return None if sets is None else (*sets, Group("pair", golds))


def _debts(total: int, losers: Sequence[Seat], discarder: Seat | None) -> dict[Seat, int]:
    return dict.fromkeys(losers, total)


def _explain_debts(total: int, is_self_drawn: bool) -> tuple[str, ...]:
    who = "All three pay" if is_self_drawn else "Whoever discarded, all three pay"
    return (f"{who} {total} each: {3 * total} in all.",)


def _threats(shown: HeldTiles) -> Iterator[Threat]:
    suits = [meld.tiles[0][1] for meld in shown.melds if meld.tiles]
    count = 1 + len(shown.bonus) + sum(meld.kind == "kong" for meld in shown.melds)
    if count >= _BIG_COUNT:
        yield Threat(count, 1)
    if len(set(suits)) == 1 and (likelihood := _ONE_SUIT_BY_MELDS[len(suits)]):
        faces = frozenset(face for face in SUITED if face[1] in suits)
        yield Threat(_ALL_ONE_SUIT + count, likelihood, faces)


_REFERENCE = (
    ReferenceSection(
        "The hand",
        (
            "Hold 16 tiles. Win with five sets and a pair.",
            "A set is a chow (a run of three in one suit), a pung (three alike) or a kong (four).",
            "Winds and red dragons are bonus tiles: they are laid out and replaced.",
        ),
    ),
    ReferenceSection(
        "Golds",
        (
            "The flipped tile's three other copies are wild in chows, pungs and the pair.",
            "A Gold cannot be discarded, or used in a claimed meld or a kong.",
            "Holding all three wins at once.",
        ),
    ),
    ReferenceSection(
        "Claims",
        (
            "If you can claim a discard, the table waits for you. If not, it passes for you.",
            "A win beats a kong, a kong a pung, and a pung a chow. Only the next seat may chow.",
            "A kong draws a replacement, and cannot be robbed.",
        ),
    ),
    ReferenceSection(
        "Scoring",
        (
            "1 for the win, and 1 for each bonus tile, Gold and exposed kong; 2 a concealed kong.",
            "That is doubled for a self-draw or Three Golds.",
            "Then add: Three Golds 20, Golden Pair 30, All One Suit 60.",
            "All three losers pay the total. The dealer stays after winning, or a drawn hand.",
        ),
    ),
)

_EXAMPLES = {
    "The hand": (
        Example.of("A chow, a pung, a kong and a pair", "345m 777p 2222s 99m"),
        Example.of("A winning hand: five sets and a pair", "123m 789m 567p 222s 678s 44p"),
        Example.of("The bonus tiles", "1234z 7z"),
    ),
    "Golds": (
        Example.of("A Gold in a chow, in a pung and in the pair", "3m9s5m 77p9s 2p9s", gold="9s"),
        Example.of("Three Golds", "999s", gold="9s"),
    ),
    "Claims": CLAIM_EXAMPLES,
    "Scoring": (
        Example.of("Golden Pair", "123m 789m 567p 222s 345s 99s", gold="9s"),
        Example.of("All One Suit", "123p 234p 555p 678p 789p 11p"),
    ),
}

RULES = RuleSet(
    name="fujian",
    title="Fujian Mahjong",
    tiles=tuple(tile for tile in FULL_SET if tile in SUITED or tile in _BONUS_FACES),
    bonus_faces=_BONUS_FACES,
    sets=5,
    unit="points",
    options=(LENGTH, FIRST_DEALER),
    reference=_REFERENCE,
    examples=_EXAMPLES,
    worth=_worth,
    debts=_debts,
    explain_debts=_explain_debts,
    threats=_threats,
    irregular_waits=lambda hand, gold: [gold] if gold and hand.count(gold) == 2 else [],
    has_gold=True,
    wins_at_once=_has_three_golds,
)

"""The tiles, options and presets of a Hong Kong table."""

from mahjong_engine.table.hong_kong.aims import aims
from mahjong_engine.table.hong_kong.patterns import ORPHANS
from mahjong_engine.table.hong_kong.reference import EXAMPLES, REFERENCE
from mahjong_engine.table.hong_kong.scoring import debts, explain_debts, worth
from mahjong_engine.table.hong_kong.threats import threats
from mahjong_engine.table.options import (
    LENGTH,
    ON_OR_OFF,
    TURN_TIMER,
    Choice,
    Option,
    Options,
    Preset,
    numbers,
)
from mahjong_engine.table.ruleset import RuleSet
from mahjong_engine.tiles import FLOWERS, FULL_SET, SEASONS

_FACES = (Choice("american", "American"), Choice("traditional", "Traditional"))
_HOUSE_RULES = (
    Option("minimum_faan", "Minimum faan", numbers(0, 1, 2, 3), 1),
    Option("automatic_faan", "Automatic faan", ON_OR_OFF, True),
    Option("all_chows", "Faan for All Chows", numbers(1, 2), 1),
    Option("cap", "Faan cap", numbers(8, 10, 13), 10),
    Option("house_extras", "Kong and dragon extras", ON_OR_OFF, True),
    Option("faces", "Faces", _FACES, "american"),
)
_HONOUR_PAIR = Option("honour_pair", "All Chows with honour pair", ON_OR_OFF, False)
_MAW_LONG = {option.key: option.default for option in _HOUSE_RULES}
_CLASSIC: Options = {
    **_MAW_LONG,
    "minimum_faan": 3,
    "automatic_faan": False,
    "house_extras": False,
    "faces": "traditional",
}

RULES = RuleSet(
    name="hong-kong",
    title="Hong Kong Mahjong",
    tiles=FULL_SET + FLOWERS + SEASONS,
    bonus_faces=frozenset(FLOWERS + SEASONS),
    sets=4,
    unit="faan",
    options=(LENGTH, *_HOUSE_RULES, _HONOUR_PAIR, TURN_TIMER),
    later_options=(_HONOUR_PAIR,),
    presets=(Preset("maw-long", "Maw Long", _MAW_LONG), Preset("classic", "Classic", _CLASSIC)),
    reference=REFERENCE,
    examples=EXAMPLES,
    preset_notes={
        "maw-long": "House rules: 1 faan wins, kongs score, American tiles.",
        "classic": "3 faan to win, no extras, traditional tiles.",
    },
    worth=worth,
    debts=debts,
    explain_debts=explain_debts,
    irregular_waits=lambda hand, gold: ORPHANS if ORPHANS.issuperset(hand) else (),
    kongs_can_be_robbed=True,
    open_ms=1200,
    aims=aims,
    threats=threats,
)

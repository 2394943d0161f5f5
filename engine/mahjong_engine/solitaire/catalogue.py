"""Every layout that comes with the game, and its numbered deals."""

import random
import re

from mahjong_engine.game import Setup
from mahjong_engine.solitaire.classics import CLASSICS, TURTLE
from mahjong_engine.solitaire.dealing import deal_layout
from mahjong_engine.solitaire.layout import Layout
from mahjong_engine.solitaire.shapes import SHAPES

LAYOUTS = CLASSICS + SHAPES

_MAX_SEED_LENGTH = 100
_NAME_AND_NUMBER = re.compile(r"([^0-9]+)([0-9]+)")


def _squeezed(text: str) -> str:
    return "".join(filter(str.isalnum, text.casefold()))


_BY_NAME = {_squeezed(layout.name): layout for layout in LAYOUTS}


def layout_named(name: str) -> Layout | None:
    """By its name or its slug, in any case."""
    return _BY_NAME.get(_squeezed(name))


def seed_for(layout: Layout, number: int) -> str:
    """
    >>> seed_for(TURTLE, 48213)
    'turtle 48213'
    """
    return f"{layout.slug} {number}"


def numbered_deal(seed: str) -> tuple[Layout, int] | None:
    """The layout and the number that a seed names, if it does."""
    parts = _NAME_AND_NUMBER.fullmatch(_squeezed(seed)) if len(seed) <= _MAX_SEED_LENGTH else None
    if parts and (layout := layout_named(parts[1])):
        return layout, int(parts[2])
    return None


def any_number() -> int:
    return random.randrange(1, 100_000)


def typed_deal(text: str, chosen: Layout) -> tuple[Layout, int] | None:
    """A number is a deal of the chosen layout. A deal that is pasted in names its own.

    >>> typed_deal(" #7", TURTLE) == (TURTLE, 7), typed_deal("cat 12", TURTLE)[0].name
    (True, 'Cat')
    """
    own = re.fullmatch(rf"(?:{re.escape(chosen.name)})?[ #]*([0-9]{{1,18}})", text.strip())
    return (chosen, int(own[1])) if own else numbered_deal(text)


def deal_seed(seed: str) -> Setup:
    """The numbered deal that the seed names, or else a Turtle."""
    layout, number = numbered_deal(seed) or (TURTLE, seed)
    return deal_layout(layout, str(number))

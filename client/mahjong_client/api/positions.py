"""How a deal, and moves made on it, are named in a request."""

from collections.abc import Sequence
from typing import TypeAlias

from mahjong_protocol.practice import Deal
from mahjong_protocol.runs import Run
from mahjong_protocol.solitaire import SolitaireDeal

Dealt: TypeAlias = Run | Deal | SolitaireDeal


def position_of(dealt: Dealt, moves: Sequence[str]) -> dict[str, object]:
    position: dict[str, object] = {"game": dealt.game, "moves": list(moves)}
    if isinstance(dealt, Run):
        return position | {"run_id": dealt.id}
    return position | ({"seed": dealt.seed} if isinstance(dealt, Deal) else {"deal": dealt.deal})

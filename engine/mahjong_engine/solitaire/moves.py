"""How moves are spelled."""

import re
from collections.abc import Iterable

from mahjong_engine.errors import MalformedMove
from mahjong_engine.solitaire.faces import GROUP_OF
from mahjong_engine.solitaire.layout import MAX_TILES, Pair
from mahjong_engine.tiles import Tile

UNDO = "undo"
HINT = "hint"

_NUMBER = "(?:0|[1-9][0-9]{0,3})"
_FACE = "|".join(GROUP_OF)
_MOVE = re.compile(
    f"take {_NUMBER} {_NUMBER}|{UNDO}|{HINT}|rewind {_NUMBER}"
    f"|shuffle(?: (?:{_FACE})){{1,{MAX_TILES}}}"
)


def take_text(first: int, second: int) -> str:
    return f"take {first} {second}"


def rewind_text(steps: int) -> str:
    return f"rewind {steps}"


def shuffle_text(faces: Iterable[Tile]) -> str:
    """From the new face of each occupied place, in the order of the places."""
    return " ".join(["shuffle", *faces])


def parse_move(move: str) -> tuple[str, list[str]]:
    """The verb and the words after it. Raises `MalformedMove`."""
    if not _MOVE.fullmatch(move):
        raise MalformedMove(
            "A move is “take A B”, “undo”, “hint”, “rewind N”, or “shuffle” and the new faces."
        )
    verb, *words = move.split(" ")
    return verb, words


def pair_taken_by(move: str) -> Pair | None:
    """
    >>> pair_taken_by("take 3 17"), pair_taken_by("undo")
    ((3, 17), None)
    """
    verb, words = parse_move(move)
    return (int(words[0]), int(words[1])) if verb == "take" else None

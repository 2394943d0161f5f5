"""What a server publishes in advance, to prove later that it did not change a day's deal."""

import json
from typing import Any

from mahjong_engine.game import Setup, SoloGame
from mahjong_engine.tiles import commitment_to


def commitment_for(game: SoloGame[Any], seed: str, setup: Setup) -> str:
    text = seed
    if game.is_dealt_by_search:
        text += "\n" + json.dumps(setup, sort_keys=True, separators=(",", ":"))
    return commitment_to(text)

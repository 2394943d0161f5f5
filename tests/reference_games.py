"""Games of Mahjong Match played by a separate implementation of the rules."""

import json
from pathlib import Path

_LINES = (Path(__file__).parent / "data" / "match-games.jsonl").read_text("utf-8").splitlines()
REFERENCE_GAMES = {game["seed"]: game for game in map(json.loads, _LINES)}

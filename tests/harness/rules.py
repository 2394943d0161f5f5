"""Releasing new rules to the servers and clients in this process."""

import os
from pathlib import Path

from mahjong_engine.match.game import Match
from tests.engine.match_boards import Pocket


class SmallMatch(Match):
    """A second version of Match, with another size, deck and goal."""

    rules_version = 2
    format = Pocket.format


def release(monkeypatch, registry, game):
    # Worker processes must be able to import it.
    monkeypatch.setenv("PYTHONPATH", str(Path(__file__).parents[2]), prepend=os.pathsep)
    monkeypatch.setitem(registry, game.name, game)
    monkeypatch.setitem(registry.versions, (game.name, game.rules_version), game)

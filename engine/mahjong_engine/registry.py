"""Every game, by name and rules version. A new game, variant or version adds an entry here.

A released version stays listed for good, since stored runs replay under it.
"""

from typing import Any

from mahjong_engine.game import Game, RaceGame, SoloGame
from mahjong_engine.match.game import Match
from mahjong_engine.match.sprint import Sprint
from mahjong_engine.solitaire.game import Solitaire
from mahjong_engine.table import TABLE_GAMES as TABLE_GAMES
from mahjong_engine.versions import GameRegistry

RACE_GAMES = GameRegistry[RaceGame[Any]](Match(), Sprint())
SOLO_GAMES = GameRegistry[SoloGame[Any]](*RACE_GAMES.versions.values(), Solitaire())
GAMES = GameRegistry[Game[Any]](*SOLO_GAMES.versions.values(), *TABLE_GAMES.versions.values())

RECORD_GAMES = tuple(name for name, game in RACE_GAMES.items() if game.keeps_records)
MAIN_GAME = Match.name


def solo_rules(name: str, rules_version: int) -> SoloGame[Any] | None:
    """The rules that a stored run was played under, if this release knows them."""
    return SOLO_GAMES.find(name, rules_version)

"""Every game by name. Adding a game adds a line here."""

from collections.abc import Mapping
from typing import Any

from mahjong_engine.game import Game, RaceGame, SoloGame
from mahjong_engine.match.game import Match
from mahjong_engine.solitaire.game import Solitaire
from mahjong_engine.table import TABLE_GAMES as TABLE_GAMES

RACE_GAMES: Mapping[str, RaceGame[Any]] = {Match.name: Match()}
SOLO_GAMES: Mapping[str, SoloGame[Any]] = {**RACE_GAMES, Solitaire.name: Solitaire()}
GAMES: Mapping[str, Game[Any]] = {**SOLO_GAMES, **TABLE_GAMES}

MAIN_GAME = Match.name


def solo_rules(name: str, rules_version: int) -> SoloGame[Any] | None:
    """The rules that a stored run was played under, if this release knows them."""
    game = SOLO_GAMES.get(name)
    return game if game and game.rules_version == rules_version else None

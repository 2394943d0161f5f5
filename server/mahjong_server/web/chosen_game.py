"""Which game a page is about. An address that names none is about the main one."""

from typing import Annotated, Any

from fastapi import Depends

from mahjong_engine.game import SoloGame
from mahjong_engine.registry import GAMES, MAIN_GAME, RACE_GAMES, RECORD_GAMES, SOLO_GAMES
from mahjong_protocol.problems import Code
from mahjong_server.infra.problems import Problem
from mahjong_server.play.games import record_game, solo_game
from mahjong_server.web.assets import has_asset


def is_played_here(name: str) -> bool:
    """Whether the browser can play this game, as well as show it."""
    game = SOLO_GAMES.get(name)
    return game is not None and has_asset(f"boards/{game.board_spec['kind']}/play.js")


async def _solo(game: str = MAIN_GAME) -> SoloGame[Any]:
    return solo_game(game)


async def _name(game: str = MAIN_GAME) -> str:
    if game not in GAMES:
        raise Problem(Code.NO_SUCH_GAME, f"The games here are: {', '.join(GAMES)}.")
    return game


async def _raced(game: str = MAIN_GAME) -> str:
    if game not in RACE_GAMES:
        raise Problem(Code.NO_SUCH_GAME, f"The games raced here are: {', '.join(RACE_GAMES)}.")
    return game


async def _keeping_records(game: str = RECORD_GAMES[0]) -> str:
    return record_game(game).name


RecordGame = Annotated[str, Depends(_keeping_records)]
RaceGameName = Annotated[str, Depends(_raced)]
Solo = Annotated[SoloGame[Any], Depends(_solo)]
GameName = Annotated[str, Depends(_name)]

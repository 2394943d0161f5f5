"""Which game a page is about. An address that names none is about the main one."""

from typing import Annotated, Any

from fastapi import Depends

from mahjong_engine.game import SoloGame
from mahjong_engine.registry import MAIN_GAME
from mahjong_server.games import solo_game


async def _solo(game: str = MAIN_GAME) -> SoloGame[Any]:
    return solo_game(game)


Solo = Annotated[SoloGame[Any], Depends(_solo)]

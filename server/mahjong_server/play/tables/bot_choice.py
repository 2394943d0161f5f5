"""What the bots' worker runs. It imports only the engine, so that the worker starts quickly."""

from mahjong_engine.game import Level
from mahjong_engine.table import TABLE_GAMES, TableView, choose
from mahjong_engine.table.advice import Advice, advise


def choose_bot_move(view: TableView, rules_version: int, level: Level, seed: str) -> str:
    return choose(TABLE_GAMES.require(view["game"], rules_version), view, level, seed)


def advise_learner(view: TableView, rules_version: int) -> Advice | None:
    return advise(TABLE_GAMES.require(view["game"], rules_version), view)

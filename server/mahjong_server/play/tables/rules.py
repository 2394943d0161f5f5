"""Finding a rule set by the name in an address."""

from mahjong_engine.registry import TABLE_GAMES
from mahjong_engine.table import TableGame
from mahjong_protocol.problems import Code
from mahjong_protocol.table_rules import TableRules, rules_of
from mahjong_server.infra.problems import Problem


def table_game(name: str) -> TableGame:
    if name not in TABLE_GAMES:
        raise Problem(Code.NO_SUCH_GAME, f"The tables here play: {', '.join(TABLE_GAMES)}.")
    return TABLE_GAMES[name]


def table_rules(name: str) -> TableRules:
    return rules_of(table_game(name))

"""Hong Kong mahjong, with the Maw Long house rules as the default."""

from mahjong_engine.table.hong_kong.rules import RULES

__all__ = ["RULES"]

"""Mahjong Match, rules version 1."""

from mahjong_engine.match.state import MatchState

__all__ = ["MatchState"]

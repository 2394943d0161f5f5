"""Solitaire runs for the site to show."""

from mahjong_engine.registry import SOLO_GAMES

SOLITAIRE = SOLO_GAMES["solitaire"]


def daily_table(player):
    return player.post("/runs", game="solitaire", mode="daily").raise_for_status().json()


def clearing_moves(run):
    return list(SOLITAIRE.demo_moves(SOLITAIRE.start(run["deal"])))


def clear_daily(player, clock, ms, hints=0):
    run = daily_table(player)
    return run, player.play(run, clock, ms, ["hint"] * hints + clearing_moves(run))

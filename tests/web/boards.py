"""Reading what the browser has drawn."""

from mahjong_engine.match import MatchState

READ_BOARD = """board => [...board.querySelectorAll("[role=row]")].reverse()
    .flatMap(row => [...row.children])
    .map(cell => cell.querySelector(".tile").dataset.tile ?? null)"""


def after(run, moves):
    state = MatchState.from_deck(run["deal"]["deck"])
    for move in moves:
        state = state.play(move)
    return state


def drawn(holder):
    return tuple(holder.locator(".match-board").evaluate(READ_BOARD))

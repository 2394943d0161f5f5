"""A bot against three baseline bots, with every tile and payment checked along the way.

The baseline takes every legal win, claims whenever that shortens its distance from a win, and
discards at random among the tiles that keep that distance.
"""

import argparse
import statistics
import time
from collections import Counter
from dataclasses import dataclass, field
from math import sqrt
from random import Random

from mahjong_engine.game import Level
from mahjong_engine.table import BOT_LEVELS, TABLE_GAMES, TableGame, TableState, TableView, choose
from mahjong_engine.table.distance import distance
from mahjong_engine.table.groups import without
from mahjong_engine.table.moves import PASS, WIN, claimed_meld
from mahjong_engine.table.options import Options

MOVE_LIMIT = 1_000
TARGET_SHARE = 0.35
TARGET_P99_MS = 20


@dataclass
class Tally:
    won: int = 0
    lost: int = 0
    drawn: int = 0
    moves: int = 0
    points: int = 0
    decisions_ms: list[float] = field(default_factory=list)


def baseline(view: TableView, chance: Random) -> str:
    hand, moves, gold = view["you"]["hand"], view["you"]["moves"], view["gold"]
    sets = len(hand) // 3
    if WIN in moves:
        return WIN
    if view["offer"] is None:
        tiles = [tile for tile in hand if tile != gold]
        after = {tile: distance(without(hand, [tile]), sets, gold) for tile in set(tiles)}
        least = min(after.values())
        return f"discard {chance.choice([tile for tile in tiles if after[tile] == least])}"
    offer = view["offer"]["tile"]
    for move in without(moves, [PASS]):
        rest = without([*hand, offer], claimed_meld(move, offer).tiles)
        if max(1, distance(rest, sets - 1, gold)) < distance(hand, sets, gold):
            return move
    return PASS


def tiles_in(state: TableState) -> Counter[str]:
    """Every tile, wherever it lies."""
    tiles = [*state.wall, *([state.gold] if state.gold else [])]
    for player in state.players:
        tiles += player.hand + player.bonus + player.discards
        for meld in player.melds:
            tiles += meld.tiles
    return Counter(tiles)


def play_hand(game: TableGame, options: Options, level: Level, number: int, tally: Tally) -> None:
    seed, ours = f"{game.name}-{number}", number % 4
    chance, whole_set = Random(seed), Counter(game.rules.tiles)
    state = game.start(game.first_setup(seed, options))
    for _ in range(MOVE_LIMIT):
        assert tiles_in(state).items() == whole_set.items(), f"{seed} has lost or gained a tile."
        if state.is_over:
            break
        tally.moves += 1
        if due := game.server_move(state):
            state = game.play(state, None, due.move)
            continue
        seat = min(game.to_act(state))
        view = game.view(state, seat)
        if seat == ours:
            started = time.process_time()
            move = choose(game, view, level, seed)
            if len(view["you"]["moves"]) > 1:  # A forced pass would flatter the percentile.
                tally.decisions_ms.append(1000 * (time.process_time() - started))
        else:
            move = baseline(view, chance)
        state = game.play(state, seat, move)
    assert state.is_over, f"{seed} did not end."
    assert sum(state.payments) == 0, f"The payments of {seed} do not cancel."
    tally.points += state.payments[ours]
    if state.win is None:
        tally.drawn += 1
    elif state.win.winner == ours:
        tally.won += 1
    else:
        tally.lost += 1


def report(title: str, tally: Tally) -> bool:
    """Prints the figures, and returns whether they meet the targets."""
    decided, times = tally.won + tally.lost, tally.decisions_ms
    hands, share = decided + tally.drawn, tally.won / max(1, decided)
    margin = 1.96 * sqrt(share * (1 - share) / max(1, decided))
    p99 = statistics.quantiles(times, n=100)[-1]
    print(f"{title}: {hands:,} hands, {tally.moves:,} moves, {tally.drawn:,} drawn")
    print(f"  took {tally.won:,} of the {decided:,} won: {share:.1%} ± {margin:.1%}")
    print(f"  {tally.points / hands:+.2f} points a hand")
    print(f"  {len(times):,} decisions: median {statistics.median(times):.2f} ms of CPU,", end=" ")
    print(f"p99 {p99:.2f} ms, worst {max(times):.2f} ms")
    return share >= TARGET_SHARE and p99 < TARGET_P99_MS


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--game", choices=TABLE_GAMES, help="default: each in turn")
    parser.add_argument("--preset", help="such as classic; default: the default options")
    parser.add_argument("--level", choices=BOT_LEVELS, default="expert")
    parser.add_argument("--hands", type=int, default=2_000)
    parser.add_argument("--first", type=int, default=0, help="the number of the first seed")
    arguments = parser.parse_args()
    met = []
    for game in [TABLE_GAMES[arguments.game]] if arguments.game else TABLE_GAMES.values():
        presets = {preset.key: preset.values for preset in game.presets}
        if arguments.preset and arguments.preset not in presets:
            parser.error(f"{game.title} has no preset {arguments.preset!r}.")
        tally = Tally()
        for number in range(arguments.first, arguments.first + arguments.hands):
            play_hand(game, presets.get(arguments.preset, {}), arguments.level, number, tally)
        met.append(report(game.title, tally))
    if arguments.level == "expert" and not all(met):
        raise SystemExit(f"Missed a target: {TARGET_SHARE:.0%} of wins, p99 {TARGET_P99_MS} ms.")


if __name__ == "__main__":
    main()

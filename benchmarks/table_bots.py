"""What defence changes for an expert bot, with every tile and payment checked along the way.

Each deal is played by four experts that do not defend. It is then played again for each seat, with
that seat alone defending. A deal's figure is the mean of its four seats, so deals are independent,
and each error is a 95% interval of the paired difference.
"""

import argparse
import statistics
import time
from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial
from math import sqrt
from typing import NamedTuple

from mahjong_engine.game import Seat
from mahjong_engine.table import TABLE_GAMES, TableGame, TableState, choose
from mahjong_engine.table.options import Options
from mahjong_engine.table.ruleset import SEATS

MOVE_LIMIT = 1_000
TARGET_P99_MS = 20


class Endings(NamedTuple):
    """Of one deal."""

    undefended: TableState
    defended: dict[Seat, TableState]
    """For each seat whose defence changed a move."""


def tiles_in(state: TableState) -> Counter[str]:
    """Every tile, wherever it lies."""
    tiles = [*state.wall, *([state.gold] if state.gold else [])]
    for player in state.players:
        tiles += player.hand + player.bonus + player.discards
        for meld in player.melds:
            tiles += meld.tiles
    return Counter(tiles)


class Deal:
    def __init__(self, game: TableGame, seed: str, decisions_ms: list[float]) -> None:
        self._game, self._seed, self._decisions_ms = game, seed, decisions_ms
        self._whole_set = Counter(game.rules.tiles)

    def play(self, options: Options) -> Endings:
        """Bots keep no state, so a second playing starts where defence first changes a move."""
        forks: dict[Seat, TableState] = {}

        def note_forks(state: TableState, seat: Seat) -> str:
            move = self._move(state, seat, defender=None)
            if seat not in forks and not state.offer and move != self._move(state, seat, seat):
                forks[seat] = state
            return move

        start = self._game.start(self._game.first_setup(self._seed, options))
        undefended = self._play_out(start, note_forks)
        defended = {
            seat: self._play_out(state, partial(self._move, defender=seat))
            for seat, state in forks.items()
        }
        return Endings(undefended, defended)

    def _move(self, state: TableState, seat: Seat, defender: Seat | None) -> str:
        if len(moves := self._game.legal_moves(state, seat)) == 1:
            return moves[0]
        view, started = self._game.view(state, seat), time.process_time()
        move = choose(self._game, view, "expert", self._seed, may_defend=seat == defender)
        self._decisions_ms.append(1000 * (time.process_time() - started))
        return move

    def _play_out(self, state: TableState, pick: Callable[[TableState, Seat], str]) -> TableState:
        game, seed = self._game, self._seed
        for _ in range(MOVE_LIMIT):
            assert tiles_in(state).items() == self._whole_set.items(), f"{seed} miscounts a tile."
            if state.is_over:
                break
            if due := game.server_move(state):
                state = game.play(state, None, due.move)
            else:
                seat = min(game.to_act(state))
                state = game.play(state, seat, pick(state, seat))
        assert state.is_over, f"{seed} did not end."
        assert sum(state.payments) == 0, f"The payments of {seed} do not cancel."
        return state


MEASURES: dict[str, Callable[[TableState, Seat], int]] = {
    "points lost": lambda end, seat: max(0, -end.payments[seat]),
    "points won": lambda end, seat: max(0, end.payments[seat]),
    "net points": lambda end, seat: end.payments[seat],
}


def report(title: str, deals: Sequence[Endings]) -> None:
    changed = sum(len(deal.defended) for deal in deals) / (len(SEATS) * len(deals))
    print(f"{title}: {len(deals):,} hands. Defence changed a seat's play in {changed:.1%}.")
    print("  a seat, a hand   without     with   change")
    for name, measure in MEASURES.items():
        before = [statistics.fmean(measure(plain, s) for s in SEATS) for plain, _ in deals]
        after = [
            statistics.fmean(measure(defended.get(s, plain), s) for s in SEATS)
            for plain, defended in deals
        ]
        changes = [new - old for old, new in zip(before, after, strict=True)]
        error = 1.96 * statistics.stdev(changes) / sqrt(len(changes))
        without, defending, change = map(statistics.fmean, (before, after, changes))
        print(f"  {name:<15}{without:9.3f}{defending:9.3f}{change:+9.3f} ± {error:.3f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--game", choices=TABLE_GAMES, help="default: each in turn")
    parser.add_argument("--preset", help="such as classic; default: the default options")
    parser.add_argument("--hands", type=int, default=2_000)
    parser.add_argument("--first", type=int, default=0, help="the number of the first seed")
    arguments = parser.parse_args()
    if arguments.hands < 2:
        parser.error("An error cannot be worked out from fewer than 2 hands.")
    slowest = 0.0
    for game in [TABLE_GAMES[arguments.game]] if arguments.game else TABLE_GAMES.values():
        presets = {preset.key: preset.values for preset in game.presets}
        if arguments.preset and arguments.preset not in presets:
            parser.error(f"{game.title} has no preset {arguments.preset!r}.")
        options = presets.get(arguments.preset, {})
        times: list[float] = []
        numbers = range(arguments.first, arguments.first + arguments.hands)
        report(game.title, [Deal(game, f"{game.name}-{n}", times).play(options) for n in numbers])
        p99 = statistics.quantiles(times, n=100)[-1]
        print(
            f"  {len(times):,} decisions: median {statistics.median(times):.2f} ms of CPU,", end=" "
        )
        print(f"p99 {p99:.2f} ms, worst {max(times):.2f} ms", flush=True)
        slowest = max(slowest, p99)
    if slowest >= TARGET_P99_MS:
        raise SystemExit(f"Missed the target: a decision within {TARGET_P99_MS} ms at p99.")


if __name__ == "__main__":
    main()

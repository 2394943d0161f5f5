"""Moves per second of the server's own CPU, beside its peers under the same crowd."""

import argparse
import statistics
import tempfile
from collections import defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path

import uvloop

from benchmarks.chart import bar_chart
from benchmarks.load.bustle import Bustle
from benchmarks.load.pacing import MOVES_PER_SECOND, Figures, measure
from benchmarks.load.peers import PEERS, Peer, install_peers
from benchmarks.load.racers import Api, Racers
from benchmarks.load.ready_made import ReadyMade, ready_made, with_deals_to_make
from benchmarks.servers import our_server

OURS, BUSY = "Mahjong Race", "Mahjong Race, busy"


def ours(made: ReadyMade, players: int, seconds: int, is_busy: bool) -> Figures:
    with our_server(copy_of=made.file) as server:
        api, tokens = Api(server.url), iter(made.tokens)
        bustle = Bustle(api, tokens)
        arrive = Racers(api, tokens, made.games).arrive
        beside = bustle.doings() if is_busy else ()
        figures = uvloop.run(measure(server, arrive, players, seconds, beside))
    if is_busy:
        print(f"Beside them: {bustle.reads} boards read, {bustle.races} races begun", flush=True)
        assert bustle.races
    return figures


def theirs(peer: type[Peer], moves: Sequence[str], players: int, seconds: int) -> Figures:
    with peer.start() as server:
        return uvloop.run(measure(server, peer(server.url, moves).arrive, players, seconds))


def median_of(rounds: Sequence[Figures], field: str) -> float:
    return float(statistics.median(getattr(figures, field) or 0 for figures in rounds))


def report(taken: Mapping[str, Sequence[Figures]]) -> None:
    print(f"{'Medians':20}", *(f"{field:>21}" for field in Figures._fields))
    for name, rounds in taken.items():
        print(f"{name:20}", *(f"{median_of(rounds, field):21,.0f}" for field in Figures._fields))
    comparisons = [
        (OURS, peer.title, "moves_per_cpu_second") for peer in PEERS if peer.title in taken
    ]
    for first, second, field in [*comparisons, (BUSY, OURS, "result_p99_ms")]:
        pairs = zip(taken[first], taken[second], strict=True)
        ratios = [getattr(one, field) / getattr(other, field) for one, other in pairs]
        spread = f"{statistics.median(ratios):.2f} ({min(ratios):.2f} to {max(ratios):.2f})"
        print(f"{field}, {first} against {second}: {spread}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, default=2_000)
    parser.add_argument("--seconds", type=int, default=20)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--chart", type=Path, help="where to write the figures as SVG")
    parser.add_argument("--alone", action="store_true", help="leave the peers out")
    asked = parser.parse_args()
    players, seconds = asked.players, asked.seconds
    peers = () if asked.alone else PEERS
    if peers:
        install_peers()
    taken: defaultdict[str, list[Figures]] = defaultdict(list)
    with tempfile.TemporaryDirectory() as folder:
        accounts = 100 + players * (2 + seconds // 30)
        quiet = ready_made(Path(folder, "quiet.db"), accounts, is_stocked=True)
        busy = with_deals_to_make(quiet, Path(folder, "busy.db"))
        length = statistics.mean(map(len, quiet.games))
        print(f"{players:,} players × {MOVES_PER_SECOND} moves a second, {length:.0f} a run")
        for number in range(1, asked.rounds + 1):
            print(f"Round {number} of {asked.rounds}", flush=True)
            taken[OURS].append(ours(quiet, players, seconds, is_busy=False))
            for peer in peers:
                taken[peer.title].append(theirs(peer, quiet.games[0], players, seconds))
            taken[BUSY].append(ours(busy, players, seconds, is_busy=True))
    report(taken)
    if asked.chart:
        rates = {name: median_of(taken[name], "moves_per_cpu_second") for name in taken}
        del rates[BUSY]
        asked.chart.write_text(bar_chart("Moves per CPU-second", rates, OURS), encoding="utf-8")


if __name__ == "__main__":
    main()

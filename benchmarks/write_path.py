"""A crowd of players on each database: how long they wait, and what they cost beside the peers."""

import argparse
import asyncio
import statistics
from collections import defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path

import uvloop

from benchmarks.chart import bar_chart
from benchmarks.databases import NewDatabase, available_databases
from benchmarks.load.other_traffic import OtherTraffic
from benchmarks.load.pacing import MOVES_PER_SECOND, Figures, measure, p99_ms
from benchmarks.load.peers import PEERS, Peer, install_peers
from benchmarks.load.racers import Api, Racers
from benchmarks.load.ready_made import ReadyMade, ready_made

_SHOWN = [field for field in Figures._fields if field != "began_at"]


def ours(made: ReadyMade, new: NewDatabase, players: int, seconds: int, is_busy: bool) -> Figures:
    with made.served(new, has_deals_to_make=is_busy) as server:
        api, tokens = Api(server.url), iter(made.tokens)
        traffic, racers = OtherTraffic(api, tokens), Racers(api, tokens, made.games)
        beside = traffic.doings() if is_busy else ()
        figures = uvloop.run(measure(server, racers.arrive, players, seconds, beside))
        delays = asyncio.run(racers.stamp_delays(server.database_url, figures.began_at))
    if is_busy:
        print(f"Beside them: {traffic.reads} boards read, {traffic.races} races begun", flush=True)
        assert traffic.races
    return figures._replace(stamp_p99_ms=p99_ms(delays))


def theirs(peer: type[Peer], moves: Sequence[str], players: int, seconds: int) -> Figures:
    with peer.start() as server:
        return uvloop.run(measure(server, peer(server.url, moves).arrive, players, seconds))


def median_of(rounds: Sequence[Figures], field: str) -> float:
    return float(statistics.median(getattr(figures, field) or 0 for figures in rounds))


def report(taken: Mapping[str, Sequence[Figures]]) -> None:
    print(f"{'Medians':16}", *_SHOWN)
    for name, rounds in taken.items():
        print(f"{name:16}", *(f"{median_of(rounds, field):{len(field)},.0f}" for field in _SHOWN))


def compare(name: str, ours: Sequence[Figures], peer: str, theirs: Sequence[Figures]) -> None:
    pairs = zip(ours, theirs, strict=True)
    ratios = [one.moves_per_cpu_second / other.moves_per_cpu_second for one, other in pairs]
    spread = f"{statistics.median(ratios):.2f} ({min(ratios):.2f} to {max(ratios):.2f})"
    print(f"Moves per CPU-second on {name}, against {peer}: {spread}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, default=2_000, help="half as many play while busy")
    parser.add_argument("--seconds", type=int, default=60)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--chart", type=Path, help="where to write the figures as SVG")
    parser.add_argument("--peers", choices=["none", "boardgame.io", "all"], default="boardgame.io")
    asked = parser.parse_args()
    players, seconds, databases = asked.players, asked.seconds, available_databases()
    peers = [peer for peer in PEERS if asked.peers in ("all", peer.title)]
    if peers:
        install_peers()
    quiet: defaultdict[str, list[Figures]] = defaultdict(list)
    busy: defaultdict[str, list[Figures]] = defaultdict(list)
    with ready_made(100 + players * (3 + seconds // 30), is_stocked=True) as made:
        length = statistics.mean(map(len, made.games))
        print(f"Each player makes {MOVES_PER_SECOND} moves a second, and {length:.0f} a run")
        for number in range(1, asked.rounds + 1):
            print(f"Round {number} of {asked.rounds}", flush=True)
            for name, new in databases.items():
                busy[name].append(ours(made, new, players // 2, seconds, is_busy=True))
                quiet[name].append(ours(made, new, players, seconds, is_busy=False))
            for peer in peers:
                quiet[peer.title].append(theirs(peer, made.games[0], players, seconds))
    for title, taken in (f"{players // 2:,} players, busy", busy), (f"{players:,} players", quiet):
        print(title)
        report(taken)
    for name in databases:
        for peer in peers:
            compare(name, quiet[name], peer.title, quiet[peer.title])
    if asked.chart:
        rates = {name: median_of(quiet[name], "moves_per_cpu_second") for name in quiet}
        asked.chart.write_text(bar_chart("Moves per CPU-second", rates, databases), "utf-8")


if __name__ == "__main__":
    main()

"""Play games while breaking things, on both databases, and check that nothing was lost."""

import argparse
import sys

from benchmarks.faults.trial import run_trial

parser = argparse.ArgumentParser(prog="python -m benchmarks.faults", description=__doc__)
parser.add_argument("--games", type=int, default=1_000, help="for each database")
parser.add_argument("--faults", type=int, default=100, help="for each database")
parser.add_argument("--players", type=int, default=30)
parser.add_argument("--seed", type=int, default=0)
parser.add_argument("--database", choices=["sqlite", "postgres"], help="only this one")
arguments = parser.parse_args()

findings = []
for database in [arguments.database] if arguments.database else ["sqlite", "postgres"]:
    report = run_trial(
        database, arguments.games, arguments.faults, arguments.players, arguments.seed
    )
    print(f"{database}: {report.games} games, {report.moves} moves, {report.faults.total()} faults")
    print(f"  races: {report.races}, of which {report.interrupted_races} were interrupted")
    print(f"  moves at tables: {report.table_moves}")
    for name, count in sorted(report.faults.items()):
        print(f"  {name.replace('_', ' ')}: {count}")
    print(f"  most growth in memory with the database away: {report.most_growth / 2**20:.1f} MiB")
    print(
        "\n".join(f"  {finding}" for finding in report.findings or ["Nothing was lost."]),
        flush=True,
    )
    findings += report.findings
sys.exit(bool(findings))

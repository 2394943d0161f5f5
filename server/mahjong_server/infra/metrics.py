"""Prometheus metrics."""

import os
from pathlib import Path

from prometheus_client import (
    REGISTRY,
    CollectorRegistry,
    Counter,
    Gauge,
    Histogram,
    generate_latest,
    multiprocess,
)

SHARED_FOLDER_VARIABLE = "PROMETHEUS_MULTIPROC_DIR"
"""Where several workers pool their figures, so that any of them can answer for all."""

REQUESTS = Counter("mahjong_requests", "HTTP requests answered", ["method", "route", "status"])
REQUEST_SECONDS = Histogram("mahjong_request_seconds", "Time to answer a request", ["route"])
SOCKETS = Gauge("mahjong_sockets", "Open WebSockets", multiprocess_mode="livesum")
MOVES = Counter("mahjong_moves", "Moves stored")
COMMIT_SECONDS = Histogram("mahjong_commit_seconds", "Time for a write of moves to reach the disk")
FAILED_COMMITS = Counter("mahjong_failed_commits", "Commits of moves that failed", ["cause"])
RESULTS = Counter("mahjong_results", "Runs and hands ended", ["game", "mode", "ended"])


def exposition() -> bytes:
    folder = os.environ.get(SHARED_FOLDER_VARIABLE)
    if not folder:
        return generate_latest(REGISTRY)
    for gauges in Path(folder).glob("gauge_live*.db"):
        if not _is_running(worker := int(gauges.stem.rpartition("_")[2])):
            multiprocess.mark_process_dead(worker)  # type: ignore[no-untyped-call]
    pooled = CollectorRegistry()
    multiprocess.MultiProcessCollector(pooled)  # type: ignore[no-untyped-call]
    return generate_latest(pooled)


def _is_running(process_id: int) -> bool:
    if os.name != "posix":
        return True  # Elsewhere, asking would kill it.
    try:
        os.kill(process_id, 0)
    except OSError:
        return False
    return True

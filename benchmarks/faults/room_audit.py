"""Checking races' places and tables' logs against what their players really did."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from itertools import permutations
from typing import Any

from sqlalchemy import Row, func, select

from benchmarks.faults.audit import SLACK_MS, was_stamped_on_arrival
from benchmarks.faults.rooms import Answer, Race
from mahjong_server.infra.storage.database import Database
from mahjong_server.infra.storage.schema import (
    contestants,
    hands,
    instances,
    moves,
    ratings,
    results,
    rounds,
    runs,
)

_ENTRY = (contestants.c.round_id == rounds.c.id) & (contestants.c.player_id == runs.c.player_id)
_RACERS = select(
    runs.c.public_id,
    *rounds.c["starts_at", "interruption"],
    *results.c["ended", "elapsed_ms"],
    *contestants.c["place", "rating"],
).select_from(runs.join(instances).join(rounds).join(results).join(contestants, _ENTRY))
_SEATS_MOVES = (
    select(hands.c.public_id, *moves.c["actor", "move", "at"])
    .join(moves, moves.c.instance_id == hands.c.id)
    .where(moves.c.actor.is_not(None), moves.c.move != "@ready")
    .order_by(*moves.primary_key)
)


async def audit_races(url: str, races: Sequence[Race]) -> tuple[list[str], int]:
    """The findings, and how many of the races were interrupted."""
    database = Database(url)
    async with database.read() as connection:
        racers = {row.public_id: row for row in await connection.execute(_RACERS)}
        times_rated = await connection.scalar(select(func.sum(ratings.c.played))) or 0
    await database.close()
    findings, interrupted = list[str](), 0
    for race in races:
        finishes = [(racers[game.run_id], game.made_at[-1]) for game in race.games]
        interrupted += any(racer.interruption for racer, _ in finishes)
        findings += [f"Race {race.code} {fault}." for fault in _faults_in_race(finishes)]
    if times_rated != sum(racer.rating is not None for racer in racers.values()):
        findings.append("Some race was rated twice, or only in part.")
    if any(racer.ended != "played" for racer in racers.values()):
        findings.append("A racer who never left was stopped.")
    return findings, interrupted


def _faults_in_race(finishes: Sequence[tuple[Row[Any], int]]) -> Iterator[str]:
    """Each is a racer as stored, and when they really made their last move."""
    for racer, finished_at in finishes:
        if (racer.rating is None) != bool(racer.interruption):
            yield "is unrated with no reason, or rated though it was interrupted"
        if racer.place and abs(racer.starts_at + racer.elapsed_ms - finished_at) > SLACK_MS:
            yield "gave a place for a time that was not the racer's"
    for (one, at), (other, others_at) in permutations(finishes, 2):
        if one.place and at + SLACK_MS < others_at and one.place >= other.place:
            yield "placed a slower racer ahead of a faster"


async def audit_tables(url: str, answers: Collection[Answer]) -> list[str]:
    database = Database(url)
    async with database.read() as connection:
        stored = (await connection.execute(_SEATS_MOVES)).all()
    await database.close()
    by_seat: defaultdict[tuple[str, int], list[Row[Any]]] = defaultdict(list)
    for row in stored:
        by_seat[row.public_id, row.actor].append(row)
    findings = []
    for answer in answers:
        log = by_seat[answer.hand, answer.seat]
        if answer.outcome == "wrong_prompt" or not answer.sent_at:
            continue  # A better claim got in first.
        if log and log[0].move == answer.move:
            at = log.pop(0).at
            # A claim's stamp can be moved up to that of another seat's, stored before it.
            if answer.move.startswith("discard") and not was_stamped_on_arrival(at, answer.sent_at):
                findings.append(f"Hand {answer.hand} stamped “{answer.move}” late.")
        elif answer.outcome:
            findings.append(f"Hand {answer.hand} lacks “{answer.move}”, told {answer.outcome}.")
    return findings + [
        f"Hand {hand} has “{row.move}”, which seat {seat} did not choose."
        for (hand, seat), log in by_seat.items()
        for row in log
    ]

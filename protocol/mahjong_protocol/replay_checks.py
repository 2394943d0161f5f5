"""Confirming a replay by playing it again."""

import json
from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

from mahjong_engine import MoveError, UnplayableSeed
from mahjong_engine.commitments import commitment_for
from mahjong_engine.errors import BadSetup
from mahjong_engine.game import SoloGame
from mahjong_engine.registry import SOLO_GAMES, solo_rules
from mahjong_engine.timed import TimedRun
from mahjong_protocol.replay_reading import Document, read_document, replay_from
from mahjong_protocol.replays import BadReplay, Replay, ReplayFile, digest_of
from mahjong_protocol.runs import TRY


class Verified(NamedTuple):
    replay: Replay
    """If its seed is `None`, all but its deck is confirmed."""
    sort_key: int


def verify(content: bytes) -> Verified:
    """Raises `BadReplay`. The digest comes last, since it can only say that something changed."""
    document = read_document(content)
    replay = replay_from(document, Replay)
    if replay.game not in SOLO_GAMES:
        raise BadReplay(f'Its game is "{replay.game}", which this release does not have.')
    game = solo_rules(replay.game, replay.rules_version)
    if game is None:
        raise unknown_rules(replay)
    _check_deal(replay, game)
    _check_times(replay, game)
    run = _played_again(replay, game)
    _check_result(replay, run)
    check_digest(document)
    return Verified(replay, run.score(replay.result.elapsed_ms).sort_key)


def unknown_rules(replay: ReplayFile) -> BadReplay:
    return BadReplay(
        f"It was played under version {replay.rules_version} of the rules of "
        f'"{replay.game}", which this release does not know. Upgrade Mahjong Race.'
    )


def check_clock(moves: Sequence[str], times: Sequence[int]) -> None:
    if len(times) != len(moves):
        raise BadReplay(f"Its moves number {len(moves)}, but its times {len(times)}.")
    for number, (before, at) in enumerate(pairwise([0, *times]), 1):
        if at < before:
            raise BadReplay(f"Its clock runs backwards at move {number}.")


def check_result(claimed: Mapping[str, object], found: Mapping[str, object]) -> None:
    for name, value in found.items():
        if claimed.get(name) != value:
            raise BadReplay(
                f'Its result gives "{name}" as {json.dumps(claimed.get(name))[:40]}, '
                f"but its moves and times give {json.dumps(value)}."
            )


def check_digest(document: Document) -> None:
    if digest_of(document) != document["digest"]:
        raise BadReplay("It was altered after it was downloaded: its digest does not match.")


def _check_deal(replay: Replay, game: SoloGame[Any]) -> None:
    if replay.mode == "daily" and not (replay.day and replay.commitment):
        raise BadReplay("It is a daily, but lacks its day or its commitment.")
    if replay.seed is None:
        if replay.mode != "daily" and not game.is_dealt_by_search:
            raise BadReplay("Its seed is missing, and only a daily's is ever kept secret.")
        return
    if replay.commitment not in (None, commitment_for(game, replay.seed, replay.deal)):
        what = "seed and deal do" if game.is_dealt_by_search else "seed does"
        raise BadReplay(f"Its {what} not match the day's commitment.")
    if game.is_dealt_by_search:
        return  # Another release may search otherwise, and stored games must not depend on it.
    try:
        dealt = game.deal(replay.seed)
    except UnplayableSeed:
        dealt = None
    if dealt != replay.deal:
        raise BadReplay("Its deck is not the one that its seed deals.")


def _check_times(replay: Replay, game: SoloGame[Any]) -> None:
    times = replay.times_ms
    check_clock(replay.moves, times)
    for number, at in enumerate(times, 1):
        if at > game.open_limit_ms:
            raise BadReplay(f"Move {number} comes after the run would have expired.")
    can_start_unmoved = replay.ranked or replay.mode in ("race", TRY) or game.can_pause
    if times and times[0] and not can_start_unmoved:
        raise BadReplay("Its first move should start the clock, but is not at 0 ms.")


def _played_again(replay: Replay, game: SoloGame[Any]) -> TimedRun:
    try:
        game.check(replay.deal)  # With no seed, nothing has vouched for it.
    except BadSetup as error:
        raise BadReplay(f"Its deal is not one that this game can be played from. {error}") from None
    run = TimedRun.begin(game, replay.deal, clock_starts_by=0)
    for number, (move, at) in enumerate(zip(replay.moves, replay.times_ms, strict=True), 1):
        try:
            run = run.replay([(move, at)])
        except MoveError as error:
            raise BadReplay(f'Move {number}, "{move}", cannot be played. {error}') from None
    return run


def _check_result(replay: Replay, run: TimedRun) -> None:
    if run.ended is None or run.last_move_at is None:
        raise BadReplay("Its moves stop before the game is over.")
    score, claimed = run.score(run.last_move_at), replay.result.model_dump()
    found = {
        "ended": run.ended,
        "elapsed_ms": run.elapsed_ms(run.last_move_at),
        **score.details,
        "score": score.points,
    }
    check_result(claimed, found)

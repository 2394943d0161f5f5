"""`mahjong-race verify FILE`: check a replay, with no server."""

from pathlib import Path

from mahjong_art.formatting import clock_text, counted, signed
from mahjong_art.scorecards import SCORECARDS
from mahjong_client.errors import LocalError
from mahjong_engine.registry import SOLO_GAMES, TABLE_GAMES
from mahjong_engine.timed import count_played
from mahjong_protocol.hand_checks import is_a_hand, verify_hand
from mahjong_protocol.hand_replays import HandReplay
from mahjong_protocol.replay_checks import verify
from mahjong_protocol.replay_reading import MAX_FILE_BYTES, read_document
from mahjong_protocol.replays import BadReplay, Replay


def verify_file(path: Path) -> None:
    try:
        with path.open("rb") as file:
            content = file.read(MAX_FILE_BYTES + 1)
        document = read_document(content)
        replay = verify_hand(document) if is_a_hand(document) else verify(content).replay
    except OSError as error:
        raise LocalError(f"Cannot read {path}: {error.strerror}.") from error
    except BadReplay as reason:
        raise LocalError(f"{path} is refused. {reason}") from None
    if isinstance(replay, HandReplay):
        _report_hand(replay)
    else:
        _report_run(replay)


def _report_hand(replay: HandReplay) -> None:
    game, result, names = TABLE_GAMES[replay.game], replay.result, [p.name for p in replay.players]
    print(f"{game.title}, hand {replay.deal['hand_number']}, by {', '.join(names)}")
    outcome = "a drawn hand"
    if result.winner is not None:
        outcome = f"{names[result.winner]} wins ({game.rules.unit}: {result.total})"
    paid = zip(names, result.payments, strict=True)
    _list(
        ("Wall", f"is the one that seed {replay.seed} deals"),
        ("Moves", f"{counted(len(replay.moves), 'move')}, all legal"),
        ("Result", outcome),
        ("Payments", ", ".join(f"{name} {signed(payment)}" for name, payment in paid)),
        ("Digest", "matches"),
    )
    print("Verified.")


def _list(*findings: tuple[str, str]) -> None:
    for subject, finding in findings:
        print(f"  {subject:<12}{finding}")


def _report_run(replay: Replay) -> None:
    result, scorecard = replay.result, SCORECARDS[replay.game]
    occasion = f"daily of {replay.day}" if replay.day else replay.mode
    print(f"{scorecard.title}, {occasion}, by {replay.player} ({result.status}, {result.ended})")
    figures = zip(
        scorecard.headings, scorecard.columns(result.elapsed_ms, result.details), strict=True
    )
    _list(
        *_deck_findings(replay),
        ("Moves", f"{counted(count_played(replay.moves), 'move')}, all legal"),
        ("Times", f"in order, and end at {clock_text(result.elapsed_ms)}"),
        ("Score", f"{result.score:,} ({', '.join(f'{h.lower()} {v}' for h, v in figures)})"),
        ("Digest", "matches"),
    )
    if replay.seed is None and replay.mode != "daily":
        print("Verified, except for the deck: it was the player's own, and has no seed.")
    elif replay.seed is None:
        print(
            "Verified, except for the deck: the day was not yet revealed when this file was "
            "downloaded. Download it again an hour after the day ends."
        )
    else:
        print("Verified.")


def _deck_findings(replay: Replay) -> list[tuple[str, str]]:
    if replay.seed is None:
        deck = f"cannot be confirmed{' yet' if replay.day else ''}, as the file holds no seed"
    elif SOLO_GAMES[replay.game].is_dealt_by_search:
        deck = f"is playable. It was found by a search from seed {replay.seed}, not repeated here"
    else:
        deck = f"is the one that seed {replay.seed} deals"
    if replay.commitment is None:
        return [("Deck", deck)]
    match = "" if replay.seed is None else " matches the seed"
    return [("Deck", deck), ("Commitment", f"{replay.commitment}{match}")]

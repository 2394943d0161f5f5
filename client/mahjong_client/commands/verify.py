"""`mahjong-race verify FILE`: check a replay, with no server."""

from pathlib import Path

from mahjong_art.figures import clock_text, counted
from mahjong_art.scorecards import SCORECARDS
from mahjong_client.errors import LocalError
from mahjong_protocol.replay_checks import verify
from mahjong_protocol.replay_reading import MAX_FILE_BYTES
from mahjong_protocol.replays import BadReplay, Replay


def verify_file(path: Path) -> None:
    try:
        with path.open("rb") as file:
            replay = verify(file.read(MAX_FILE_BYTES + 1)).replay
    except OSError as error:
        raise LocalError(f"Cannot read {path}: {error.strerror}.") from error
    except BadReplay as reason:
        raise LocalError(f"{path} is refused. {reason}") from None
    result, scorecard = replay.result, SCORECARDS[replay.game]
    occasion = f"daily of {replay.day}" if replay.day else replay.mode
    print(f"{scorecard.title}, {occasion}, by {replay.player} ({result.status}, {result.ended})")
    figures = zip(
        scorecard.headings, scorecard.columns(result.elapsed_ms, result.details), strict=True
    )
    findings = [
        *_deck_findings(replay),
        ("Moves", f"{counted(len(replay.moves), 'move')}, all legal"),
        ("Times", f"in order, and end at {clock_text(result.elapsed_ms)}"),
        ("Score", f"{result.score:,} ({', '.join(f'{h.lower()} {v}' for h, v in figures)})"),
        ("Digest", "matches"),
    ]
    for subject, finding in findings:
        print(f"  {subject:<12}{finding}")
    if replay.seed is None:
        print(
            "Verified, except for the deck: the day was not yet revealed when this file was "
            "downloaded. Download it again an hour after the day ends."
        )
    else:
        print("Verified.")


def _deck_findings(replay: Replay) -> list[tuple[str, str]]:
    if replay.seed is None:
        deck = "cannot be confirmed yet, as the file holds no seed"
    else:
        deck = f"is the one that seed {replay.seed} deals"
    if replay.commitment is None:
        return [("Deck", deck)]
    match = "" if replay.seed is None else " matches the seed"
    return [("Deck", deck), ("Commitment", f"{replay.commitment}{match}")]

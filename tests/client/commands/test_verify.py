import copy
import json
from pathlib import Path

import pytest

from mahjong_client import cli
from mahjong_engine.tiles import commitment_to
from mahjong_protocol.replay_checks import verify
from mahjong_protocol.replays import BadReplay, digest_of
from tests.reference_games import REFERENCE_GAMES

# Files like this one are on players' disks. It must verify for ever, so never edit it.
VERSION_1 = {
    "format": "mahjong-race-replay",
    "version": 1,
    "game": "match",
    "rules_version": 1,
    "run_id": "0123456789abcdef0123456789abcdef",
    "player": "Zoë 李",
    "mode": "daily",
    "ranked": True,
    "created_at_ms": 1772452800000,
    "day": "2026-03-02",
    "commitment": commitment_to("game-0"),
    "seed": "game-0",
    "deal": {"deck": REFERENCE_GAMES["game-0"]["deck"].split()},
    "moves": ["c5d5", "c5c4", "resign"],
    "times_ms": [0, 700, 2000],
    "result": {
        "status": "ranked",
        "ended": "resigned",
        "score": 33300,
        "elapsed_ms": 2000,
        "tiles_left": 133,
        "final_ms": 667000,
    },
    "digest": "76d3caaeeb484f3d27a1bc982570e07824e7887aa250ae6e1d9161bd5e7e9cb9",
}
TEXT = json.dumps(VERSION_1, indent=2, ensure_ascii=False)


def altered(**fields):
    document = copy.deepcopy(VERSION_1)
    for name, value in fields.items():
        (document if name in document else document["result"])[name] = value
    return document


@pytest.fixture
def verify_file(tmp_path, capsys):
    def run(content):
        path = tmp_path / "replay.json"
        path.write_bytes(content if isinstance(content, bytes) else json.dumps(content).encode())
        cli.main(["verify", str(path)])
        return capsys.readouterr().out

    return run


@pytest.mark.parametrize(
    "content",
    [
        TEXT.encode(),
        TEXT.replace("\n", "\r\n").encode("utf-8-sig"),
        TEXT.encode("utf-16"),
        TEXT.encode("utf-16-be"),
        TEXT.replace("700,", "700.0,").encode(),
        json.dumps(VERSION_1, sort_keys=True, separators=(",", ":")).encode(),
    ],
    ids=["plain", "bom-crlf", "utf-16", "utf-16-be", "floats", "sorted-compact"],
)
def test_a_version_1_file_verifies_offline_however_it_was_saved(verify_file, data_dir, content):
    report = verify_file(content)
    assert "Zoë 李" in report
    assert "33,300" in report
    assert report.endswith("Verified.\n")
    assert not data_dir.exists(), "no private server was started"


def test_a_file_from_before_the_reveal_says_that_its_deck_is_unconfirmed(verify_file):
    early = altered(seed=None)
    report = verify_file(early | {"digest": digest_of(early)})
    assert "Verified, except for the deck: the day was not yet revealed" in report


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"seed": "game-1"}, "seed does not match the day's commitment"),
        ({"commitment": None}, "lacks its day or its commitment"),
        ({"deal": {"deck": VERSION_1["deal"]["deck"][::-1]}}, "deck is not the one"),
        ({"seed": None, "mode": "practice"}, "seed is missing"),
        ({"seed": None, "deal": {"deck": 7}}, "deal is not one that this game"),
        ({"moves": ["c5d5", "a1c1", "resign"]}, 'Move 2, "a1c1", cannot be played'),
        ({"moves": ["c5d5", "expire", "resign"]}, "Move 3.*The run is over"),
        ({"moves": ["c5d5", "c5c4", "a1b1"]}, "stop before the game is over"),
        ({"moves": ["c5d5", "resign"]}, "moves number 2, but its times 3"),
        ({"times_ms": [0, 2001, 2000]}, "backwards at move 3"),
        ({"times_ms": [0, 700, 3_600_001]}, "Move 3 comes after the run would have expired"),
        ({"times_ms": [5, 700, 2000], "ranked": False}, "first move should start the clock"),
        ({"times_ms": [0, 700, 1000]}, '"elapsed_ms" as 2000, but .* give 1000'),
        ({"score": 99999}, '"score" as 99999, but .* give 33300'),
        ({"tiles_left": 0}, '"tiles_left" as 0'),
        ({"ended": "played"}, '"ended" as "played"'),
        ({"player": "West"}, "digest does not match"),
        ({"seed": None}, "digest does not match"),
        ({"times_ms": [0, 701, 2000]}, "digest does not match"),
        ({"player": "\x1b[2J"}, '"player" is wrong: it holds a control character'),
        ({"version": 3, "moves": None}, "version 3 replay.*Upgrade"),
        ({"rules_version": 2}, "version 2 of the rules.*Upgrade"),
        ({"game": "chess"}, 'game is "chess"'),
        ({"format": "other"}, "not a Mahjong Race replay"),
    ],
)
def test_an_altered_file_is_refused_with_the_reason(verify_file, change, reason):
    with pytest.raises(SystemExit, match=reason):
        verify_file(altered(**change))


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (b"", "empty"),
        (b"<html>", "not a Mahjong Race replay"),
        (b"\x89PNG\r\n", "not text"),
        (TEXT.encode() + b" " * 1_000_000, "too large"),
        (b'{"deal":' + b"[" * 100_000, "nested"),
        (TEXT.replace('"match",', '"match"').encode(), "not valid JSON at line 5"),
        (TEXT.replace('"score"', '"score": 1, "score"').encode(), '"score" twice'),
        (TEXT.replace("33300", "9" * 5_000).encode(), "too long"),
        (TEXT.replace('"moves"', '"swaps"').encode(), '"moves" is missing'),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_damaged_file_is_refused_with_the_reason(verify_file, content, reason):
    with pytest.raises(SystemExit, match=reason):
        verify_file(content)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_file_cut_anywhere_is_called_cut_off(encoding):
    content = TEXT.encode(encoding)
    for length in range(4, len(content)):
        with pytest.raises(BadReplay, match="cut off"):
            verify(content[:length])


# Like the one above, it must verify for ever.
HAND = json.loads((Path(__file__).parents[2] / "data" / "hand-replay.json").read_bytes())


def test_a_hands_file_verifies(verify_file):
    report = verify_file(HAND)
    assert "Zoë 李 wins" in report
    assert report.endswith("Verified.\n")


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"seed": "other"}, "wall is not the one"),
        ({"deal": HAND["deal"] | {"dealer": 7}}, "dealer must be a whole number"),
        ({"actors": [1, *HAND["actors"][1:]]}, "Move 1.*no move to make"),
        ({"actors": [-1, *HAND["actors"][1:]]}, "Move 1.*no move to make"),
        ({"actors": []}, "but its actors 0"),
        ({key: HAND[key][:-1] for key in ("moves", "actors", "times_ms")}, "stop before"),
        ({"times_ms": HAND["times_ms"][::-1]}, "backwards"),
        ({"result": HAND["result"] | {"payments": [0, 0, 0, 0]}}, '"payments" as'),
        ({"players": HAND["players"][:3]}, '"players" is wrong'),
        ({"players": HAND["players"][::-1]}, "digest does not match"),
        ({"rules_version": 2}, "Upgrade"),
    ],
)
def test_an_altered_hand_is_refused_with_the_reason(verify_file, change, reason):
    with pytest.raises(SystemExit, match=reason):
        verify_file(HAND | change)


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(SystemExit, match=r"Cannot read .*gone\.json"):
        cli.main(["verify", str(tmp_path / "gone.json")])

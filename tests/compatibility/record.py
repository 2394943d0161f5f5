"""Records this release's formats: `python -m tests.compatibility.record`.

It writes only the folder named for the current version. Those of past releases never change.
"""

import asyncio
import json
import shutil
import sqlite3
from contextlib import closing
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from urllib.parse import urlencode

import pytest

from mahjong_client.local.preferences import PreferencesFile, SavedSignIn
from mahjong_engine.solitaire.help import clearing_moves, shuffle
from mahjong_engine.solitaire.state import SolitaireState
from mahjong_server.infra.storage.migrate import migrate
from mahjong_server.ops.backups.backup import back_up
from tests.compatibility.record_club import run_a_club
from tests.harness.rooms import begin_race, gather, room_when
from tests.harness.servers import HandClock, ThreadServer
from tests.harness.tables import QUICK_SEEDS, Chair, deal_from, hurry, lay_table, play_on

RELEASES = Path(__file__).parent / "releases"
NEXT_DAY = "2026-03-03T12:00:00Z"
CLUB = "https://mahjong.example"


def record(folder: Path, scratch: Path) -> None:
    url, clock = f"sqlite:///{scratch / 'server.db'}", HandClock()
    asyncio.run(migrate(url))
    server = ThreadServer(clock, database_url=url)
    try:
        hand_id = _play_a_hand(server)
        player, rival, runs = _play_a_day(server, clock)
        club_paths, runs["try"] = run_a_club(server, clock, player, rival)
        clock.set(NEXT_DAY)
        runs["unfinished"] = player.practice()
        with player.stream(runs["unfinished"]) as stream:
            stream.move(1, "a1b1")
        paths = [
            "/dailies/match/2026-03-02",
            "/leaderboards/match/daily/2026-03-02",
            f"/profiles/match?{urlencode({'name': player.name})}",
            f"/profiles/solitaire?{urlencode({'name': player.name})}",
            "/tables/hong-kong/standings",
            f"/hands/{hand_id}/replay",
            *club_paths,
            *(f"/runs/{run['id']}" for run in runs.values()),
        ]
        answers = {path: player.request("GET", path).raise_for_status().json() for path in paths}
        replayed = {
            name: f"/runs/{run['id']}" for name, run in runs.items() if name != "unfinished"
        }
        for name, path in (replayed | {"hand": f"/hands/{hand_id}"}).items():
            replay = player.get(f"{path}/replay").raise_for_status()
            (folder / f"{name}-replay.json").write_bytes(replay.content)
        spec = server.http.get(f"{server.url}/openapi.json").raise_for_status().json()
    finally:
        server.stop()
    (folder / "openapi.json").write_text(json.dumps(spec, indent=1) + "\n")
    asyncio.run(back_up(url, folder / "backup.jsonl.gz"))
    expected = {
        "sign_in": {"name": player.name, "recovery_code": player.recovery_code},
        "token": player.token,
        "runs": {name: run["id"] for name, run in runs.items()},
        "rows": _copy_database(scratch / "server.db", folder / "server.db"),
        "answers": answers,
    }
    (folder / "expected.json").write_text(json.dumps(expected) + "\n")
    _save_preferences(scratch, expected)
    shutil.copyfile(scratch / "preferences.json", folder / "preferences.json")


def _play_a_day(server: ThreadServer, clock: HandClock) -> tuple[Any, Any, dict[str, Any]]:
    room, (winner, loser) = gather(server, "李雷", "Zoë", public=True)
    race, lost_race = begin_race(room, [winner, loser], clock)
    loser.play(lost_race, clock, 1_000, ["a1b1", "resign"])
    winner.play(race, clock, 50_000)
    room_when(server, room, "lobby")
    winner.play(daily := winner.daily(), clock, 60_000)
    loser.play(loser.daily(), clock, 90_000)
    table = winner.post("/runs", game="solitaire", mode="daily").json()
    winner.play(table, clock, 70_000, _with_every_kind_of_move(table["deal"]))
    winner.request("PUT", "/me/follows", params={"name": loser.name}).raise_for_status()
    return winner, loser, {"daily": daily, "race": race, "solitaire": table}


def _with_every_kind_of_move(deal: Any) -> list[str]:
    state = SolitaireState.from_setup(deal)
    first = clearing_moves(state)[0]
    shuffled = shuffle(state, "recorded")
    helped = [first, "undo", first, "rewind 1", "hint", "pause", "resume", shuffled]
    return [*helped, *clearing_moves(state.play(shuffled))]


def _play_a_hand(server: ThreadServer) -> str:
    with pytest.MonkeyPatch.context() as monkeypatch:
        hurry(monkeypatch)
        deal_from(monkeypatch, QUICK_SEEDS["hong-kong"])
        path, [player] = lay_table(server, "hong-kong", "Ann", length="1-hand", honour_pair=True)
        with Chair(server, path, player) as chair:
            assert chair.ask("switches", learner=True) == "ack"
            hand_id = play_on([chair])["hand"]
            chair.when(lambda table: table["is_over"])
    return hand_id


def _copy_database(source: Path, target: Path) -> dict[str, int]:
    """Returns how many rows each table has."""
    with closing(sqlite3.connect(source)) as database:
        database.execute("VACUUM INTO ?", [str(target)])
        names = database.execute(
            "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite%'"
        )
        return {
            name: database.execute(f"SELECT count(*) FROM {name}").fetchone()[0]
            for (name,) in names.fetchall()
        }


def _save_preferences(folder: Path, expected: dict[str, Any]) -> None:
    sign_in = SavedSignIn(token=expected["token"], **expected["sign_in"])
    with PreferencesFile(folder).edit() as preferences:
        preferences.server, preferences.ghost = CLUB, "friend:Zoë"
        preferences.sound, preferences.reduced_motion = False, True
        preferences.volume, preferences.full_screen = 40, True
        preferences.has_done_tutorial = preferences.mutes_emotes = True
        preferences.table_switches = {"no_chows": True}
        preferences.unsaved_moves[expected["runs"]["unfinished"]] = ["a1b1", "resign"]
        club = preferences.sign_ins(CLUB)
        club.players[sign_in.name], club.last_used = sign_in, sign_in.name
        club.interrupted_run = expected["runs"]["unfinished"]


def main() -> None:
    folder = RELEASES / version("mahjong-race")
    with TemporaryDirectory() as scratch:
        (recorded := Path(scratch, "recorded")).mkdir()
        record(recorded, Path(scratch))
        shutil.copytree(recorded, folder, dirs_exist_ok=True)
    print(f"Recorded {folder}")


if __name__ == "__main__":
    main()

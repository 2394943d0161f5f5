from sqlalchemy import select

from mahjong_server.infra.storage import schema
from mahjong_server.play.rooms.service import COUNTDOWN_MS
from tests.harness.databases import execute
from tests.harness.rooms import begin_race, gather, look_in, room_when
from tests.harness.wire import Player, refusal

GIVING_UP = ["a1b1", "resign"]
NOBODYS = {"outages", "prepared_deals", "processes", "stretches"}


def elsewhere(player):
    code = player.recovery_code
    signed_in = player.server.post("/sessions", name=player.name, recovery_code=code).json()
    return Player(player.server, signed_in | {"recovery_code": code})


def delete(player):
    player.post("/me/deletion", recovery_code=player.recovery_code).raise_for_status()


def with_a_past(server, clock):
    """A room, and two players who have raced there, played the daily and followed each other."""
    path, players = gather(server, "East", "West")
    for player, other in zip(players, reversed(players), strict=True):
        player.play(player.daily(), clock, 25_000)
        player.request("PUT", "/me/follows", params={"name": other.name}).raise_for_status()
    # The race comes last, since a room lets go of members who are silent for a minute.
    for player, run in zip(players, begin_race(path, players, clock), strict=True):
        player.play(run, clock, 25_000, GIVING_UP if player is players[0] else None)
    room_when(server, path, "lobby")
    return path, players


def test_a_player_revokes_one_token_then_all_others_then_their_own(server, clock):
    first, stranger = server.join("East"), server.join("West")
    clock.advance(1)
    second = elsewhere(first)
    clock.advance(1)
    everyone = first, second, elsewhere(first), stranger

    def signed_in():
        return [player.get("/me").is_success for player in everyone]

    sessions = first.get("/me/sessions").json()
    assert [session["current"] for session in sessions] == [True, False, False]
    path = f"/me/sessions/{sessions[1]['id']}"
    assert refusal(stranger.request("DELETE", path)) == (404, "no_such_session")
    first.request("DELETE", path)
    assert signed_in() == [True, False, True, True]
    first.request("DELETE", "/me/sessions/others")
    assert signed_in() == [True, False, False, True]
    first.request("DELETE", "/me/sessions/current")
    assert signed_in() == [False, False, False, True]


def test_the_export_holds_a_players_history_and_no_secret(server, clock):
    _, [east, _] = with_a_past(server, clock)
    east.practice()
    download = east.get("/me/export")
    export = download.json()
    assert download.headers["content-disposition"].startswith("attachment")
    assert (export["version"], export["name"], export["following"]) == (1, "East", ["West"])
    daily, race, practice = export["runs"]
    assert [made["move"] for made in race["moves"]] == GIVING_UP
    assert (daily["day"], daily["status"], practice["status"]) == ("2026-03-02", "ranked", None)
    assert [total["points"] for total in export["totals"]] == [daily["score"]] * 2
    assert [len(export[part]) for part in ("sessions", "ratings", "rooms", "rounds")] == [1] * 4

    columns = schema.dailies.c.seed, schema.tokens.c.hash, schema.players.c.recovery_hash
    stored = [row[0] for column in columns for row in execute(server.database_url, select(column))]
    for secret in (east.token, east.recovery_code, *stored):
        assert secret[:12] not in download.text


def test_deleting_takes_the_recovery_code_and_leaves_only_what_is_others(server, clock):
    path, [east, west] = with_a_past(server, clock)
    rating = server.get("/profiles/match", name="West").json()["rating"]
    wrong = east.post("/me/deletion", recovery_code=west.recovery_code)
    assert refusal(wrong) == (401, "wrong_recovery_code")
    delete(east)

    assert refusal(east.get("/me")) == (401, "unauthorized")
    assert (server.standing(), west.get("/me/follows").json()) == (["West"], [])
    assert server.get("/profiles/match", name="West").json()["rating"] == rating
    room = server.get(path).json()
    assert (room["host"], [p["name"] for p in room["round"]["players"]]) == ("West", ["West"])
    namesake = server.join("East")
    assert namesake.get("/me/runs").json() == []

    for player in (west, namesake):
        delete(player)
    tables = schema.metadata.tables.items()
    left = {name for name, table in tables if execute(server.database_url, select(table))}
    assert left - NOBODYS == {"dailies", "rooms", "rounds", "spent_tries"}


def test_the_last_racer_left_wins_unrated_and_can_still_finish(server, clock):
    path, [gone, left] = gather(server, "Gone", "Left")
    _, run = begin_race(path, [gone, left], clock)
    with look_in(server, path, left.token) as watching:
        watching.until("go")
        delete(gone)
        while (room := watching.until("room")["room"])["phase"] != "lobby":
            pass
    [winner] = room["round"]["players"]
    assert (winner["name"], winner["place"], winner["rating"]) == ("Left", 1, None)
    assert left.play(run, clock, 60_000)["ended"] == "played"


def test_a_countdown_is_called_off_when_one_racer_is_left_and_the_room_lives_on(server, clock):
    path, [gone, left] = gather(server, "Gone", "Left")
    for player in (gone, left):
        player.post(f"{path}/ready")
    assert server.get(path).json()["phase"] == "countdown"
    delete(gone)
    clock.advance(COUNTDOWN_MS)
    assert server.get(path).json()["round"] is None
    newcomer = server.join("New")
    newcomer.post(f"{path}/join")
    assert len(begin_race(path, [left, newcomer], clock)) == 2


def test_a_deleted_players_open_socket_cannot_write_into_a_later_run(server):
    gone = server.join("Gone")
    with gone.stream(gone.practice()) as stream:
        delete(gone)
        later = server.join("Later")
        run = later.practice()
        stream.burst(["a1b1"])
        stream.close_code()
    assert later.run(run)["moves"] == []


def test_deleting_a_player_closes_their_open_socket(server):
    player = server.join()
    with player.stream(player.practice()) as stream:
        player.post("/me/deletion", recovery_code=player.recovery_code).raise_for_status()
        assert stream.close_code() == 4404

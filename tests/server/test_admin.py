from concurrent.futures import ThreadPoolExecutor

import pytest
from sqlalchemy import select

from mahjong_server.cli import main
from mahjong_server.infra.storage.schema import invitations
from tests.harness.databases import execute
from tests.harness.rooms import begin_race, gather, room_when
from tests.harness.servers import DAY, HOUR
from tests.harness.waiting import eventually
from tests.harness.wire import refusal

GIVING_UP = ["a1b1", "resign"]


def on_board(server, board):
    return [e["name"] for e in server.get(f"/leaderboards/match/{board}").json()["entries"]]


def where_counted(server, name):
    boards = ["daily/today", "weekly/today", "all-time"]
    streak = server.get("/profiles/match", name=name).json()["streak"]
    return [name in on_board(server, board) for board in boards] + [streak == 1]


def test_boards_and_streaks_follow_each_ruling_on_a_held_run(server, clock, admin):
    player = server.join("Fast")
    run = player.daily()
    assert player.play(run, clock, 1_000)["status"] == "held"
    [_, listed] = admin("held").splitlines()
    assert listed.startswith(run["id"])
    assert listed.endswith("Fast")

    assert "now ranked, at #1" in admin("approve", run["id"])
    assert all(where_counted(server, "Fast"))
    assert admin("held") == "No runs are held.\n"

    admin("void", run["id"].upper())
    assert not any(where_counted(server, "Fast"))
    assert not player.daily()["ranked"], "a void run still spent the attempt"


def test_voiding_an_open_run_ends_it_and_tells_its_socket(server, admin):
    player = server.join()
    run = player.daily()
    with player.stream(run) as stream:
        stream.move(1, "a1b1")
        assert "was ended" in admin("void", run["id"])
        assert stream.until("result")["ended"] == "expired"
    ended = player.run(run)
    assert (ended["moves"], ended["result"]["status"]) == (["a1b1", "expire"], "void")


def test_one_player_is_given_back_a_finished_attempt(server, clock, admin):
    player = server.join("East")
    old = player.daily()
    player.play(old, clock, 60_000)
    assert "East can race 2026-03-02 again" in admin("give-back", "east")
    assert (player.run(old)["ranked"], player.run(old)["result"]["status"]) == (False, "void")
    assert not any(where_counted(server, "East"))
    with pytest.raises(SystemExit, match="not a ranked attempt"):
        admin("approve", old["id"])
    assert player.play(player.daily(), clock, 60_000)["rank"] == 1

    clock.advance(DAY)
    with pytest.raises(SystemExit, match="2026-03-02 has closed"):
        admin("give-back", "East", "--day", "2026-03-02")


def test_after_an_outage_only_runs_that_were_cut_short_are_given_back(server, clock, admin):
    players = expired, resigned, voided, still_open = [server.join(name) for name in "ABCD"]
    lost = expired.daily()
    resigned.play(resigned.daily(), clock, 1_000, GIVING_UP)
    admin("void", voided.daily()["id"])
    clock.advance(HOUR)
    eventually(lambda: expired.run(lost)["result"])
    interrupted = still_open.daily()
    assert [line[0] for line in admin("give-back", "--everyone").splitlines()] == ["A", "D"]
    assert server.standing() == ["B"]
    assert still_open.run(interrupted)["result"]["status"] == "void"
    assert [player.daily()["ranked"] for player in players] == [True, False, False, True]


def test_a_ban_shuts_a_player_out_of_everything_until_it_is_lifted(server, clock, admin):
    path, racers = gather(server, "Cheat", "Fair")
    cheat = racers[0]
    for racer, run in zip(racers, begin_race(path, racers, clock), strict=True):
        racer.play(run, clock, 25_000)
    room_when(server, path, "lobby")
    for racer in racers:
        racer.post(f"{path}/ready", ready=False)  # Or the next game would make them absent.
    cheat.play(cheat.daily(), clock, 40_000)
    practice, before = cheat.practice(), server.get("/profiles/match", name="Cheat").json()

    admin("ban", "cheat", "--reason", "Used a solver.")
    assert "Cheat  Used a solver." in admin("bans")
    recovery = server.post("/sessions", name="Cheat", recovery_code=cheat.recovery_code)
    for answer in (cheat.get("/me"), recovery):
        assert refusal(answer) == (403, "banned")
        assert "Used a solver." in answer.json()["detail"]
    with server.socket(practice["id"]) as socket:
        socket.send({"type": "hello", "token": cheat.token})
        assert socket.close_code() == 4401
    assert not any(where_counted(server, "Cheat"))
    assert on_board(server, "ratings") == ["Fair"]
    room = server.get(path).json()
    assert (room["host"], len(room["members"])) == ("Fair", 1)

    admin("ban", "Cheat")
    admin("unban", "Cheat")
    assert all(where_counted(server, "Cheat"))
    assert server.get("/profiles/match", name="Cheat").json() == before
    assert cheat.run(practice)["result"]["ended"] == "expired"


def test_lifting_a_ban_leaves_held_runs_held_and_void_runs_void(server, clock, admin):
    player, played = server.join("East"), []
    for ms in (1_000, 60_000):
        clock.advance(DAY)
        played.append(player.daily())
        player.play(played[-1], clock, ms)
    admin("ban", "East")
    with pytest.raises(SystemExit, match="Unban them first"):
        admin("approve", played[0]["id"])
    admin("void", played[1]["id"])
    admin("unban", "East")
    assert [player.run(run)["result"]["status"] for run in played] == ["held", "void"]


def test_a_race_goes_on_without_a_banned_player_and_does_not_rate_them(server, clock, admin):
    path, racers = gather(server, "Cheat", "B", "C")
    runs = begin_race(path, racers, clock)
    admin("ban", "Cheat")
    for racer, run in zip(racers[1:], runs[1:], strict=True):
        racer.play(run, clock, 25_000)
    assert [p["place"] for p in room_when(server, path, "lobby")["round"]["players"]] == [1, 2]
    assert sorted(on_board(server, "ratings")) == ["B", "C"]


def test_a_rename_keeps_the_player_and_frees_the_old_name(server, admin):
    player = server.join("Rude")
    assert admin("rename", "rude", " Zoë ") == "Rude is now called Zoë.\n"
    assert player.get("/me").json() == {"name": "Zoë"}
    server.join("Rude")
    with pytest.raises(SystemExit, match="is taken"):
        admin("rename", "Rude", "ZOË")
    with pytest.raises(SystemExit, match="at most 32"):
        admin("rename", "Rude", "x" * 33)


def test_a_reset_replaces_the_recovery_code_and_can_revoke_tokens(server, admin):
    player = server.join("East")
    code = admin("reset-code", "East").splitlines()[0].split()[-1]
    assert server.post("/sessions", name="East", recovery_code=code).status_code == 201
    old = server.post("/sessions", name="East", recovery_code=player.recovery_code)
    assert refusal(old) == (401, "wrong_recovery_code")
    assert player.get("/me").status_code == 200
    admin("reset-code", "East", "--sign-out")
    assert refusal(player.get("/me")) == (401, "unauthorized")


def test_an_invitation_admits_as_many_as_it_has_uses_even_in_a_rush(start_server, admin):
    server = start_server(invite_only=True)
    code, spare = admin("invite", "--uses", "3", "--count", "2").split()
    assert code not in str(execute(server.database_url, select(invitations)))
    assert refusal(server.post("/players", name="A")) == (403, "invite_needed")
    assert server.post("/players", name="A", invite=f" {code.lower()} ").status_code == 201
    assert refusal(server.post("/players", name="a", invite=code)) == (409, "name_taken")
    with ThreadPoolExecutor(6) as crowd:
        answers = crowd.map(lambda name: server.post("/players", name=name, invite=code), "BCDEFG")
    assert sorted(answer.status_code for answer in answers) == [201] * 2 + [403] * 4
    admin("uninvite", spare)
    assert refusal(server.post("/players", name="H", invite=spare)) == (403, "wrong_invite")


def test_an_unknown_name_or_run_is_told_in_a_sentence(admin):
    for action in ("ban", "unban", "reset-code", "give-back"):
        with pytest.raises(SystemExit, match="No player is called 'Nobody'"):
            admin(action, "Nobody")
    for action, run_id in (("approve", "0" * 32), ("void", "nonsense")):
        with pytest.raises(SystemExit, match="No run has the id"):
            admin(action, run_id)


def test_a_missing_database_is_not_created(data_dir):
    with pytest.raises(SystemExit, match="There is no database"):
        main(["admin", "invite"])
    assert not data_dir.exists()

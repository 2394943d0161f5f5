"""Tournaments over HTTP and their sockets. `test_tournament_rules.py` has the rules."""

import csv
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from icalendar import Calendar

from mahjong_client.api import Client
from mahjong_engine.registry import RACE_GAMES
from mahjong_protocol.tournament_words import STAY_HERE
from mahjong_server import cli
from mahjong_server.infra import limits
from mahjong_server.infra.clock import system_clock
from mahjong_server.infra.storage import schema
from mahjong_server.play.tournaments import hosting
from tests.harness.databases import execute, in_database
from tests.harness.rooms import look_in
from tests.harness.servers import DAY, ProcessServer, ThreadServer
from tests.harness.tournaments import HUMAN_MS, create, in_ms, turn_to_go
from tests.harness.waiting import eventually
from tests.harness.wire import Player, refusal


def code_of(response):
    return response.raise_for_status().json()["tournament"]["code"]


def play_out(client, run):
    game = RACE_GAMES[run.game]
    with client.play(run) as live:
        for move in game.demo_moves(game.start(run.deal)):
            live.play(move)
        return live.wait()


def test_one_by_link_is_listed_only_for_its_own_people(server, clock):
    host, guest = server.join("Host"), server.join("Guest")
    public, private = code_of(create(host, clock, public=True)), code_of(create(host, clock))

    def listed(asker):
        return {
            each["code"]: each["joined"] for each in asker.get("/tournaments").json()["current"]
        }

    assert listed(server) == listed(guest) == {public: False}
    assert guest.post(f"/tournaments/{private.lower()}/join").json()["you"]["name"] == "Guest"
    assert listed(guest) == {public: False, private: True}
    assert listed(host) == {public: False, private: False}
    assert guest.get("/rooms").json() == []
    assert refusal(guest.get("/tournaments/x%00")) == (404, "no_such_tournament")
    guesses = (f"BBBBBBBB{first}{second}" for first in "BCDFGH" for second in "BCDFGH")
    assert {guest.get(f"/tournaments/{guess}").status_code for guess in guesses} == {404, 429}


def test_the_past_is_listed_a_page_at_a_time(server, clock, monkeypatch):
    monkeypatch.setattr("mahjong_server.play.tournaments.views._PAST_LISTED", 2)
    host = server.join("Host")
    codes = [code_of(create(host, clock, public=True)) for _ in range(3)]
    for code in codes:
        host.post(f"/tournaments/{code}/cancel").raise_for_status()
    first = host.get("/tournaments").json()
    second = host.get("/tournaments", before=first["next"]).json()
    assert [each["code"] for each in first["past"] + second["past"]] == codes[::-1]
    assert (second["next"], server.get("/tournaments").json()["past"]) == (None, [])


def test_a_bad_request_is_refused_with_its_cause(server, clock):
    host = server.join("Host")
    for chosen, cause in [
        ({"name": " "}, "at least one character"),
        ({"name": "x" * 61}, "at most 60"),
        ({"name": "a\nb"}, "control characters"),
        ({"game": "solitaire"}, "match, sprint"),
        ({"rounds": 13}, "rounds"),
        ({"break_s": 0}, "break_s"),
        ({"starts_at": in_ms(clock, -DAY).isoformat()}, "has passed"),
        ({"starts_at": in_ms(clock, 400 * DAY).isoformat()}, "a year"),
        ({"starts_at": "2026-03-03T12:00:00"}, "timezone"),
        ({"timezone": "Europe/Nowhere"}, "not a time zone"),
    ]:
        refused = create(host, clock, **chosen)
        assert refused.is_client_error
        assert cause in refused.json()["detail"]
    for _ in range(limits.TOURNAMENTS_PER_PLAYER):
        code = code_of(create(host, clock))
    assert refusal(create(host, clock)) == (409, "too_many")
    host.post(f"/tournaments/{code}/cancel")
    assert create(host, clock).status_code == 201


def test_a_full_one_and_a_bot_are_refused(server, clock, monkeypatch):
    monkeypatch.setattr("mahjong_server.play.tournaments.service.MOST_ENTRANTS", 1)
    first, second = server.join("First"), server.join("Second")
    bot = Player(server, server.http.post("/players", json={"name": "Bot", "bot": True}).json())
    path = f"/tournaments/{code_of(create(first, clock))}/join"
    assert refusal(bot.post(path)) == (403, "bots_unranked")
    assert [first.post(path).status_code for _ in range(2)] == [200, 200]
    assert refusal(second.post(path)) == (409, "room_full")


def test_the_host_can_leave_creating_to_admins(start_server, clock, database_url):
    player = start_server(tournament_creators="Admins").join("Ada")
    assert refusal(create(player, clock)) == (403, "not_admin")
    assert not player.get("/tournaments").json()["may_create"]
    execute(database_url, schema.players.update().values(is_admin=True))
    assert create(player, clock).status_code == 201


def test_the_calendar_holds_the_name_as_text_and_a_weekly_ones_local_hour(open_tournament, server):
    name = "Tea, cake; END:VEVENT \\ 李雷 and a name that needs folding"
    cup = open_tournament(name=name, timezone="America/New_York")

    def calendar():
        response = server.get(f"/tournaments/{cup.code}/calendar.ics")
        assert response.headers["content-type"].startswith("text/calendar")
        assert max(map(len, response.content.split(b"\r\n"))) <= 75
        return Calendar.from_ical(response.content)

    [once] = calendar().events
    assert (once["summary"], once.start, "rrule" in once) == (name, cup.tournament.starts_at, False)
    assert once["url"] == f"http://127.0.0.1:{server.port}/tournaments/{cup.code}"
    cup.in_transaction(hosting.make_weekly, cup.code, cup.clock())
    [weekly], [zone] = calendar().events, calendar().timezones
    assert (weekly["uid"], weekly["rrule"]["freq"]) == (once["uid"], ["WEEKLY"])
    assert weekly.start == once.start
    assert weekly["dtstart"].params["tzid"] == zone.tz_name == "America/New_York"


@pytest.mark.slow
def test_a_tournament_over_its_socket_to_its_files_and_an_export(server, clock):
    racer, rival = server.join("=1+1"), server.join("Rival")
    code = code_of(create(racer, clock, rounds=1))
    path = f"/tournaments/{code}"
    racer.post(f"{path}/join")
    with (
        Client(f"127.0.0.1:{server.port}", rival.token) as client,
        client.enter_tournament(code) as live,
        look_in(server, path, racer.token) as socket,
        look_in(server, path) as projector,
    ):
        assert socket.until("standings")["advice"] == STAY_HERE
        turn_to_go(server, clock, code, here=2)
        run = socket.until("go")["run"]
        assert socket.until("tournament")["tournament"]["status"] == "Round 1 of 1"
        with look_in(server, path, racer.token) as returning:
            assert returning.receive() == {"type": "go", "run": run}
        clock.advance(HUMAN_MS)
        play_out(client, live.next_run(20))
        first, second = projector.until("race", finished=1)["leaders"]
        assert (first["name"], first["figure"], second["state"]) == ("Rival", "0:25.00", "racing")
        assert "pile" not in second["view"]
        with racer.stream(run) as stream:
            stream.move(1, "resign")
        assert (live.next_run(20), live.tournament.winners) == (None, ["Rival"])
        live.wait_until(lambda: live.you.points == 100)
        assert "go" not in [message["type"] for message in projector.heard]
        rows = list(csv.reader(client.tournament_csv(code).decode("utf-8-sig").splitlines()))
        assert client.profile("Rival", game="sprint").tournament_wins[0].code == code
    assert rows[1][:7] == ["1", "Rival", "100", "", "1", "100", "0:25.00"]
    assert rows[2][1] == "'=1+1"
    assert rows[2][-1] == f"http://127.0.0.1:{server.port}/runs/{run['id']}"
    export = racer.get("/me/export").json()
    assert export["tournaments_created"][0]["name"] == "Friday Cup"
    assert [entry["code"] for entry in export["tournaments_entered"]] == [code]


def test_what_nobody_else_entered_is_deleted_with_its_creator(server, clock):
    host = server.join("Host")
    path = f"/tournaments/{code_of(create(host, clock))}"
    host.post(f"{path}/join")
    with look_in(server, path) as socket:
        socket.until("tournament")
        host.post("/me/deletion", recovery_code=host.recovery_code).raise_for_status()
        assert socket.close_code() == 4404


@pytest.mark.slow
def test_a_backup_holds_a_tournament_and_its_winner(
    open_tournament, database_url, clock, running, tmp_path, monkeypatch
):
    cup = open_tournament("A", "B", rounds=1)
    cup.race("B", "A")
    file, restored = str(tmp_path / "backup"), f"sqlite:///{tmp_path}/restored.db"
    for url, command in (database_url, "backup"), (restored, "restore"):
        monkeypatch.setenv("MAHJONG_DATABASE_URL", url)
        cli.main([command, file])
    with Client(running(ThreadServer(clock, database_url=restored)).url) as client:
        details = client.tournament(cup.code)
        assert (details.tournament.winners, details.standings) == (["B"], [*cup.standings.values()])
        assert client.run(details.standings[0].rounds[0].run_id).result.ended == "played"


@pytest.mark.slow
def test_two_real_processes_deal_score_and_repeat_exactly_once(postgres_url, running, stock_deals):
    stock_deals(postgres_url)
    servers = [running(ProcessServer(database_url=postgres_url, review_rate=0)) for _ in "ab"]
    with Client(f"127.0.0.1:{servers[0].port}") as a, Client(f"127.0.0.1:{servers[1].port}") as b:
        a.join("A")
        b.join("B")
        soon = datetime.now(UTC) + timedelta(seconds=3)
        code = a.create_tournament("Cup", soon, game="sprint", rounds=2, break_s=5).tournament.code
        in_database(
            postgres_url, lambda db: hosting.make_weekly(db, code, system_clock(), ZoneInfo("UTC"))
        )
        with a.enter_tournament(code) as for_a, b.enter_tournament(code) as for_b:
            raced = 0
            while run := for_a.next_run(90):
                play_out(a, run)
                play_out(b, for_b.next_run(90))
                raced += 1
        eventually(lambda: b.tournament(code).tournament.next_code)
        assert [(each.name, each.points) for each in b.tournament(code).standings] == [
            ("A", 200),
            ("B", 160),
        ]
    counted = schema.rounds, schema.runs, schema.tournaments
    # A busy machine can stall a process, and then a round is rightly raced again.
    assert [len(execute(postgres_url, each.select())) for each in counted] == [raced, 2 * raced, 2]

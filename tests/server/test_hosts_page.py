import io
import logging
from datetime import timedelta

import pytest
from sqlalchemy import select

from mahjong_server.cli import main
from mahjong_server.infra.clock import to_datetime
from mahjong_server.infra.storage import schema
from mahjong_server.players import attendance
from tests.harness.databases import execute
from tests.harness.hosts_page import Browser, link_on, told
from tests.harness.servers import DAY
from tests.harness.tournaments import create
from tests.harness.waiting import eventually
from tests.harness.webhooks import SITE
from tests.harness.wire import refusal

MARKUP = '<b id="x">&李雷'


@pytest.fixture
def page(server, admin):
    """The browser of an admin called Host."""
    host = server.join("Host")
    admin("grant", "host")
    return Browser(server, host)


def everything_stored(server):
    tables = schema.metadata.sorted_tables
    return str([execute(server.database_url, select(table)) for table in tables])


@pytest.mark.slow
def test_a_name_and_a_notice_reach_every_process_and_stay_text(server, start_server, page, admin):
    other = start_server()
    page.send("/admin/name", name=f"  {MARKUP}\r\n Club ")
    admin("notice", MARKUP)
    for each in (server, other):
        eventually(lambda each=each: each.get("/server").json()["notice"] == MARKUP)
        assert each.get("/server").json()["name"] == f"{MARKUP} Club"
    front, escaped = Browser(other).get("/").text, "&lt;b id=&#34;x&#34;&gt;&amp;李雷"
    assert MARKUP not in front
    assert f'og:site_name" content="{escaped} Club"' in front
    assert f'og:description" content="{escaped} · ' in front

    too_long = page.send("/admin/notice", notice="x" * 141)
    assert (too_long.status_code, "x" * 141 in too_long.text) == (422, True)
    assert "plain text" in told(page.send("/admin/name", name="a\0b"))
    admin("name", "")
    eventually(lambda: other.get("/server").json()["name"] is None)


def test_a_secret_daily_is_shown_only_when_held_and_after_the_log_says_so(
    server, clock, page, admin
):
    fast, fair = server.join("Fast"), server.join("Fair")
    fast.play(held := fast.daily(), clock, 1_000)
    fair.play(ranked := fair.daily(), clock, 60_000)

    def frames(run):
        return page.get(f"/api/v1/admin/runs/{run['id']}/frames")

    assert refusal(frames(held)) == (403, "run_hidden")
    assert page.send(f"/admin/runs/{ranked['id']}/uncover").status_code == 422
    page.send(f"/admin/runs/{held['id']}/uncover")
    assert frames(held).json()["player"] == "Fast"
    assert refusal(frames(ranked)) == (403, "run_hidden")
    assert "Host (page)  Saw a secret daily before playing it, in a run by Fast" in admin("log")
    assert "now ranked, at #1" in told(page.send(f"/admin/runs/{held['id']}/approve"))
    pasted = page.get("/admin/runs", run=f"{server.url}/runs/{ranked['id']}?from=chat")
    assert pasted.headers["location"] == f"/admin/runs/{ranked['id']}"


def test_a_way_back_works_once_expires_and_replaces_the_recovery_code(
    server, clock, page, admin, caplog
):
    caplog.set_level(logging.INFO, "mahjong_server")
    lost = server.join("Lost")

    def follow(code):
        return server.post("/sessions/linked", code=code)

    def recovers(code):
        return server.post("/sessions", name="Lost", recovery_code=code).is_success

    lost.recovery_code = follow(admin("way-back", "Lost")).json()["recovery_code"]
    expired = admin("way-back", "Lost").strip()
    clock.advance(DAY)
    assert refusal(follow(expired)) == (401, "wrong_link_code")
    replaced = admin("way-back", "Lost", "--address", f"{server.url}/").strip()
    assert replaced.startswith(f"{server.url}/link#")
    link = link_on(page.confirm("/admin/player/way-back", name="lost"))
    assert not follow(replaced).is_success
    assert recovers(lost.recovery_code)

    back = follow(link.lower()).json()
    assert not follow(link).is_success
    assert (recovers(lost.recovery_code), recovers(back["recovery_code"])) == (False, True)
    assert lost.get("/me").is_success
    unused = link_on(page.confirm("/admin/player/way-back", name="Lost", sign_out="on"))
    assert (lost.get("/me").is_success, recovers(back["recovery_code"])) == (False, False)
    kept = everything_stored(server) + caplog.text
    for secret in (expired, link, unused, back["recovery_code"]):
        assert secret.rpartition("#")[2] not in kept


def test_one_admin_has_no_power_over_another_and_keeps_no_way_into_a_new_one(server, page, admin):
    server.join("Next")
    link = link_on(page.confirm("/admin/player/way-back", name="Next"))
    admin("grant", "Next")
    assert not server.post("/sessions/linked", code=link).is_success
    for action in ("ban", "way-back"):
        assert "is an admin" in told(page.confirm(f"/admin/player/{action}", name="Next"))
    assert admin("admins") == "Host\nNext\n"


def test_an_invitation_is_a_link_that_can_be_withdrawn(start_server, admin):
    server = start_server(invite_only=True)
    first = admin("invite", "--address", server.url).strip()
    server.post("/players", name="Host", invite=first).raise_for_status()
    assert admin("invitations") == "No invitations are open.\n"
    link = admin("invite", "--address", server.url, "--uses", "2", "--label", "The twins").strip()
    assert link.startswith(f"{server.url}/invite#")
    server.post("/players", name="One", invite=link).raise_for_status()
    assert admin("invitations").endswith("admits 1 more  The twins\n")
    listed_id = admin("invitations").split()[0]
    assert refusal(server.post("/players", name="Two", invite=listed_id)) == (403, "wrong_invite")
    admin("uninvite", listed_id)
    assert refusal(server.post("/players", name="Two", invite=link)) == (403, "wrong_invite")
    assert link.rpartition("#")[2] not in everything_stored(server)


def test_a_tournament_is_made_weekly_stopped_and_cancelled_by_commands(server, clock, admin):
    tomorrow = (to_datetime(clock()) + timedelta(days=1)).isoformat()
    server.join().post("/tournaments", name="Cup", game="match", starts_at=tomorrow)
    code = admin("tournaments").split()[0]

    def shown():
        return server.get(f"/tournaments/{code}").json()["tournament"]

    admin("weekly", f"{server.url}/tournaments/{code.lower()}", "--timezone", "asia/taipei")
    assert (shown()["weekly"], shown()["timezone"]) == (True, "Asia/Taipei")
    admin("stop-weekly", f"{server.url}/tournaments/{code}/projector?from=chat")
    assert not shown()["weekly"]
    admin("cancel", code)
    assert shown()["phase"] == "cancelled"
    with pytest.raises(SystemExit, match="tournament"):
        admin("cancel", "nonsense")


def test_an_admin_who_cancels_from_a_tournaments_own_page_is_logged(server, clock, admin):
    host, creator = server.join("Host"), server.join("Mei")
    admin("grant", "Host")
    for player, name in (host, "Rude"), (creator, "Mistake"):
        code = create(creator, clock, name=name).json()["tournament"]["code"]
        player.post(f"/tournaments/{code}/cancel").raise_for_status()
    [entry] = [line for line in admin("log").splitlines() if "Cancelled" in line]
    assert all(word in entry for word in ("Host", "Mei", "Rude"))


def test_commands_print_links_to_the_public_address(server, admin, monkeypatch):
    server.join("Lost")
    monkeypatch.setenv("MAHJONG_PUBLIC_URL", SITE)
    monkeypatch.setenv("MAHJONG_ROOT_PATH", "/mahjong")
    assert admin("invite").startswith(f"{SITE}/mahjong/invite#")
    assert admin("way-back", "Lost").startswith(f"{SITE}/mahjong/link#")
    assert admin("invite", "--address", server.url).startswith(f"{server.url}/invite#")


def test_links_made_on_the_servers_own_machine_use_the_public_address(start_server, clock, admin):
    server = start_server(public_url=SITE)
    page = Browser(server, host := server.join("Host"))
    admin("grant", "Host")
    made = page.send("/admin/invitations", uses="1")
    assert link_on(made).startswith(f"{SITE}/invite#")
    assert "only on this computer" not in made.text
    path = f"/tournaments/{create(host, clock).json()['tournament']['code']}"
    assert f"URL:{SITE}{path}" in host.get(f"{path}/calendar.ics").text
    on_the_network = page.request("GET", path, headers={"Host": "192.168.1.20:8000"})
    assert f"<code>http://192.168.1.20:8000{path}</code>" in on_the_network.text


def test_the_shell_asks_a_person_first_and_logs_their_login(server, admin, monkeypatch):
    class Terminal(io.StringIO):
        def isatty(self):
            return True

    server.join("Rude")
    monkeypatch.setenv("SUDO_USER", "mei")
    monkeypatch.setattr("sys.stdin", Terminal("\ny\n"))
    with pytest.raises(SystemExit, match="Nothing was changed"):
        admin("ban", "Rude")
    admin("ban", "Rude", "--reason", "Rudeness")
    admin("rename", "Rude", "Polite", "--yes")
    assert admin("log").splitlines() == [
        "2026-03-02 12:00 UTC  mei (shell)  Banned Polite  Rudeness",
        "2026-03-02 12:00 UTC  mei (shell)  Renamed Polite  Rude to Polite",
    ]


def test_the_glance_counts_every_process_and_forgets_old_days(
    start_server, clock, admin, monkeypatch
):
    monkeypatch.setattr(attendance, "_STORE_EVERY_S", 0.05)
    server, other = start_server(), start_server()
    page = Browser(server, server.join("Host"))
    admin("grant", "Host")
    quiet, gone = other.join("Quiet"), other.join("Gone")

    def is_on(name):
        return f"<bdi>{name}</bdi>" in page.get("/admin").text.partition("who-is-on")[2]

    gone.get("/me")
    with quiet.stream(quiet.practice()):
        eventually(lambda: is_on("Gone") and is_on("Quiet"))
        clock.advance(240_000)
        eventually(lambda: is_on("Quiet"))
        assert not is_on("Gone")
    assert "<title>2 Mar: 3 players</title>" in page.get("/admin").text
    clock.advance(30 * DAY)
    page.get("/admin")
    assert "2026, 3, 2" not in str(execute(server.database_url, select(schema.visits)))


def test_the_glance_learns_of_a_backup_from_the_database_alone(page, clock, tmp_path):
    assert "<dd>None</dd>" in page.get("/admin").text
    main(["backup", str(tmp_path / "backup")])
    (tmp_path / "backup").unlink()
    [(clock.now,)] = execute(page.server.database_url, select(schema.last_backup))
    assert "<dd>Recent</dd>" in page.get("/admin").text
    clock.advance(2 * DAY)
    assert "<dd>Overdue</dd>" in page.get("/admin").text


def test_a_restored_backup_is_the_last_one(page, tmp_path, monkeypatch):
    main(["backup", str(tmp_path / "backup")])
    [taken] = execute(page.server.database_url, select(schema.last_backup))
    monkeypatch.setenv("MAHJONG_DATABASE_URL", empty := f"sqlite:///{tmp_path / 'empty.db'}")
    main(["restore", str(tmp_path / "backup")])
    assert execute(empty, select(schema.last_backup)) == [taken]


def test_export_and_deletion_cover_what_hosts_keep(server, clock, admin):
    host, player = server.join("Deputy"), server.join("Oldname")
    admin("grant", "Deputy")
    page = Browser(server, host)
    player.play(run := player.daily(), clock, 1_000)
    page.confirm(f"/admin/runs/{run['id']}/void")
    page.confirm("/admin/player/rename", name="Oldname", new_name="Newname")
    page.confirm("/admin/player/way-back", name="Newname")
    page.get("/admin")

    export = player.get("/me/export").json()
    assert [each["action"] for each in export["done_by_hosts"]] == ["void", "rename", "way-back"]
    assert ([day["day"] for day in export["visits"]], len(export["ways_back"])) == ([run["day"]], 1)
    hosts_export = host.get("/me/export")
    assert len(hosts_export.json()["done_as_admin"]) == 3
    assert "Newname" not in hosts_export.text

    for each in (player, host):
        each.post("/me/deletion", recovery_code=each.recovery_code).raise_for_status()
    left = everything_stored(server)
    assert [word for word in ("Deputy", "Oldname", "Newname", run["id"]) if word in left] == []
    assert "A deleted admin (page)  Renamed a deleted player" in admin("log")


@pytest.mark.parametrize(
    "typed", ["", "\0", "%", "x" * 3_000], ids=["empty", "null", "wildcard", "long"]
)
def test_nonsense_in_any_field_is_refused_in_a_sentence(page, typed):
    form = dict.fromkeys(("name", "new_name", "code", "id", "uses"), typed)
    for path in ("player/rename", "player/ban", "invitations", "invitations/withdraw"):
        assert page.confirm(f"/admin/{path}", **form).is_client_error
    assert page.confirm("/admin/tournaments/weekly", **form).is_client_error
    assert page.get("/admin/players", search=typed).is_success
    assert page.request("POST", "/admin/name", content=b"name=%ff").status_code == 400

"""What is announced and when, as a stand-in for the service hears it."""

import asyncio
import gzip
import json
import logging
from contextlib import ExitStack
from datetime import date

import pytest
from sqlalchemy import select, update

from mahjong_art.formatting import day_text
from mahjong_server.cli import main
from mahjong_server.features import Features
from mahjong_server.infra.clock import system_clock
from mahjong_server.infra.settings import Settings
from mahjong_server.infra.storage import schema
from mahjong_server.infra.storage.schema import announcements, announcer
from mahjong_server.ops.announcements import webhook
from mahjong_server.ops.announcements.news import RESULT_FRESH_MS, START_FRESH_MS
from mahjong_server.ops.backups.backup import back_up
from mahjong_server.ops.backups.restore import restore
from mahjong_server.play.tournaments.hosting import cancel
from tests.harness.databases import execute
from tests.harness.deals import USUAL_DAY
from tests.harness.hosts_page import Browser
from tests.harness.servers import DAY, HOUR, ProcessServer, ThreadServer
from tests.harness.waiting import eventually
from tests.harness.webhooks import HANG_UP, SECRET, SITE, STALL, Answer

UNTIL_FINAL_MS = 13 * HOUR


class Process:
    """One process's announcer, which looks for news only when it is told to."""

    def __init__(self, runner, clock, **settings):
        self._run, self._clock = runner.run, clock
        self.features = Features(Settings(**settings), clock)
        self.look()

    def look(self, after_ms=0):
        self._clock.advance(after_ms)
        self._run(self.features.announcer.step())

    def stop(self):
        self._run(self.features.database.close())


@pytest.fixture
def start(processes, database_url, clock, hook):
    def start_process(service="discord", url=database_url):
        process = Process(processes[0], clock, database_url=url, **hook.settings(service))
        stack.callback(process.stop)
        return process

    with ExitStack() as stack:
        yield start_process


@pytest.fixture
def play_day(database_url, clock):
    """Each finishes today's Match in that many seconds, or leaves it open. Then it is noon."""

    def play(**seconds):
        noon, server = clock.now, ThreadServer(clock, database_url=database_url)
        runs = {}
        for name, taken in seconds.items():
            player = server.join(name)
            runs[name] = player.daily()
            if taken:
                player.play(runs[name], clock, taken * 1000)
        server.stop()
        clock.now = noon
        return runs

    return play


@pytest.fixture
def cup(open_tournament):
    return open_tournament("East", "West", name="Friday Cup", public=True, rounds=2)


@pytest.fixture
def finished(start, cup):
    """A process that has one piece of news to post."""
    process = start()
    cup.race("East", "West")
    cup.race("East", "West")
    return process


def test_a_podium_is_posted_once_it_is_final_and_only_once(start, play_day, hook, admin):
    process = start()
    runs = play_day(East=50, South=40, West=60, North=70, Held=1, Void=30, Banned=31)
    admin("void", runs["Void"]["id"])
    admin("ban", "Banned")
    admin("name", "Tile Club")
    process.look(UNTIL_FINAL_MS - 1)
    assert hook.posts == []
    process.look(1)
    process.look(HOUR)
    start().look(HOUR)

    [text] = hook.texts
    title, server, day, _, game, *places, _, link = text.split("\n")
    assert (title, server, game) == (
        "**Yesterday’s podium**",
        "Tile Club",
        "Mahjong Match · 4 players",
    )
    assert [place.split(" · ")[0] for place in places] == ["🥇 South", "🥈 East", "🥉 West"]
    assert day == day_text(date.fromisoformat(str(USUAL_DAY)))
    assert link == f"Race today’s deck: <{SITE}/play/match/daily>"
    assert hook.paths == [f"/api/webhooks/1/{SECRET}?wait=true"]


def test_a_podium_waits_for_the_last_run_to_be_ended(start, play_day, hook, processes):
    process = start()
    play_day(East=50, Gone=None)
    process.look(UNTIL_FINAL_MS)
    assert hook.posts == []
    runner, new_features = processes
    runner.run(new_features().expiry.sweep())
    process.look()
    assert "🥇 East" in hook.texts[0]
    assert "Gone" not in hook.texts[0]


def test_a_day_with_no_results_is_not_posted(start, play_day, hook):
    process = start()
    play_day()
    process.look(UNTIL_FINAL_MS)
    assert hook.posts == []


def test_a_first_start_posts_no_backlog(start, play_day, clock, hook):
    play_day(East=50)
    clock.advance(UNTIL_FINAL_MS + 1)
    start().look(HOUR)
    assert hook.posts == []


@pytest.mark.parametrize(("days_off", "posted"), [(1, 1), (2, 0)])
def test_after_downtime_only_yesterday_is_posted(start, play_day, clock, hook, days_off, posted):
    start()
    play_day(East=50)
    clock.advance(days_off * DAY)
    start().look(HOUR)
    assert len(hook.posts) == posted


def test_a_tournament_is_posted_as_it_starts_and_as_it_ends(start, cup, hook):
    process = start("slack")
    assert hook.posts == []
    for _ in range(2):
        cup.race("West", "East")
        process.look()
    process.look(60_000)
    link = f"{SITE}/tournaments/{cup.code}"
    assert hook.texts == [
        "A tournament has begun\nFriday Cup\n"
        f"Mahjong Sprint · 2 rounds, 30 s apart · 2 players\n{link}",
        "A tournament is over\nFriday Cup\nMahjong Sprint · 2 rounds · 2 players\n\n"
        f"🥇 West · 200 points\n🥈 East · 160 points\n{link}",
    ]


def test_a_tournament_by_link_is_never_posted(start, open_tournament, hook):
    process, private = start(), open_tournament("East", "West", rounds=2)
    for _ in range(2):
        private.race("East", "West")
        process.look()
    assert (private.tournament.phase, hook.posts) == ("finished", [])


def test_a_cancelled_tournament_is_not_posted(start, cup, clock, hook):
    process = start()
    cup.go()
    cup.in_transaction(cancel, cup.code, clock())
    process.look()
    assert hook.posts == []


def test_a_banned_players_tournament_is_not_posted(finished, admin, hook):
    admin("ban", "Host")
    finished.look()
    assert hook.posts == []


def test_stale_news_of_a_tournament_is_dropped(start, cup, hook):
    process = start()
    cup.race("East", "West")
    process.look(START_FRESH_MS)
    cup.race("East", "West")
    process.look(RESULT_FRESH_MS)
    assert (cup.tournament.phase, hook.posts) == ("finished", [])


@pytest.mark.both_databases
def test_processes_that_look_together_post_once(finished, start, processes, clock, hook):
    hook.close()
    everyone = [finished, start(), start()]
    hook.open(hook.port)
    clock.advance(60_000)

    async def look_together():
        await asyncio.gather(*(each.features.announcer.step() for each in everyone))

    processes[0].run(look_together())
    finished.look(60_000)
    assert len(hook.posts) == 1


def test_a_failure_is_tried_again_after_ever_longer_waits(finished, hook):
    hook.answers += [Answer(500), Answer(503)]
    counts = []
    for wait_ms in (0, 4_999, 1, 9_999, 1, 600_000):
        finished.look(wait_ms)
        counts.append(len(hook.posts))
    assert counts == [1, 1, 2, 2, 3, 3]


def test_a_service_that_was_unreachable_is_tried_again(finished, hook):
    hook.close()
    finished.look()
    hook.open(hook.port)
    finished.look(5_000)
    assert len(hook.posts) == 1


@pytest.mark.parametrize(
    ("answer", "wait_ms"),
    [
        (Answer(429, "rate_limited", {"Retry-After": "90"}), 90_000),
        (Answer(429, '{"retry_after": 64.5}'), 64_500),
        (Answer(429, "", {"Retry-After": "nan"}), 60_000),
        (Answer(200, "", {"X-RateLimit-Remaining": "0", "X-RateLimit-Reset-After": "7.5"}), 7_500),
        (Answer(200), 1_000),
    ],
)
def test_every_process_keeps_to_the_rate_limit(start, cup, hook, answer, wait_ms):
    first = start()
    cup.race("East", "West")
    cup.go()
    cup.clock.advance(25_000)
    hook.answers.append(answer)
    first.look()
    cup.play("East")
    cup.play("West")
    cup.pass_time(0)
    second = start()
    second.look(wait_ms - 1)
    assert len(hook.posts) == 1
    second.look(1)
    assert "is over" in hook.texts[1]


@pytest.mark.parametrize("answer", [HANG_UP, Answer(504), Answer(400), Answer(302)])
def test_what_was_refused_or_may_have_been_posted_is_not_sent_again(finished, start, hook, answer):
    hook.answers.append(answer)
    finished.look()
    finished.look(600_000)
    start().look(600_000)
    assert len(hook.posts) == 1


def test_a_webhook_that_is_gone_is_left_alone_until_a_restart(finished, start, hook):
    hook.answers.append(Answer(404, '{"message": "Unknown Webhook", "code": 10015}'))
    finished.look()
    finished.look(600_000)
    assert len(hook.posts) == 1
    start()
    assert len(hook.posts) == 2


@pytest.mark.slow
def test_a_restored_backup_repeats_nothing(start, play_day, database_url, tmp_path, hook):
    process, file, restored = start(), tmp_path / "backup", f"sqlite:///{tmp_path}/restored.db"
    play_day(East=50)
    asyncio.run(back_up(database_url, file))
    process.look(UNTIL_FINAL_MS + 1)
    asyncio.run(restore(restored, file))
    start(url=restored).look(HOUR)
    assert len(hook.posts) == 1


def test_the_address_is_never_logged_or_stored(finished, hook, caplog, database_url, tmp_path):
    caplog.set_level(logging.DEBUG)
    echo = json.dumps({"message": hook.url, "code": SECRET})
    hook.answers += [Answer(500, hook.url), Answer(429, echo), Answer(400, SECRET)]
    for _ in range(3):
        finished.look(60_000)
    asyncio.run(back_up(database_url, tmp_path / "backup"))
    stored = gzip.decompress((tmp_path / "backup").read_bytes()).decode()
    for kept in (caplog.text, stored):
        assert "Discord answered 400" in kept
        assert SECRET not in kept


@pytest.mark.slow
def test_a_stalled_webhook_holds_up_neither_play_nor_stopping(finished, start_server, clock, hook):
    hook.answers.append(STALL)
    server = start_server(**hook.settings())
    eventually(lambda: hook.posts)
    player = server.join("North")
    assert player.play(player.daily(), clock, 50_000)["status"] == "ranked"
    server.stop()
    # Had anything waited for the post, its time would have run out, and that would be recorded.
    [(report,)] = execute(server.database_url, select(announcements.c.report))
    assert report.startswith("No answer has been recorded")
    finished.look(600_000)
    assert len(hook.posts) == 1


@pytest.mark.slow
@pytest.mark.parametrize("database_url", ["postgres"], indirect=True)
def test_two_real_processes_and_a_restart_post_once(database_url, clock, request, hook, running):
    clock.now = system_clock() - 600_000
    cup = request.getfixturevalue("cup")
    cup.race("East", "West")
    cup.race("East", "West")
    servers = [running(ProcessServer(database_url=database_url, **hook.settings())) for _ in "ab"]
    eventually(lambda: execute(database_url, select(announcer)))
    hook.answers.append(Answer(429, "", {"Retry-After": "1"}))
    execute(database_url, update(announcer).values(since=0))  # Both find the news at once.
    posted = select(announcements.c.tries).filter_by(outcome="posted")
    assert eventually(lambda: execute(database_url, posted)) == [(2,)]

    for server in servers:
        server.kill()
        server.start()
    # A process looks for news about once for each of its pulses.
    have_looked = select(schema.processes).where(
        schema.processes.c.pulses > 3, schema.processes.c.stored_until > system_clock()
    )
    eventually(lambda: len(execute(database_url, have_looked)) == 2)
    assert len(hook.posts) == 2


@pytest.mark.slow
def test_the_hosts_page_says_how_the_last_post_went(finished, start_server, admin, hook):
    hook.answers.append(Answer(400))
    finished.look()
    pages = []
    for name, settings in (("Ada", hook.settings()), ("Bo", {})):
        server = start_server(**settings)
        host = server.join(name)
        admin("grant", name)
        pages.append(Browser(server, host).get("/admin").text)
    assert "Discord answered 400" in pages[0]
    assert SECRET not in pages[0]
    assert "No webhook is set" in pages[1]


@pytest.fixture
def send_test(hook, monkeypatch, capsys):
    def run(service="discord"):
        for name, value in hook.settings(service).items():
            monkeypatch.setenv(f"MAHJONG_{name.upper()}", value)
        main(["test-webhook"])
        return capsys.readouterr().out

    return run


def test_a_command_posts_a_test_before_the_server_has_ever_run(send_test, hook, data_dir):
    assert (
        send_test("slack") == f"Posted to Slack. Check that its link opens this server: {SITE}/\n"
    )
    assert hook.texts[0].startswith("A test from Mahjong Race")
    assert not (data_dir / "server.db").exists()


def test_the_test_names_the_server(admin, send_test, hook):
    admin("name", "Tile Club")
    send_test()
    assert "\nTile Club\n" in hook.texts[0]


@pytest.mark.parametrize(
    ("service", "answer", "said"),
    [
        ("discord", Answer(404, '{"code": 10015}'), "404: the webhook has been deleted"),
        ("discord", Answer(401, '{"code": 50027}'), "cut short or mistyped"),
        (
            "slack",
            Answer(410, "channel_is_archived"),
            "Slack answered 410: the channel is archived",
        ),
        ("slack", Answer(429, "", {"Retry-After": "30"}), "asks for 30 s"),
        ("slack", Answer(301, "", {"Location": f"/{SECRET}"}), "no redirect"),
        ("slack", Answer(400, "[" * 100_000), "refused the message"),
        ("slack", HANG_UP, "may or may not"),
    ],
)
def test_the_command_says_what_went_wrong(send_test, hook, service, answer, said):
    hook.answers.append(answer)
    with pytest.raises(SystemExit, match=said) as stopped:
        send_test(service)
    assert SECRET not in str(stopped.value)
    assert len(hook.posts) == 1


def test_the_command_gives_up_on_a_service_that_never_answers(send_test, hook, monkeypatch):
    monkeypatch.setattr(webhook, "PATIENCE_S", 0.3)
    hook.answers.append(STALL)
    with pytest.raises(SystemExit, match=r"did not answer within 0\.3 seconds"):
        send_test()


def test_the_command_names_unusable_certificates(send_test, hook, monkeypatch, tmp_path):
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "absent.pem"))
    with pytest.raises(SystemExit, match=r"certificate settings are unusable.*nothing was sent"):
        send_test()
    assert hook.posts == []


def test_the_command_says_when_no_webhook_is_set():
    with pytest.raises(SystemExit, match="MAHJONG_WEBHOOK_URL"):
        main(["test-webhook"])


def test_a_webhook_with_no_public_address_stops_the_start(hook, monkeypatch):
    monkeypatch.setenv("MAHJONG_WEBHOOK_URL", hook.url)
    monkeypatch.setenv("MAHJONG_WEBHOOK_SERVICE", "slack")
    with pytest.raises(SystemExit, match="needs MAHJONG_PUBLIC_URL"):
        main(["serve", "--port", "0"])

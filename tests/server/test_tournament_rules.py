"""How a tournament goes from round to round, through its services."""

import asyncio
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from mahjong_protocol import tournament_words as words
from mahjong_server.infra.clock import to_datetime, to_ms
from mahjong_server.infra.outages import RECONNECT_MS
from mahjong_server.infra.storage import schema
from mahjong_server.ops.admin.bans import PlayerBans
from mahjong_server.ops.admin.moderation import RunModeration
from mahjong_server.ops.own_data.erasure import erase
from mahjong_server.play.tournaments import hosting
from mahjong_server.play.tournaments.scheduler import LATE_COUNTDOWN_MS, WAIT_FOR_PLAYERS_MS
from mahjong_server.play.tournaments.weekly import following_week
from mahjong_server.players.hosts import Host
from tests.harness.databases import execute
from tests.harness.direct_rooms import problem_from
from tests.harness.tournaments import HUMAN_MS

WEEK_MS = 7 * 86_400_000


def figures(cup, number=1):
    return {name: entrant.rounds[number - 1].figure for name, entrant in cup.standings.items()}


def wins(cup, name):
    return cup.run(cup.features.profiles.of("sprint", name)).tournament_wins


def test_rounds_start_by_themselves_each_on_one_fresh_deck(open_tournament, database_url):
    cup, decks = open_tournament("A", "B", rounds=2, break_s=20), []
    for wait_ms, phase in (60_000, "upcoming"), (20_000, "break"):
        cup.pass_time(wait_ms - 1)
        assert cup.tournament.phase == phase
        cup.go()
        a, b = cup.racers().values()
        assert (a.setup, a.mode, a.clock_starts_by) == (b.setup, "race", cup.clock())
        decks.append(a.setup)
        cup.pass_time(HUMAN_MS)
        cup.play("B")
        cup.pass_time(1)
        cup.play("A")
        cup.pass_time(0)
    assert decks[0] != decks[1]
    assert (cup.points, cup.tournament.status) == ([("B", 200), ("A", 160)], "Won by B")
    assert [(win.name, win.code, win.entrants) for win in wins(cup, "B")] == [("Cup", None, 2)]
    assert wins(cup, "A") == execute(database_url, schema.ratings.select()) == []


@pytest.mark.slow
def test_people_join_late_miss_a_round_and_come_back(open_tournament):
    cup = open_tournament("A", "B", rounds=4)
    cup.race("A", "B")
    cup.join("Late")
    cup.connected.remove("A")
    cup.race("Late", "B")
    cup.pass_time(0)
    cup.connected.add("A")
    cup.race("A", "Late", "B")
    assert cup.points == [("B", 230), ("A", 200), ("Late", 180)]
    cup.race("A", "Late", "B")
    assert cup.points == [("A", 300), ("Late", 260), ("B", 230)]
    missed = cup.standings["A"].rounds[1]
    assert (missed.figure, missed.dropped, missed.run_id) == ("Missed", True, None)


def test_only_those_who_finish_or_stay_at_it_score(open_tournament):
    cup = open_tournament("First", "Slow", "Slower", "Resigner", "Leaver", "Idle", "Script")
    cup.go()
    cup.play("Script")
    cup.pass_time(HUMAN_MS)
    cup.play("First")
    cup.play("Slow", slice(-1))
    cup.play("Slower", slice(1))
    for name in "Resigner", "Leaver":
        cup.play(name, slice(-1))
    cup.play("Resigner", ["resign"])
    cup.leave("Leaver")
    cup.pass_time(0)
    assert cup.tournament.closes_at == to_datetime(cup.clock() + 60_000)
    cup.pass_time(60_000)
    assert cup.points[:4] == [("First", 100), ("Slow", 80), ("Slower", 70), ("Resigner", 0)]
    assert list(figures(cup).values())[3:6] == ["Resigned", "Left", "No move"]
    assert (cup.standings["Script"].points, cup.standings["Leaver"].has_left) == (0, True)


def test_nobody_waits_on_someone_who_has_gone_or_never_began(open_tournament):
    cup = open_tournament("A", "Gone", "Idle")
    cup.go()
    cup.pass_time(HUMAN_MS)
    cup.play("Gone", slice(1))
    cup.connected.remove("Gone")
    cup.play("A")
    for ms in 19_999, 0:
        cup.pass_time(ms)
    assert cup.tournament.phase == "racing"
    for ms in 1, 0:
        cup.pass_time(ms)
    assert cup.tournament.phase == "break"
    assert figures(cup) == {"A": "0:25.00", "Gone": "Left", "Idle": "No move"}


@pytest.mark.slow
def test_a_leader_cannot_end_it_or_undo_a_round_by_leaving(open_tournament):
    cup = open_tournament("A", "B", "Early")
    cup.leave("Early")
    cup.race("A", "B")
    cup.leave("A")
    cup.race("B")
    cup.race("B")
    assert (cup.points, cup.tournament.winners) == ([("B", 280), ("A", 100)], ["B"])
    assert problem_from(cup.join, "C") == (409, "tournament_over")


def test_with_too_few_it_waits_and_then_starts_or_is_called_off(open_tournament):
    cup = open_tournament("A")
    cup.pass_time(60_000)
    assert cup.tournament.phase == "waiting"
    cup.join("B")
    cup.pass_time(1_000)
    assert to_ms(cup.tournament.next_round_at) == cup.clock() + LATE_COUNTDOWN_MS
    cup.leave("B")
    for ms in LATE_COUNTDOWN_MS, WAIT_FOR_PLAYERS_MS:
        assert not cup.tournament.is_over
        cup.pass_time(ms)
    assert (cup.tournament.phase, cup.tournament.note) == ("cancelled", words.CALLED_OFF)


def test_when_everyone_has_gone_it_ends_with_the_rounds_played(open_tournament):
    cup = open_tournament("A", "B")
    cup.race("A", "B")
    cup.connected.clear()
    for ms in 30_000, WAIT_FOR_PLAYERS_MS:
        cup.pass_time(ms)
    assert (cup.tournament.winners, cup.tournament.note) == (["A"], words.ENDED_EARLY)


def test_cancelling_stops_the_round_and_nobody_wins(open_tournament):
    cup = open_tournament("A", "B")
    cup.race("A", "B")
    cup.go()
    run_id, cancel = cup.racers()["A"].id, cup.features.tournaments.cancel
    assert problem_from(cup.run, cancel(cup.player("A"), cup.code)) == (403, "not_host")
    cup.run(cancel(cup.player("B")._replace(is_admin=True), cup.code))
    cup.pass_time(0)
    assert cup.run(cup.features.run_queries.result_of(run_id)).ended == "expired"
    assert (cup.tournament.phase, cup.tournament.winners, wins(cup, "A")) == ("cancelled", [], [])
    assert cup.points == [("A", 100), ("B", 80)]


def test_standings_and_wins_follow_voids_bans_and_deletions(open_tournament):
    cup = open_tournament("A", "B", "C", "D", rounds=1)
    cup.race("A", "B", "C", "D")
    host = Host(cup.features.database, cup.clock, shell_user="root")

    def winners():
        on_profiles = [name for name in cup.standings if wins(cup, name)]
        assert cup.tournament.winners == on_profiles == [cup.points[0][0]]
        return on_profiles

    cup.run(RunModeration(host).void(cup.standings["A"].rounds[0].run_id))
    assert (winners(), cup.points) == (["B"], [("B", 100), ("C", 80), ("D", 70), ("A", 0)])
    cup.run(PlayerBans(host).ban("B", None))
    assert (winners(), cup.tournament.entrants) == (["C"], 3)
    cup.run(PlayerBans(host).unban("B"))
    assert winners() == ["B"]
    for name in "B", "Host":
        cup.in_transaction(erase, cup.player(name).id, cup.clock())
    assert (winners(), cup.tournament.creator) == (["C"], None)


def test_a_held_run_scores_once_it_is_approved(open_tournament):
    cup = open_tournament("A", "Quick", rounds=1)
    cup.go()
    cup.play("Quick")
    cup.pass_time(HUMAN_MS)
    cup.play("A")
    cup.pass_time(0)
    assert cup.tournament.winners == ["A"]
    moderation = RunModeration(Host(cup.features.database, cup.clock, shell_user="root"))
    cup.run(moderation.approve(cup.standings["Quick"].rounds[0].run_id))
    assert (cup.tournament.winners, cup.points) == (["Quick"], [("Quick", 100), ("A", 80)])


def test_a_racer_whose_only_rival_is_deleted_still_has_their_round(open_tournament):
    cup = open_tournament("A", "B")
    cup.go()
    cup.in_transaction(erase, cup.player("B").id, cup.clock())
    cup.pass_time(HUMAN_MS)
    cup.play("A")
    cup.pass_time(0)
    assert cup.points == [("A", 100)]


def test_a_round_that_fell_due_in_an_outage_waits_for_people_to_come_back(open_tournament):
    cup = open_tournament("A", "B", rounds=2)
    cup.race("A", "B")
    cup.restart(after_ms=3_600_000)
    cup.pass_time(0)
    assert (cup.tournament.phase, cup.tournament.note) == ("break", words.PUT_OFF)
    assert to_ms(cup.tournament.next_round_at) >= cup.clock() + RECONNECT_MS
    cup.race("A", "B")
    assert cup.points == [("A", 200), ("B", 160)]


@pytest.mark.parametrize(("finished_after_ms", "counts"), [(0, False), (20_000, True)])
def test_a_round_is_raced_again_only_if_an_outage_hid_a_finish(
    open_tournament, finished_after_ms, counts
):
    cup = open_tournament("A", "B", rounds=1)
    cup.go()
    cup.pass_time(HUMAN_MS)
    cup.play("A")
    cup.play("B", slice(1))
    cup.restart(after_ms=120_000)
    cup.pass_time(finished_after_ms)
    reconnecting = schema.runs.update().values(
        sockets=2, connected_at=cup.clock() - finished_after_ms
    )
    own = reconnecting.filter_by(player_id=cup.player("B").id)
    cup.in_transaction(lambda connection: connection.execute(own))
    cup.play("B", slice(1, None))
    cup.pass_time(0)
    if not counts:
        assert (cup.tournament.note, cup.points) == (words.RACED_AGAIN, [("A", 0), ("B", 0)])
        cup.race("A", "B")
    assert (cup.tournament.phase, cup.points) == ("finished", [("A", 100), ("B", 80)])


@pytest.mark.parametrize(
    ("first", "then"),
    [
        ("2026-03-01T19:00:00", ["2026-03-08T23:00:00Z", "2026-03-15T23:00:00Z"]),
        ("2026-03-01T02:30:00", ["2026-03-08T07:30:00Z", "2026-03-15T06:30:00Z"]),
        ("2026-10-25T01:30:00", ["2026-11-01T05:30:00Z", "2026-11-08T06:30:00Z"]),
    ],
    ids=["forward", "skipped hour", "repeated hour"],
)
def test_a_weekly_hour_holds_when_the_clocks_change(first, then):
    for expected in then:
        first, instant = following_week(first, ZoneInfo("America/New_York"), 0)
        assert to_datetime(instant) == datetime.fromisoformat(expected)


def test_each_week_makes_the_next_until_it_is_stopped(open_tournament):
    cup = open_tournament("A", "B", timezone="America/New_York")
    first, starts_at = cup.code, to_ms(cup.tournament.starts_at)
    cup.in_transaction(hosting.make_weekly, first, cup.clock())
    cup.go()
    cup.pass_time(0)
    cup.code = cup.tournament.next_code
    second = cup.tournament
    assert (second.weekly, second.entrants, second.name) == (True, 0, "Cup")
    assert to_ms(second.starts_at) == starts_at + WEEK_MS - 3_600_000
    cup.in_transaction(hosting.cancel, cup.code, cup.clock())
    cup.pass_time(3 * WEEK_MS)
    cup.code = cup.tournament.next_code
    assert to_ms(cup.tournament.starts_at) == starts_at + 4 * WEEK_MS - 3_600_000
    cup.in_transaction(hosting.stop_weekly, first, cup.clock())
    cup.in_transaction(hosting.cancel, cup.code, cup.clock())
    cup.pass_time(0)
    assert (cup.tournament.weekly, cup.tournament.next_code) == (False, None)


@pytest.mark.both_databases
def test_processes_that_act_together_deal_score_and_repeat_once(open_tournament, database_url):
    cup = open_tournament("A", "B")
    cup.in_transaction(hosting.make_weekly, cup.code, cup.clock())
    schedulers = [cup.new_features().tournament_scheduler for _ in range(3)]

    async def all_step():
        await asyncio.gather(*(scheduler.step() for scheduler in schedulers))

    cup.features.tournament_scheduler.step = all_step
    cup.race("A", "B")
    assert cup.tournament.rounds_played == 1
    counted = schema.rounds, schema.runs, schema.tournaments
    assert [len(execute(database_url, table.select())) for table in counted] == [1, 2, 2]

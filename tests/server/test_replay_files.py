import pytest

from mahjong_protocol.replay_checks import verify
from tests.harness.rooms import begin_race, gather
from tests.harness.servers import DAY, HOUR
from tests.harness.waiting import eventually
from tests.harness.wire import refusal


def download(viewer, run):
    return viewer.get(f"/runs/{run['id']}/replay")


def verified(viewer, run):
    return verify(download(viewer, run).raise_for_status().content).replay


def test_a_dailys_file_gains_its_seed_only_when_the_day_is_revealed(server, clock):
    player = server.join("李雷")
    run = player.daily()
    result = player.play(run, clock, 60_000)
    clock.set("2026-03-03T00:59:59.999Z")
    early = download(player, run)
    clock.advance(1)
    daily = server.get("/dailies/match/2026-03-02").json()
    assert daily["seed"] not in early.text
    assert verify(early.content).replay.seed is None
    replay = verified(server, run)
    assert (replay.seed, replay.commitment) == (daily["seed"], daily["commitment"])
    assert (replay.player, replay.result.score) == ("李雷", result["score"])


def test_a_file_is_refused_while_its_run_is_open_or_hidden(server, clock):
    player, racing = server.join("A"), server.join("B")
    run = player.daily()
    assert refusal(download(player, run)) == (409, "run_open")
    player.play(run, clock, 60_000)
    racing.daily()
    for outsider in [racing, server]:
        assert refusal(download(outsider, run)) == (403, "run_hidden")
    assert refusal(download(server, {"id": "0" * 32})) == (404, "no_such_run")


def test_a_file_is_a_small_download_that_does_not_change_as_ranks_do(server, clock):
    slow, fast = server.join("Slow"), server.join("Fast")
    run = slow.daily()
    slow.play(run, clock, 90_000)
    first = download(slow, run)
    fast.play(fast.daily(), clock, 60_000)
    assert download(slow, run).content == first.content
    assert len(first.content) < 8_000
    name = f"match-2026-03-02-{run['id'][:8]}.json"
    assert first.headers["content-disposition"] == f'attachment; filename="{name}"'


def test_a_ranked_run_whose_clock_started_before_its_first_move_verifies(server, clock):
    player = server.join()
    run = player.daily()
    clock.advance(20_000)
    player.play(run, clock, 60_000)
    assert verified(player, run).times_ms[0] == 5_000


@pytest.mark.parametrize("mode", ["daily", "practice"])
def test_a_run_that_the_server_expired_verifies(server, clock, mode):
    player = server.join()
    run = getattr(player, mode)()
    with player.stream(run) as stream:
        stream.move(1, "a1b1")
    clock.advance(DAY)
    eventually(lambda: player.run(run)["result"])
    replay = verified(player, run)
    assert (replay.moves, replay.times_ms) == (["a1b1", "expire"], [0, HOUR])


def test_a_race_verifies_against_its_seed_with_its_clock_from_go(server, clock):
    path, players = gather(server, "A", "B")
    run, _ = begin_race(path, players, clock)
    clock.advance(2_000)
    players[0].play(run, clock, 60_000)
    replay = verified(players[0], run)
    assert (replay.mode, replay.times_ms[0], replay.commitment) == ("race", 2_000, None)
    assert replay.seed

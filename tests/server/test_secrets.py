import json
import logging

from sqlalchemy import select

from mahjong_server.infra.storage.schema import dailies
from tests.harness.databases import execute
from tests.harness.wire import moves_to_finish, refusal


def test_a_run_shows_only_to_those_who_have_earned_it_until_the_day_is_revealed(server, clock):
    owner, done, racing, idle = (server.join(name) for name in ["A", "B", "C", "D"])
    run = owner.daily()
    path = f"/runs/{run['id']}"
    done.play(done.daily(), clock, 1_000, ["a1b1", "resign"])
    racing.daily()
    assert owner.get(path).status_code == done.get(path).status_code == 200
    clock.set("2026-03-03T00:59:59Z")
    for outsider in [idle, server]:
        assert refusal(outsider.get(path)) == (403, "run_hidden")
    clock.advance(1_000)
    assert server.get(path).json()["deal"] == run["deal"]


def test_a_ranked_run_that_is_still_open_earns_nothing(server, clock):
    leader, racing = server.join("A"), server.join("B")
    run = leader.daily()
    leader.play(run, clock, 60_000)
    racing.daily()
    assert refusal(racing.get(f"/runs/{run['id']}")) == (403, "run_hidden")


def test_no_message_or_log_shows_the_seed_early(server, clock, database_url, caplog):
    caplog.set_level(logging.INFO)
    [(seed,)] = execute(database_url, select(dailies.c.seed).filter_by(game="match"))
    player = server.join()
    run = player.daily()
    with player.stream(run) as stream:
        stream.move(1, "nonsense")
        stream.burst(moves_to_finish(run))
        stream.until("result")
    seen = [json.dumps(run), json.dumps(stream.heard), json.dumps(player.daily())]
    for path in [
        "/dailies/match",
        "/dailies/match/today",
        "/leaderboards/match/daily/today",
        "/me/runs",
        f"/runs/{run['id']}",
    ]:
        seen.append(player.get(path).raise_for_status().text)
    assert not [text for text in [*seen, caplog.text] if seed in text]
    assert player.token not in caplog.text

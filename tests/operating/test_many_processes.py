import psutil
import pytest

from mahjong_client.api import Client
from mahjong_engine.match.careless import careless_moves
from mahjong_server import cli
from mahjong_server.play.rooms.room_feed import RoomFeed
from tests.harness.relay import Relay
from tests.harness.rooms import gather, look_in
from tests.harness.servers import ProcessServer
from tests.harness.waiting import eventually


@pytest.mark.slow
def test_a_live_race_across_two_processes_outlives_one_of_them(
    postgres_url, redis, running, stock_deals
):
    stock_deals(postgres_url)
    settings = {"database_url": postgres_url, "redis_url": redis.url, "review_rate": 0}
    doomed, survivor = running(ProcessServer(**settings)), running(ProcessServer(**settings))
    balancer = running(Relay(doomed.port))
    with Client(balancer.address) as east, Client(survivor.url) as west:
        east.join("East")
        west.join("West")
        code = east.open_room().code
        with east.enter_room(code) as east_room, west.enter_room(code) as west_room:
            for room in (east_room, west_room):
                room.ready()
            for room in (east_room, west_room):
                room.wait_until(lambda room=room: room.run)
            with east.play(east_room.run) as first, west.play(west_room.run) as second:
                line = list(careless_moves(first.state))
                for move in line[:5]:
                    first.play(move)
                west_room.wait_until(lambda: getattr(west_room.glimpses.get("East"), "seq", 0) == 5)
                doomed.kill()
                balancer.target = ("127.0.0.1", survivor.port)
                for live in (first, second):
                    for move in line[len(live.moves) :]:
                        live.play(move)
                    live.wait()
            east_room.wait_until(lambda: east_room.room.phase == "lobby")
            played = east_room.room.round
            assert [(p.name, p.result.ended) for p in played.players] == [
                ("East", "played"),
                ("West", "played"),
            ]
            assert "interrupted" in played.note
        assert west.standings("ratings").entries == []


def test_redis_carries_news_between_processes(start_server, redis, monkeypatch):
    monkeypatch.setattr(RoomFeed, "poll_s", 3_600)  # With no polling, only news can tell.
    here, there = start_server(redis_url=redis.url), start_server(redis_url=redis.url)
    path, [host] = gather(here, "Host")
    with look_in(there, path) as onlooker:
        onlooker.until("room")
        host.post(f"{path}/ready")
        assert onlooker.until("room")["room"]["members"][0]["ready"]


def test_processes_share_a_rate_limit_and_carry_on_without_redis(start_server, redis):
    here, there = (start_server(redis_url=redis.url, signups_per_hour=1) for _ in range(2))
    here.join("A")
    assert there.post("/players", name="B").status_code == 429
    redis.stop()
    assert [there.post("/players", name=name).status_code for name in "BC"] == [201, 429]


@pytest.mark.slow
def test_several_workers_serve_one_port_and_pool_their_metrics(
    postgres_url, redis, running, stock_deals
):
    stock_deals(postgres_url)
    server = running(
        ProcessServer("--workers", "2", database_url=postgres_url, redis_url=redis.url)
    )
    assert len(psutil.Process(server.process.pid).children()) >= 2
    for name in "ABCDEF":
        server.http.post("/players", json={"name": name}, headers={"Connection": "close"})
    wanted = 'route="/api/v1/players",status="201"} 6.0'
    eventually(lambda: wanted in server.get(f"{server.url}/metrics").text)
    workers = psutil.Process(server.process.pid).children()
    server.kill()
    eventually(lambda: not any(w.is_running() and w.status() != "zombie" for w in workers))


@pytest.mark.parametrize(
    "setting",
    [("MAHJONG_REDIS_URL", "redis://unused"), ("MAHJONG_DATABASE_URL", "postgres://unused")],
)
def test_more_than_one_worker_needs_both_postgres_and_redis(monkeypatch, setting):
    monkeypatch.setenv(*setting)
    with pytest.raises(SystemExit, match=r"needs Postgres.*Redis"):
        cli.main(["serve", "--workers", "2"])

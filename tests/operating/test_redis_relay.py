import asyncio

from mahjong_server.infra import pubsub_relay
from mahjong_server.infra.pubsub import PubSub
from mahjong_server.infra.pubsub_relay import RedisRelay
from tests.harness.relay import Relay


def test_a_link_that_goes_silent_is_replaced(redis, running, monkeypatch, caplog):
    monkeypatch.setattr(pubsub_relay, "_HEARTBEAT_S", 0.05)
    monkeypatch.setattr(pubsub_relay, "_RETRY_PAUSE_S", 0.05)
    network, here, there = running(Relay(redis.port)), PubSub(), PubSub()
    heard = []
    monkeypatch.setattr(here, "deliver", heard.append)

    async def pass_on(topic):
        async with asyncio.timeout(10):
            while topic not in heard:
                there.announce(topic)
                await asyncio.sleep(0.02)

    async def lose_the_link():
        relays = RedisRelay(f"redis://{network.address}", here), RedisRelay(redis.url, there)
        tasks = [asyncio.create_task(relay.relay_forever()) for relay in relays]
        await pass_on("before")
        network.forget()
        await pass_on("after")
        for task in tasks:
            task.cancel()

    asyncio.run(lose_the_link())
    assert "Redis is away" in caplog.text

"""Carries notices between processes, through Redis. Without it, listeners only hear later."""

import asyncio
import logging
import secrets

from redis.asyncio import Redis
from redis.exceptions import RedisError

from mahjong_server.infra.pubsub import PubSub

_log = logging.getLogger(__name__)
_CHANNEL = "mahjong:news"
_BATCH_S = 0.02
_RETRY_PAUSE_S = 1


class RedisRelay:
    def __init__(self, url: str, pubsub: PubSub) -> None:
        self._url = url
        self._pubsub = pubsub
        self._sender = secrets.token_hex(8)
        self._unsent: set[str] = set()
        self._has_unsent = asyncio.Event()
        pubsub.pass_on = self._queue

    async def relay_forever(self) -> None:
        was_up = True
        while True:
            try:
                # A subscriber never writes, so only a health check finds that its link is dead.
                async with Redis.from_url(
                    self._url, socket_timeout=5, socket_connect_timeout=2, health_check_interval=15
                ) as redis:
                    await redis.publish(_CHANNEL, self._sender)  # To know that it answers.
                    was_up = True
                    async with asyncio.TaskGroup() as both:
                        both.create_task(self._send(redis))
                        both.create_task(self._listen(redis))
            except* (RedisError, OSError) as failures:
                if was_up:
                    _log.warning(
                        "Redis is away, so changes are polled for: %s", failures.exceptions[0]
                    )
                was_up = False
            self._unsent.clear()
            await asyncio.sleep(_RETRY_PAUSE_S)

    def _queue(self, topic: str) -> None:
        self._unsent.add(topic)
        self._has_unsent.set()

    async def _send(self, redis: Redis) -> None:
        while True:
            await self._has_unsent.wait()
            self._has_unsent.clear()
            topics, self._unsent = self._unsent, set()
            await redis.publish(_CHANNEL, " ".join([self._sender, *topics]))
            await asyncio.sleep(_BATCH_S)

    async def _listen(self, redis: Redis) -> None:
        async with redis.pubsub(ignore_subscribe_messages=True) as subscription:
            await subscription.subscribe(_CHANNEL)
            while True:
                if message := await subscription.get_message(timeout=1):
                    sender, *topics = message["data"].decode(errors="replace").split(" ")
                    for topic in topics if sender != self._sender else ():
                        self._pubsub.deliver(topic)

"""Carries notices between processes, through Redis. Without it, listeners only hear later."""

import asyncio
import logging
import secrets
from contextlib import suppress

from redis.asyncio import Redis
from redis.exceptions import RedisError

from mahjong_server.infra.pubsub import PubSub

_log = logging.getLogger(__name__)
_CHANNEL = "mahjong:news"
_BATCH_S = 0.02
_RETRY_PAUSE_S = 1
_HEARTBEAT_S = 1.0
_MISSED_HEARTBEATS = 3
_PATIENCE_S = 2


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
                async with Redis.from_url(
                    self._url, socket_timeout=_PATIENCE_S, socket_connect_timeout=_PATIENCE_S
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
            with suppress(TimeoutError):  # A notice with no topics is the heartbeat.
                async with asyncio.timeout(_HEARTBEAT_S):
                    await self._has_unsent.wait()
            self._has_unsent.clear()
            topics, self._unsent = self._unsent, set()
            await redis.publish(_CHANNEL, " ".join([self._sender, *topics]))
            _heed_cancellation()
            await asyncio.sleep(_BATCH_S)

    async def _listen(self, redis: Redis) -> None:
        async with redis.pubsub(ignore_subscribe_messages=True) as subscription:
            await subscription.subscribe(_CHANNEL)
            # A subscriber never writes, so only missing its own heartbeats shows a dead link.
            missed = 0
            while missed <= _MISSED_HEARTBEATS:
                _heed_cancellation()
                missed += 1
                if message := await subscription.get_message(timeout=_HEARTBEAT_S):
                    missed = 0
                    sender, *topics = message["data"].decode(errors="replace").split(" ")
                    for topic in topics if sender != self._sender else ():
                        self._pubsub.deliver(topic)
        raise TimeoutError("it has gone silent")


def _heed_cancellation() -> None:
    """redis-py writes under `wait_for`, which before Python 3.12 can swallow a cancellation."""
    if (task := asyncio.current_task()) and task.cancelling():
        raise asyncio.CancelledError

"""The loop that posts the news. Every process runs one, and only one posts each piece."""

import logging
from contextlib import suppress

from mahjong_server.infra.clock import Clock
from mahjong_server.infra.identity import read_identity
from mahjong_server.infra.storage.database import AlreadyWritten, Database, retry_while_unavailable
from mahjong_server.ops.announcements import queries
from mahjong_server.ops.announcements.delivery import Delivery, Outcome
from mahjong_server.ops.announcements.destination import Destination
from mahjong_server.ops.announcements.news import News, NewsFinder
from mahjong_server.ops.announcements.webhook import post
from mahjong_server.play.rooms.polling import PollingLoop

_log = logging.getLogger(__name__)


class Announcer(PollingLoop):
    """It holds no transaction while it waits for the service, and nothing waits for it."""

    def __init__(
        self, database: Database, finder: NewsFinder, destination: Destination, clock: Clock
    ) -> None:
        super().__init__(clock)
        self._database = database
        self._finder = finder
        self._destination = destination
        self._has_begun = False

    async def step(self) -> None:
        if not self._has_begun:
            with suppress(AlreadyWritten):  # Another process began at the same moment.
                async with self._database.write() as connection:
                    await queries.begin_announcing(connection, self._clock())
            self._has_begun = True
        if news := await self._next_due():
            await self._announce(news)

    async def _next_due(self) -> News | None:
        now = self._clock()
        async with self._database.read() as connection:
            if (since := await queries.announcing_since(connection, now)) is None:
                return None
            found = await self._finder.find(connection, since, now)
            not_due = await queries.not_due(connection, [news.key for news in found], now)
        return next((news for news in found if news.key not in not_due), None)

    async def _announce(self, news: News) -> None:
        message = await news.compose()
        async with self._database.write() as connection:
            if not await queries.claim(connection, news.key, self._clock()):
                return
            identity = await read_identity(connection)
        if message:
            delivery = await post(self._destination, message.on_server(identity.name))
        else:
            delivery = Delivery(Outcome.EMPTY, "There was nothing to post.")
        is_well = delivery.outcome in (Outcome.POSTED, Outcome.EMPTY)
        fields = {"announcement": news.key.split()[0], "outcome": delivery.outcome}
        level = logging.INFO if is_well else logging.WARNING
        _log.log(level, "%s", delivery.report, extra={"fields": fields})
        await retry_while_unavailable(lambda: self._record(news, delivery))

    async def _record(self, news: News, delivery: Delivery) -> None:
        async with self._database.write() as connection:
            await queries.record(connection, news.key, delivery, self._clock())

"""Ruling on runs."""

import re

from sqlalchemy import exists, select

from mahjong_protocol.problems import Code
from mahjong_protocol.runs import TRY, Status
from mahjong_server.infra.problems import Problem
from mahjong_server.infra.storage.schema import admin_log, players, results
from mahjong_server.ops.admin.ending import end_runs
from mahjong_server.ops.admin.refusals import refusal
from mahjong_server.ops.admin.statuses import set_status
from mahjong_server.play.runs.queries import RunQueries
from mahjong_server.play.runs.record import RunRecord
from mahjong_server.players.hosts import Action, Host
from mahjong_server.results.leaderboards.daily_ranking import DailyRanking

_RUN_ID = re.compile(r"\b[0-9a-f]{32}\b")


class RunModeration:
    def __init__(self, host: Host, run_queries: RunQueries | None = None) -> None:
        """A server hands over its own queries, which replay long runs off its event loop."""
        self._host = host
        self._database = host.database
        self._run_queries = run_queries or RunQueries(host.database, DailyRanking())

    async def find(self, typed: str) -> RunRecord:
        """By its id, or the address of its replay."""
        found = _RUN_ID.search(typed.lower())
        try:
            return await self._run_queries.by_public_id(found[0] if found else "")
        except Problem:
            detail = f"No run has the id {typed!r}. It is 32 hex digits."
            raise Problem(Code.NO_SUCH_RUN, detail) from None

    async def approve(self, typed: str) -> str:
        run = await self.find(typed)
        is_held_race = run.mode == "race" and is_held(run)
        if not (run.ranked or run.mode == TRY or is_held_race):
            raise refusal(f"{title_of(run)} is not a ranked attempt, so it cannot be ranked.")
        if run.result is None:
            raise refusal(f"{title_of(run)} is still open.")
        if run.result.status == "ranked":
            return f"{title_of(run)} was already ranked."
        async with self._database.write() as connection:
            if await connection.scalar(select(players.c.banned_at).filter_by(id=run.player_id)):
                raise refusal(f"{run.player_name} is banned. Unban them first.")
            status: Status = "ranked" if run.ranked else "unranked"
            await set_status(connection, results.c.run_id == run.id, status)
            await self._host.log(connection, Action.APPROVE, run.player_id, run_id=run.public_id)
        if is_held_race:
            return f"{title_of(run)} is no longer held. A race that has ended keeps its places."
        if run.mode == TRY:
            return f"{title_of(run)} now counts for records."
        result = await self._run_queries.result_of(run.id)
        return f"{title_of(run)} is now ranked, at #{result.rank}."

    async def void(self, typed: str) -> str:
        run = await self.find(typed)
        await end_runs(self._database, [run.id], self._host.clock)
        async with self._database.write() as connection:
            await set_status(connection, results.c.run_id == run.id, "void")
            await self._host.log(connection, Action.VOID, run.player_id, run_id=run.public_id)
        return f"{title_of(run)} {'is now' if run.result else 'was ended, and is now'} void."

    async def uncover(self, run: RunRecord) -> str:
        """Lets this admin see a held run of a daily that is still secret from them."""
        if not is_held(run):
            raise refusal("Only a held run can be seen before its daily has been played.")
        async with self._database.write() as connection:
            await self._host.log(connection, Action.WATCH, run.player_id, run_id=run.public_id)
        return "The log now says that you have seen this deal."

    async def has_uncovered(self, run: RunRecord) -> bool:
        entry = exists().where(
            admin_log.c.admin_id == self._host.admin_id,
            admin_log.c.action == Action.WATCH.value,
            admin_log.c.run_id == run.public_id,
        )
        async with self._database.read() as connection:
            return bool(await connection.scalar(select(entry)))


def is_held(run: RunRecord) -> bool:
    return run.result is not None and run.result.status == "held"


def can_approve(run: RunRecord) -> bool:
    is_void = run.result is not None and run.result.status == "void"
    return is_held(run) or (is_void and (run.ranked or run.mode == TRY))


def title_of(run: RunRecord) -> str:
    if run.mode == TRY:
        return f"{run.player_name}'s try"
    return f"{run.player_name}'s {f'run of {run.day}' if run.day else f'{run.mode} run'}"

"""Changing results' statuses. Totals, records and tournaments' ranks always change with them."""

from functools import partial

from sqlalchemy import ColumnElement, select, update

from mahjong_protocol.runs import Status
from mahjong_server.infra.storage.schema import dailies, results, runs, tries
from mahjong_server.infra.storage.transaction import Transaction
from mahjong_server.play.tournaments.standings import recount_places_of
from mahjong_server.results.leaderboards.record_counting import recount_tries
from mahjong_server.results.leaderboards.totals import monday_of, recount


async def set_status(
    connection: Transaction,
    which: ColumnElement[bool],
    status: Status | ColumnElement[str],
    status_before_ban: ColumnElement[str] | None = None,
) -> int:
    """`which` is true of the rows of `results` to change. Returns how many there were."""
    days = select(runs.c.player_id, dailies.c.game, dailies.c.day).select_from(
        runs.join(results).join(dailies, dailies.c.id == runs.c.daily_id)
    )
    rows = await connection.execute(days.where(which))
    weeks = {(row.player_id, row.game, monday_of(row.day)) for row in rows}
    triers = select(tries.c.player_id).join(results, results.c.run_id == tries.c.run_id)
    player_ids = set(await connection.scalars(triers.where(which)))
    racers = select(runs.c.player_id).join(results).where(runs.c.mode == "race", which)
    racer_ids = set(await connection.scalars(racers))
    change = update(results).where(which).values(status=status, status_before_ban=status_before_ban)
    changed = (await connection.scalars(change.returning(results.c.id))).all()
    for player_id, game, monday in sorted(weeks):
        for statement in recount(player_id, game, monday):
            await connection.execute(statement)
    for player_id in sorted(player_ids):
        await connection.run_sync(partial(recount_tries, player_id))
    for player_id in sorted(racer_ids):
        await recount_places_of(connection, player_id)
    return len(changed)

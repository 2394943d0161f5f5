import asyncio

import pytest
from sqlalchemy import Engine, bindparam, event, insert, select, text, update

from mahjong_server.infra.storage import move_log
from mahjong_server.infra.storage.database import AlreadyWritten, Database, DatabaseUnavailable
from mahjong_server.infra.storage.move_log import LoggedMove, MoveAppend, MoveLog
from mahjong_server.infra.storage.schema import instances, invitations, moves
from mahjong_server.infra.storage.transaction import RowWrite
from tests.harness.databases import execute

pytestmark = pytest.mark.both_databases


def in_one_group(database_url, appends):
    """Each append's outcome, and how many transactions it took."""

    async def run():
        database, commits = Database(database_url), []
        async with database.write() as connection:
            engine = await connection.run_sync(lambda plain: plain.engine)
        event.listen(engine, "commit", commits.append)
        log = MoveLog(database)
        waiting = asyncio.gather(*map(log.append, appends), return_exceptions=True)
        writer = asyncio.create_task(log.write_forever())
        outcomes = await waiting
        writer.cancel()
        await database.close()
        return [type(outcome) if outcome else None for outcome in outcomes], len(commits)

    return asyncio.run(run())


def three_instances(server, database_url):
    player = server.join()
    for _ in range(3):
        player.practice()
    return [row.id for row in execute(database_url, select(instances).order_by(instances.c.id))]


CLOSE = update(instances).where(instances.c.id == bindparam("ended")).values(deadline=None)


def ending(instance_id, *texts):
    closing = RowWrite(CLOSE, {"ended": instance_id})
    return MoveAppend(
        instance_id, [LoggedMove(n, 0, t, 0) for n, t in enumerate(texts, 1)], [closing]
    )


def test_many_games_share_one_commit(server, database_url):
    appends = [ending(each, "a1b1") for each in three_instances(server, database_url)]
    assert in_one_group(database_url, appends) == ([None] * 3, 1)


def test_a_groups_rows_share_a_statement_and_are_there_for_its_other_writes(server, database_url):
    statements, seen = [], []

    def note(_connection, statement, *_):
        statements.append(statement)

    def count_open(connection):
        seen.append(
            len(connection.execute(select(instances).where(instances.c.deadline > 0)).all())
        )

    first, *others = [ending(each, "a1b1") for each in three_instances(server, database_url)]
    event.listen(Engine, "before_execute", note)
    try:
        in_one_group(database_url, [first._replace(also=[count_open, *first.also]), *others])
    finally:
        event.remove(Engine, "before_execute", note)
    assert sum(statement is CLOSE for statement in statements) == 1
    assert seen == [0]


def test_a_conflict_inside_a_group_costs_only_its_own_instance(server, database_url):
    first, loser, last = three_instances(server, database_url)
    in_one_group(database_url, [MoveAppend(loser, [LoggedMove(1, 0, "theirs", 0)])])
    group = [ending(first, "one"), ending(loser, "ours", "later"), ending(last, "one", "two")]
    assert in_one_group(database_url, group)[0] == [None, AlreadyWritten, None]
    log = execute(database_url, select(moves.c["instance_id", "move"]).order_by(*moves.primary_key))
    assert log == [(first, "one"), (loser, "theirs"), (last, "one"), (last, "two")]
    still_open = select(instances.c.id).where(instances.c.deadline.is_not(None))
    assert execute(database_url, still_open) == [(loser,)]


def test_a_socket_that_loses_to_another_writer_reloads_and_tells_its_client(server, database_url):
    player = server.join()
    run = player.practice()
    with player.stream(run) as loser:
        [(instance_id,)] = execute(database_url, select(instances.c.id))
        in_one_group(database_url, [MoveAppend(instance_id, [LoggedMove(1, 0, "a1b1", 0)])])
        loser.burst(["c1d1", "e1f1"])
        answers = [loser.receive(), loser.receive()]
        assert [(m["seq"], m["code"]) for m in answers] == [(1, "conflict"), (2, "conflict")]
        assert loser.hello(player.token)["moves"] == ["a1b1"]
        assert loser.move(2, "e1f1") == {"type": "ack", "seq": 2}
    assert player.run(run)["moves"] == ["a1b1", "e1f1"]


def test_a_commit_of_unknown_outcome_is_acknowledged_once_it_is_known(server, monkeypatch):
    really_write = MoveLog._write

    async def write_but_lose_the_answer(log, group):
        monkeypatch.setattr(MoveLog, "_write", really_write)
        await really_write(log, group)
        raise DatabaseUnavailable("connection lost")

    player = server.join()
    run = player.practice()
    with player.stream(run) as stream:
        monkeypatch.setattr(MoveLog, "_write", write_but_lose_the_answer)
        assert stream.move(1, "resign") == {"type": "ack", "seq": 1}
        assert stream.receive()["ended"] == "resigned"
    assert player.run(run)["moves"] == ["resign"]


def invite(name):
    row = {"hash": name, "uses_left": 1, "created_at": 0}
    return lambda connection: connection.execute(insert(invitations), row).rowcount


def shared(database_url, *works):
    """What each of them came to, when all were queued for one commit."""

    async def run():
        database = Database(database_url)
        log = MoveLog(database)
        waiting = asyncio.gather(*map(log.share_commit, works), return_exceptions=True)
        writer = asyncio.create_task(log.write_forever())
        outcomes = await waiting
        writer.cancel()
        await database.close()
        return [type(each) if isinstance(each, Exception) else each for each in outcomes]

    return asyncio.run(run())


def test_a_write_that_the_database_cannot_take_fails_alone(database_url):
    def nonsense(connection):
        connection.execute(text("SELECT * FROM nowhere"))

    assert shared(database_url, invite("a"), nonsense, invite("b")) == [1, DatabaseUnavailable, 1]


def test_nobody_is_told_of_a_conflict_that_may_be_anothers(database_url, monkeypatch):
    monkeypatch.setattr(move_log, "_SPLITTING_TIMEOUT_S", -1)
    assert shared(database_url, invite("a"), invite("a"), invite("b")) == [DatabaseUnavailable] * 3


def test_a_commit_that_may_have_landed_is_not_made_again(database_url, monkeypatch):
    really_write, names = MoveLog._write, iter("abcdef")

    async def write_but_lose_the_answer(log, group):
        await really_write(log, group)
        raise DatabaseUnavailable("connection lost")

    def invite_another(connection):
        return invite(next(names))(connection)

    monkeypatch.setattr(MoveLog, "_write", write_but_lose_the_answer)
    assert shared(database_url, invite_another, invite_another) == [DatabaseUnavailable] * 2
    assert len(execute(database_url, select(invitations))) == 2

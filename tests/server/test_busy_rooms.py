"""Neither a room's history nor one host's bots cost other players anything."""

import asyncio

from sqlalchemy import Engine, event

from mahjong_server.infra.turns import current_owner
from tests.harness.direct_rooms import HUMAN_MS
from tests.harness.waiting import eventually


def race_once(room):
    room.begin_race()
    room.pass_time(HUMAN_MS)  # Any sooner, and the run would be held for review.
    room.play("East")
    room.play("South", ["a1b1", "resign"])
    room.pass_time(0)


def test_each_round_is_added_to_a_rooms_tally_once(open_room):
    room, sums = open_room("East", "South"), []

    def note(_connection, _cursor, statement, *_):
        if "sum(contestants.points)" in statement:
            sums.append(statement)

    event.listen(Engine, "before_cursor_execute", note)
    try:
        for rounds in 1, 2:
            race_once(room)
            assert [[member.wins for member in room.view.members] for _ in range(3)] == [
                [rounds, 0]
            ] * 3
            assert len(sums) == rounds
    finally:
        event.remove(Engine, "before_cursor_execute", note)
    counted = room.view.members
    room.features = room.new_features()
    assert room.view.members == counted


def test_bots_are_planned_once_and_in_their_hosts_turn(open_room, clock):
    rooms = [open_room("East"), open_room("West")]
    for room in rooms:
        for _ in range(2):
            room.add_bot(room.view.host, "novice")
        room.begin_race()
    room, owners = rooms[0], []
    features = room.features

    async def never_answer(*_):
        owners.append(current_owner())
        await asyncio.Future()

    async def watch_the_queue():
        features.workers.race_bots.run = never_answer
        running = asyncio.create_task(features.race_bots.run())
        await asyncio.to_thread(eventually, lambda: len(owners) == 4)
        clock.advance(11_000)  # Their claims run out while they wait.
        await features.race_bots.step()
        for _ in range(10):
            await features.run_queries.count_open(0)
        running.cancel()
        await asyncio.wait([running])

    room.run(watch_the_queue())
    assert sorted(owners) == sorted([rooms[0].player("East").id, rooms[1].player("West").id] * 2)

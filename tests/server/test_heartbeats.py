"""Every kind of socket answers a heartbeat."""

from datetime import datetime

from mahjong_server.infra.clock import to_ms
from tests.harness.rooms import gather, look_in
from tests.harness.tables import Chair, lay_table
from tests.harness.wire import moves_to_finish


def answer(socket):
    socket.send({"type": "heartbeat"})
    return socket.until("heartbeat")


def test_a_run_answers_with_its_clock(server, clock):
    player = server.join()
    run = player.daily()
    with player.stream(run) as stream:
        clock.advance(4_000)
        looking = answer(stream)
        stream.move(1, moves_to_finish(run)[0])
        clock.advance(2_500)
        playing = answer(stream)
    assert looking == {"type": "heartbeat", "heard": 0, "elapsed_ms": 0, "looking_ms": 11_000}
    assert playing == {"type": "heartbeat", "heard": 1, "elapsed_ms": 2_500, "looking_ms": 0}


def test_rooms_and_tables_answer_with_the_time(server, clock):
    room, _ = gather(server, "East")
    table, [player] = lay_table(server, "fujian", "South")
    with look_in(server, room) as onlooker, Chair(server, table, player) as chair:
        for socket in onlooker, chair:
            assert to_ms(datetime.fromisoformat(answer(socket)["now"])) == clock()

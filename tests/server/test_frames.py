"""However a client's bytes are cut up, its moves arrive whole, once and in order."""

import json

import pytest
from websockets.frames import Frame, Opcode

MOVES = ["a1b1", "c1d1", "e1f1", "resign"]


def frame(seq, opcode=Opcode.TEXT, mask=True, **extra):
    text = json.dumps({"type": "move", "seq": seq, "move": MOVES[seq - 1], **extra})
    return Frame(opcode, text.encode()).serialize(mask=mask)


def in_two_fragments(seq):
    text = json.dumps({"type": "move", "seq": seq, "move": MOVES[seq - 1]}).encode()
    halves = Frame(Opcode.TEXT, text[:9], fin=False), Frame(Opcode.CONT, text[9:])
    return b"".join(half.serialize(mask=True) for half in halves)


PING = Frame(Opcode.PING, b"").serialize(mask=True)
SECOND_MOVES = {
    "plain": frame(2),
    "long": frame(2, padding="x" * 200),
    "in fragments": in_two_fragments(2),
    "after a ping": PING + frame(2),
    "after a malformed frame": frame(2, Opcode.BINARY) + frame(2),
}


@pytest.fixture
def database_url(sqlite_url):
    return sqlite_url


def test_every_spelling_of_a_frame_keeps_its_place(server):
    player = server.join()
    for name, second in SECOND_MOVES.items():
        for cut in (0, 1, 6, 20):
            with player.stream(run := player.practice()) as stream:
                stream.write(frame(1) + second[:cut])
                stream.until("ack", seq=1)
                stream.write(second[cut:] + frame(3) + frame(4))
                stream.until("result")
            assert player.run(run)["moves"] == MOVES, (name, cut)


def test_an_unmasked_frame_closes_the_socket_and_nothing_after_it_counts(server):
    player = server.join()
    with player.stream(run := player.practice()) as stream:
        stream.write(frame(1, mask=False) + frame(1))
        assert stream.close_code() == 1002
    assert player.run(run)["moves"] == []

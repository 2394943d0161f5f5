"""A socket lasts only as long as the token that opened it."""

from contextlib import suppress
from unittest.mock import AsyncMock

import pytest
from sqlalchemy import select
from websockets.exceptions import ConnectionClosed

from mahjong_server.infra.storage.schema import moves
from mahjong_server.players.signed_in_sockets import SignedInSockets
from tests.harness.databases import execute
from tests.harness.rooms import look_in
from tests.harness.tables import Chair, deal_from, lay_table
from tests.harness.wire import Player, moves_to_finish


def signed_in_again(player, server):
    code = player.recovery_code
    signed_in = server.post("/sessions", name=player.name, recovery_code=code).json()
    return Player(server, signed_in | {"recovery_code": code})


@pytest.fixture
def unwatched(monkeypatch):
    """As in the moment before the server next looks at its sockets' tokens."""
    monkeypatch.setattr(SignedInSockets, "close_revoked", AsyncMock())


def sign_out(player, admin):
    player.request("DELETE", "/me/sessions/current").raise_for_status()


def sign_out_from_elsewhere(player, admin):
    other = signed_in_again(player, player.server)
    other.request("DELETE", "/me/sessions/others").raise_for_status()


def reset(player, admin):
    admin("reset-code", player.name, "--sign-out")


def ban(player, admin):
    admin("ban", player.name)


def delete(player, admin):
    player.post("/me/deletion", recovery_code=player.recovery_code).raise_for_status()


@pytest.mark.both_databases
def test_a_revoked_token_stores_no_move_and_another_carries_on(unwatched, server, clock):
    player = server.join()
    run = player.daily()
    first, *rest = moves_to_finish(run)
    with player.stream(run) as stream:
        stream.move(1, first)
        clock.advance(60_000)
        other = signed_in_again(player, server)
        other.request("DELETE", "/me/sessions/others")
        with suppress(ConnectionClosed):
            stream.burst(rest, first_seq=2)
        assert stream.close_code() == 4401
    stored = other.run(run)
    assert (stored["moves"], stored["result"]) == ([first], None)
    assert other.play(run, clock, 0)["status"] == "ranked"


def test_a_revoked_token_makes_no_move_at_a_table(unwatched, server, admin, monkeypatch):
    deal_from(monkeypatch)
    path, [ann] = lay_table(server, "fujian", "Ann")
    with Chair(server, path, ann) as chair:
        reset(ann, admin)
        move = {"prompt": chair.view["prompt"], "move": chair.view["you"]["moves"][-1]}
        chair.send({"type": "move", "hand": chair.table["hand"], **move})
        assert chair.close_code() == 4401
    assert execute(server.database_url, select(moves).where(moves.c.actor == 0)) == []


@pytest.mark.slow
def test_every_socket_closes_however_its_token_dies_in_whichever_process(start_server, admin):
    here, elsewhere = start_server(), start_server()
    ways = {sign_out: 4401, sign_out_from_elsewhere: 4401, reset: 4401, ban: 4401, delete: 4404}
    opened = {}
    for way in [*ways, None]:
        path, [player] = lay_table(elsewhere, "fujian", way.__name__ if way else "Bystander")
        sockets = [player.stream(player.practice(), here), look_in(here, path, player.token)]
        opened[way] = player, [*sockets, Chair(here, path, player)]
    for way in ways:
        way(opened[way][0], admin)
    for way, code in ways.items():
        assert [socket.close_code() for socket in opened[way][1]] == [code] * 3, way
    with opened[None][1][0] as stream, opened[None][1][1], opened[None][1][2]:
        assert stream.move(1, "a1b1")["type"] == "ack"

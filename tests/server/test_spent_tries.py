"""Deleting an account gives no second ranked try."""

import pytest
from sqlalchemy import select

from mahjong_server.infra.storage.schema import spent_tries
from tests.harness.databases import execute
from tests.harness.servers import HOUR
from tests.harness.waiting import eventually


def delete(player):
    player.post("/me/deletion", recovery_code=player.recovery_code).raise_for_status()


def notice(viewer, name):
    return viewer.get("/profiles/match", name=name).json()["notice"]


@pytest.mark.both_databases
def test_a_name_has_one_ranked_try_a_day_and_its_mark_goes_when_the_day_closes(server, clock):
    first = server.join("Mei Lin")
    first.daily()
    delete(first)
    second = server.join("mei lin")
    assert not second.daily()["ranked"]
    delete(second)
    third = server.join("Mei Lin")
    assert not third.daily()["ranked"]
    assert third.post("/runs", game="solitaire", mode="daily").json()["ranked"]
    assert notice(third, "Mei Lin")
    assert notice(server.join("Stranger"), "Mei Lin") is None
    [kept] = execute(server.database_url, select(spent_tries))
    assert "mei" not in str(kept).lower()

    clock.advance(12 * HOUR)
    assert third.daily()["ranked"]
    eventually(lambda: not execute(server.database_url, select(spent_tries)))


def test_only_a_try_at_an_open_day_is_kept_and_the_host_can_give_it_back(server, clock, admin):
    player = server.join("East")
    player.daily()
    clock.advance(24 * HOUR)
    player.practice()
    delete(player)
    assert execute(server.database_url, select(spent_tries)) == []

    player = server.join("East")
    assert player.daily()["ranked"]
    delete(player)
    namesake = server.join("East")
    assert "can race 2026-03-03" in admin("give-back", "East")
    assert namesake.daily()["ranked"]

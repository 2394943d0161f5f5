"""What is kept of hands: profiles, standings, exports, and what deleting a player leaves."""

import pytest

from mahjong_server import cli
from tests.harness.tables import (
    QUICK_SEEDS,
    THREE_GOLDS,
    Chair,
    deal_from,
    hurry,
    lay_table,
    play_on,
)
from tests.harness.wire import refusal


@pytest.fixture
def played(server, monkeypatch):
    """Three people and a bot, at the end of the third hand. Cy left after the first."""
    deal_from(monkeypatch, *[THREE_GOLDS] * 3)
    path, players = lay_table(server, "fujian", "Ann", "Bo", "Cy")
    chairs = [Chair(server, path, player) for player in players[:2]]
    players[2].post(f"{path}/leave")
    payments = []
    for number in 1, 2, 3:
        for chair in chairs:
            chair.when(lambda table, number=number: table["view"]["hand_number"] == number)
        payments.append(chairs[0].view["result"]["payments"])
        for chair in chairs if number < 3 else chairs[:1]:
            assert chair.ask("ready") == "ack"
    return players, chairs, payments


def standings(server):
    entries = server.get("/tables/fujian/standings").json()["entries"]
    return [(entry["name"], entry["score"], entry["played"], entry["wins"]) for entry in entries]


def profile(server, name, **page):
    return server.get("/tables/fujian/profile", name=name, **page).raise_for_status().json()


@pytest.mark.parametrize("database_url", ["postgres"], indirect=True)
def test_hands_are_listed_and_added_up_for_people_who_held_their_seats(server, played):
    _, _, payments = played
    anns, bos, cys, _ = zip(*payments, strict=True)
    expected = [
        (name, sum(paid), len(paid), sum(payment > 0 for payment in paid))
        for name, paid in [("Ann", anns), ("Bo", bos), ("Cy", cys[:1])]
    ]
    assert standings(server) == sorted(expected, key=lambda entry: -entry[1])
    assert server.get("/tables/hong-kong/standings").json()["entries"] == []
    assert '"Cy"' in server.get("/tables/fujian/standings", format="csv").text

    newer = profile(server, "cy", limit=2)
    older = profile(server, "cy", before=newer["next"])
    assert [(h["number"], h["payment"], h["counted"]) for h in newer["hands"] + older["hands"]] == [
        (3, cys[2], False),
        (2, cys[1], False),
        (1, cys[0], True),
    ]
    assert (older["next"], standings(server)[older["rank"] - 1][0]) == (None, "Cy")
    bot = profile(server, "Expert Bot 1")
    assert (bot["bot"], bot["rank"], bot["played"], len(bot["hands"])) == (True, None, 0, 3)
    assert refusal(server.get("/tables/match/standings")) == (404, "no_such_game")
    assert refusal(server.get("/hands/%00/replay")) == (404, "no_such_hand")


def test_a_deleted_or_banned_player_leaves_the_standings_and_the_game_goes_on(
    server, played, monkeypatch
):
    (_, bo, _), (anns, _), payments = played
    export = bo.get("/me/export").json()
    assert [hand["payment"] for hand in export["hands"]] == [paid[1] for paid in payments]
    assert export["table_standings"][0]["played"] == 3
    bo.post("/me/deletion", recovery_code=bo.recovery_code).raise_for_status()

    sitter = anns.when(lambda table: table["view"]["hand_number"] == 4)["sitters"][1]
    assert (sitter["name"], sitter["stand_in"]) == ("Deleted player", True)
    replay = server.get(f"/hands/{export['hands'][0]['id']}/replay").json()
    assert [player["name"] for player in replay["players"][:2]] == ["Ann", "Deleted player"]

    monkeypatch.setenv("MAHJONG_DATABASE_URL", server.database_url)
    cli.main(["admin", "ban", "Cy"])
    assert [entry[0] for entry in standings(server)] == ["Ann"]
    cli.main(["admin", "unban", "Cy"])
    assert {entry[0] for entry in standings(server)} == {"Ann", "Cy"}


def test_whoever_left_comes_last_in_the_game_though_their_seat_won(server, monkeypatch):
    hurry(monkeypatch)
    deal_from(monkeypatch, QUICK_SEEDS["fujian"])
    path, players = lay_table(server, "fujian", "Ann", "Bo", "Cy", length="1-hand")
    anns, bos, cys = (Chair(server, path, player) for player in players)
    play_on([cys, anns, bos], until=lambda view: "win" in view["you"]["moves"])
    players[2].post(f"{path}/leave")
    for chair in anns, bos:
        if chair.view["you"]["moves"]:
            assert chair.play("pass") == "ack"
    assert anns.when(lambda table: table["is_over"])["view"]["result"]["winner"] == 2
    last = server.get(path).json()["round"]["players"][-1]
    assert (last["name"], last["place"]) == ("Cy", 4)

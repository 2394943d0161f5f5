"""After a second version of a game is released, what was begun under the first stays under it."""

from dataclasses import replace

from mahjong_engine.registry import SOLO_GAMES, TABLE_GAMES
from mahjong_engine.table import FUJIAN, TableGame
from mahjong_protocol.hand_checks import verify_hand
from mahjong_protocol.replay_checks import verify
from mahjong_protocol.replay_reading import read_document
from tests.harness.rules import SmallMatch, release
from tests.harness.servers import DAY
from tests.harness.tables import THREE_GOLDS, Chair, deal_from, lay_table


class FujianWithoutThreeGolds(TableGame):
    rules_version = 2

    def __init__(self):
        super().__init__(replace(FUJIAN.rules, wins_at_once=lambda hand, gold: False))


def test_a_stored_run_keeps_its_rules_and_a_new_run_gets_the_latest(server, monkeypatch):
    player = server.join("Ann")
    old = player.post("/runs", game="match", mode="practice", seed="game-0").json()
    release(monkeypatch, SOLO_GAMES, SmallMatch())
    new = player.post("/runs", game="match", mode="practice", seed="game-0").json()
    assert (old["rules_version"], new["rules_version"]) == (1, 2)
    for run, answer, tiles_left in (old, "ack", 136), (new, "rejected", 18):
        with player.stream(run) as stream:
            assert stream.move(1, "f5g5")["type"] == answer
            stream.send({"type": "move", "seq": 2 if answer == "ack" else 1, "move": "resign"})
            assert stream.until("result")["tiles_left"] == tiles_left
        checked = verify(player.get(f"/runs/{run['id']}/replay").content)
        assert checked.replay.rules_version == run["rules_version"]


def test_an_old_days_par_is_replayed_under_that_days_rules(server, clock, monkeypatch):
    day = server.get("/dailies/match/today").json()["date"]
    clock.advance(2 * DAY)
    path = f"/runs/{server.get(f'/dailies/match/{day}').json()['par_run_id']}"
    before = server.get(path).raise_for_status().json()
    release(monkeypatch, SOLO_GAMES, SmallMatch())
    assert server.get(path).json() == before


def test_a_stored_hand_keeps_its_rules_after_a_restart(start_server, monkeypatch):
    deal_from(monkeypatch, THREE_GOLDS)
    first = start_server()
    path, [player] = lay_table(first, "fujian", "Ann")
    with Chair(first, path, player) as chair:
        chair.when(lambda table: table["view"]["result"])
        hand, result = chair.table["hand"], chair.view["result"]
    first.stop()
    release(monkeypatch, TABLE_GAMES, FujianWithoutThreeGolds())
    second = start_server()
    with Chair(second, path, player) as chair:
        chair.when(lambda table: table["hand"] == hand)
        assert chair.view["result"] == result
        assert chair.ask("ready") == "ack"
        chair.when(lambda table: table["hand"] != hand)
    replay = verify_hand(read_document(second.get(f"/hands/{hand}/replay").content))
    assert (replay.rules_version, replay.result.winner) == (1, result["winner"])

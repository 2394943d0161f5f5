"""The SDK at a table."""

import re
from pathlib import Path

import pytest

from mahjong_client import cli
from mahjong_client.api import Client
from mahjong_engine import IllegalMove
from tests.harness.tables import QUICK_SEEDS, best_move, deal_from, hurry

pytestmark = pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)


@pytest.mark.slow
def test_a_move_made_while_the_server_is_away_lands_once_and_the_hand_verifies(
    start_server, monkeypatch, tmp_path, capsys
):
    hurry(monkeypatch)
    deal_from(monkeypatch, QUICK_SEEDS["hong-kong"])
    server = start_server()
    with Client(server.url) as client:
        client.join("Ann")
        code = client.open_room(game="hong-kong").code
        with client.enter_room(code) as room, room.table() as live:
            room.fill_with_bots("expert")
            room.ready()
            live.wait_until(lambda: live.moves)
            with pytest.raises(IllegalMove):
                live.play("pass")
            first, move = live.table, best_move(live.table.view)
            server.stop()
            live.play(move)
            assert (live.pending, live.moves) == (move, [])
            start_server(port=server.port)
            while live.wait_until(lambda: live.offers or live.table.view["result"]) or live.offers:
                live.play(best_move(live.table.view))
            live.ready()
            live.wait_until(lambda: live.table.hand != first.hand and live.is_saved)
            assert live.rejection is None
            live.play(move, seen=first)
            live.wait_until(lambda: live.rejection)
            assert live.rejection.code == "wrong_hand"
        [listed] = client.table_profile("hong-kong", "Ann").hands
        assert client.table_standings("hong-kong").entries[0].score == listed.payment
        hand = client.hand(listed.id)
    (file := tmp_path / hand.file_name).write_bytes(hand.as_file())
    cli.main(["verify", str(file)])
    assert re.search(r"Result +Expert Bot 2 wins.*Verified", capsys.readouterr().out, re.DOTALL)


def test_the_manuals_table_example_runs(server, monkeypatch, capsys):
    hurry(monkeypatch)
    deal_from(monkeypatch, QUICK_SEEDS["fujian"])
    manual = (Path(__file__).parents[2] / "docs" / "sdk.md").read_text("utf-8")
    [example] = [
        code for code in re.findall(r"```python\n(.*?)```", manual, re.S) if ".table" in code
    ]
    exec(example.replace("localhost:8000", server.url), {})
    assert re.fullmatch(r"\[(-?\d+, ){3}-?\d+\]\n", capsys.readouterr().out)

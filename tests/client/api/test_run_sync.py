import json

from mahjong_client.api import Run
from mahjong_client.api.run_sync import RunSync
from mahjong_engine.registry import SOLO_GAMES
from tests.reference_games import REFERENCE_GAMES


def test_messages_and_fields_from_a_newer_server_are_ignored():
    game = SOLO_GAMES["match"]
    deal = {"deck": REFERENCE_GAMES["game-0"]["deck"].split()}
    run = Run.model_construct(deal=deal, moves=[], times_ms=[], ranked=False, result=None)
    sync = RunSync(game, run, "token", clock=lambda: 0)
    sync.receive(json.dumps({"type": "fireworks"}))
    sync.receive(json.dumps({"type": "ack", "seq": 3, "colour": "red"}))
    assert sync.saved_count == 3

import pytest

from mahjong_client.api import Client
from mahjong_client.local.private_server import PrivateServer


@pytest.mark.slow
def test_a_private_server_that_dies_comes_back_at_its_address(tmp_path, stock_private_server):
    stock_private_server(tmp_path)
    private = PrivateServer(tmp_path)
    try:
        with Client(private.start()) as client:
            client.join("East")
            with client.play(client.start_practice()) as live:
                private._process.kill()
                live.resign()
                assert live.wait(60).ended == "resigned"
    finally:
        private.stop()

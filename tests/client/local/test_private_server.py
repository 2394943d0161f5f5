import httpx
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


@pytest.mark.slow
def test_a_private_server_never_links_to_a_hosts_public_address(
    tmp_path, stock_private_server, monkeypatch
):
    monkeypatch.setenv("MAHJONG_PUBLIC_URL", "https://club.example")
    stock_private_server(tmp_path)
    private = PrivateServer(tmp_path)
    try:
        url = private.start()
        assert f"--server {url}<" in httpx.get(f"{url}/join", trust_env=False).text
    finally:
        private.stop()


@pytest.mark.slow
def test_a_private_server_ignores_the_webhook_of_a_host(
    tmp_path, stock_private_server, monkeypatch, hook
):
    monkeypatch.setenv("MAHJONG_WEBHOOK_URL", hook.url)  # Alone, it would stop the start.
    stock_private_server(tmp_path)
    private = PrivateServer(tmp_path)
    try:
        with Client(private.start()) as client:
            assert client.join("East").name == "East"
    finally:
        private.stop()

"""Opening the private server to the local network, and closing it again."""

from collections.abc import Callable
from functools import partial

from mahjong_client.api import Client
from mahjong_client.invitations import network_address
from mahjong_client.private_server import PRIVATE
from mahjong_client.scenes.confirm import ConfirmScene
from mahjong_client.ui.scene import Scene
from mahjong_client.ui.stage import Stage


def address_for_others(stage: Stage) -> str | None:
    if stage.session.server != PRIVATE:
        return stage.session.server
    private = stage.private_server
    address = network_address() if private.is_open_to_network else None
    return f"http://{address}:{private.port}" if address else None


def can_host(stage: Stage) -> bool:
    return stage.session.server == PRIVATE and not stage.private_server.is_open_to_network


def is_hosting(stage: Stage) -> bool:
    return stage.session.server == PRIVATE and stage.private_server.is_open_to_network


def offer_hosting(scene: Scene, find_room: Callable[[Client], str]) -> None:
    """If the player agrees, the game starts afresh in the room whose code is found."""
    private, token = scene.stage.private_server, scene.stage.session.client.token

    def open_up() -> str:
        private.open_to_network()
        with Client(private.start(), token) as client:
            return find_room(client)

    detail = (
        "Anyone on it can then join your private server, and see its players and boards, "
        "until you stop or close the game."
    )
    host = partial(_restart_server, scene, open_up)
    question = ConfirmScene(
        scene.stage, "Open to this network?", detail, "Not now", "Open it", host
    )
    question.yes_look = "plain"
    scene.stage.push(question)


def stop_hosting(scene: Scene) -> None:
    _restart_server(scene, scene.stage.private_server.close_to_network)


def _restart_server(scene: Scene, work: Callable[[], str | None]) -> None:
    scene.is_listening = False  # The session is about to be replaced.

    def failed(error: Exception) -> None:
        scene.is_listening = True
        scene.complain(error)

    scene.ask(work, partial(scene.stage.connect, PRIVATE), failed)

"""Opening the private server to the local network, and closing it again."""

from collections.abc import Callable
from functools import partial

from mahjong_client.api import Client
from mahjong_client.api.address import is_loopback
from mahjong_client.local.private_server import PRIVATE
from mahjong_client.screens.shared.invitations import network_address
from mahjong_client.ui.confirm_dialog import ConfirmDialog
from mahjong_client.ui.context import AppContext
from mahjong_client.ui.screen import Screen


def address_for_others(context: AppContext) -> str | None:
    if context.session.server != PRIVATE:
        return context.session.server
    private = context.private_server
    address = network_address() if private.is_open_to_network else None
    return f"http://{address}:{private.port}" if address else None


def scanning_advice(context: AppContext) -> str:
    """What to say under a QR code of the server's address."""
    if context.session.server == PRIVATE:
        return "Scan it with a phone on this network."
    if is_loopback(context.session.server):
        return "This address works only on this computer."
    return "Scan it with a phone’s camera."


def can_host(context: AppContext) -> bool:
    return context.session.server == PRIVATE and not context.private_server.is_open_to_network


def is_hosting(context: AppContext) -> bool:
    return context.session.server == PRIVATE and context.private_server.is_open_to_network


def offer_hosting(screen: Screen, find_room: Callable[[Client], str | None]) -> None:
    """If the player agrees, the game starts afresh in the room whose code is found, if any."""
    private, token = screen.context.private_server, screen.context.session.client.token

    def open_up() -> str | None:
        private.open_to_network()
        with Client(private.start(), token) as client:
            return find_room(client)

    detail = (
        "Anyone on it can then join your private server, and see its players and boards, "
        "until you stop or close the game."
    )
    host = partial(_restart_server, screen, open_up)
    question = ConfirmDialog(
        screen.context, "Open to this network?", detail, "Not now", "Open it", host
    )
    question.yes_look = "plain"
    screen.show_dialog(question)


def stop_hosting(screen: Screen) -> None:
    _restart_server(screen, screen.context.private_server.close_to_network)


def _restart_server(screen: Screen, work: Callable[[], str | None]) -> None:
    screen.accepts_input = False  # The session is about to be replaced.

    def failed(error: Exception) -> None:
        screen.accepts_input = True
        screen.show_error(error)

    screen.run_task(work, partial(screen.navigator.connect, PRIVATE), failed)

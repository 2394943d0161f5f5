"""Following an invitation, and going into a tournament from any screen."""

from collections.abc import Callable
from contextlib import suppress

from mahjong_client.api import ApiError, LiveTournament, Refused, UpgradeNeeded
from mahjong_client.api.entry_links import EntryLink
from mahjong_client.errors import LocalError
from mahjong_client.games.registry import GAME_UIS
from mahjong_client.screens.shared.hosting import address_for_others
from mahjong_client.screens.shared.invitations import Invitation
from mahjong_client.ui.background_tasks import wake_window
from mahjong_client.ui.screen import Screen
from mahjong_protocol.tournaments import tournament_code


def enter_tournament(screen: Screen, code: str, *, joins: bool, replace: bool = False) -> None:
    client = screen.context.session.client

    def go_in() -> LiveTournament:
        if client.tournament(code).tournament.game not in GAME_UIS:
            raise UpgradeNeeded
        if joins:
            with suppress(Refused):  # One that is full or over can be watched, and says why.
                return client.enter_tournament(code, on_change=wake_window)
        return client.enter_tournament(code, watch=True, on_change=wake_window)

    if not screen.is_busy:
        screen.run_task(go_in, lambda live: screen.navigator.open_tournament(live, replace=replace))


def follow_invitation(screen: Screen, typed: str, enter_room: Callable[[str], object]) -> None:
    """To a tournament or a room, on this server or another."""
    if EntryLink.find(typed):
        screen.navigator.connect(typed)
        return
    try:
        server, code = Invitation.read(typed)
    except (ApiError, LocalError) as error:
        screen.show_error(error)
        return
    if server and server not in (
        screen.context.session.client.url,
        address_for_others(screen.context),
    ):
        screen.navigator.connect(server, room=code)
    elif tournament_code(code):
        enter_tournament(screen, code, joins=True)
    else:
        enter_room(code)

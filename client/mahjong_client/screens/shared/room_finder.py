"""The base of the screens that list rooms, take a code, and enter a room."""

from collections.abc import Callable, Collection
from functools import partial

from pygame import FRect

from mahjong_client.api import ApiError, LiveRoom, UpgradeNeeded
from mahjong_client.api.live_run import monotonic_ms
from mahjong_client.games.registry import GAME_UIS
from mahjong_client.screens.shared.entering import follow_invitation
from mahjong_client.ui.background_tasks import wake_window
from mahjong_client.ui.context import AppContext
from mahjong_client.ui.controls import Button, Control, RowButton
from mahjong_client.ui.screen import Screen
from mahjong_client.ui.text_field import TextField
from mahjong_engine.registry import TABLE_GAMES
from mahjong_protocol.rooms import RoomSummary

_REFRESH_MS = 2_000


class RoomFinderScreen(Screen):
    games: Collection[str]
    """Those whose rooms are listed. A code leads to a room of any game."""
    rooms_shown: int

    def __init__(self, context: AppContext, field: FRect) -> None:
        super().__init__(context)
        self.rooms: list[RoomSummary] = []
        self._invitation = TextField(field, "Code or invitation", self._join_typed)
        self._first = 0
        self._refresh_at = 0

    def update(self, now: int) -> None:
        if now >= self._refresh_at:
            self._refresh_at = now + _REFRESH_MS
            # Beside `run_task`, so that a refresh never cancels a join nor wipes its error.
            if self.accepts_input:
                self.context.tasks.start(
                    self.context.session.client.rooms, self._list, self.show_error
                )

    def ms_until_redraw(self, now: int) -> int:
        return self._refresh_at - monotonic_ms()

    def join_controls(self) -> list[Control]:
        field = self._invitation
        join = FRect(field.area.right + 12, field.area.top, 100, field.area.height)
        return [field, Button(join, "Join", self._join_typed, enabled=bool(field.text.strip()))]

    def room_buttons(self, first_row: FRect, more: FRect) -> list[Button]:
        buttons: list[Button] = []
        for index, room in enumerate(self.rooms[self._first :][: self.rooms_shown]):
            row = first_row.move(0, index * (first_row.height + 8))
            enter = partial(self.enter_room, partial(str, room.code))
            area = FRect(row.topleft, (row.width - 96, row.height))
            buttons.append(RowButton(area, f"{room.host}’s room", enter, note=self.note_on(room)))
            watch = FRect(row.right - 88, row.top, 88, row.height)
            buttons.append(Button(watch, "Watch", partial(enter, watch=True)))
        if len(self.rooms) > self.rooms_shown:
            buttons.append(Button(more, "More →", self._turn_page))
        return buttons

    def note_on(self, room: RoomSummary) -> str:
        return f"{room.members} of {room.capacity}{' · playing' if room.playing else ''}"

    def open_room(
        self, game: str, public: bool, arrange: Callable[[LiveRoom], object] | None = None
    ) -> None:
        client = self.context.session.client
        self.enter_room(lambda: client.open_room(public=public, game=game).code, arrange=arrange)

    def enter_room(
        self,
        find_code: Callable[[], str],
        watch: bool = False,
        arrange: Callable[[LiveRoom], object] | None = None,
    ) -> None:
        client = self.context.session.client

        def go_in() -> LiveRoom:
            live = client.enter_room(find_code(), watch=watch, on_change=wake_window)
            try:
                if live.room.game not in (*GAME_UIS, *TABLE_GAMES):
                    raise UpgradeNeeded
                if arrange:
                    arrange(live)
            except ApiError:
                live.leave()
                raise
            return live

        if not self.is_busy:
            self.run_task(go_in, self._show)

    def _show(self, live: LiveRoom) -> None:
        self.navigator.open_room(live, replace=live.room.game not in self.games)

    def _list(self, rooms: list[RoomSummary]) -> None:
        # Rooms keep their places, so that none slides away from under the pointer.
        places = {room.code: index for index, room in enumerate(self.rooms)}
        listed = (room for room in rooms if room.game in self.games)
        self.rooms = sorted(listed, key=lambda room: places.get(room.code, len(places)))
        self._first = self._first if self._first < len(self.rooms) else 0

    def _turn_page(self) -> None:
        self._first += self.rooms_shown
        self._list(self.rooms)

    def _join_typed(self) -> None:
        follow_invitation(self, self._invitation.text, lambda code: self.enter_room(lambda: code))

"""Opening a room, joining one, or hosting for friends."""

from collections.abc import Callable
from functools import partial

from pygame import FRect

from mahjong_client.api import ApiError, Client, LiveRoom
from mahjong_client.api.live_run import monotonic_ms
from mahjong_client.errors import LocalError
from mahjong_client.invitations import Invitation
from mahjong_client.preferences import PRIVATE
from mahjong_client.render.canvas import Canvas
from mahjong_client.scenes.boards.rows import draw_nothing_here, row_in
from mahjong_client.scenes.confirm import ConfirmScene
from mahjong_client.scenes.rooms.room import BOT_LEVELS, RoomScene
from mahjong_client.ui.controls import Button, Control, RowButton, side_by_side
from mahjong_client.ui.errands import wake_window
from mahjong_client.ui.scene import Scene
from mahjong_client.ui.stage import Stage
from mahjong_client.ui.text_field import TextField
from mahjong_engine.game import Level
from mahjong_protocol.rooms import RoomSummary

_OWN, _LIST = side_by_side(FRect(110, 128, 1060, 608), 2, gap=24)
_ROOMS_SHOWN = 8
_BOTS_RACED = 3
_REFRESH_MS = 2_000


class RoomsScene(Scene):
    title = "Live race"

    def __init__(self, stage: Stage, code: str | None = None) -> None:
        super().__init__(stage)
        field = FRect(row_in(_OWN, 68).topleft, (342, 54))
        self._invitation = TextField(field, "Code or invitation", self._join_typed)
        self._rooms: list[RoomSummary] = []
        self._first = 0
        self._refresh_at = 0
        if code:
            self._enter(lambda: code)

    def update(self, now: int) -> None:
        if now >= self._refresh_at:
            self._refresh_at = now + _REFRESH_MS
            # Beside `ask`, so that a refresh never cancels a join nor wipes its error.
            self.stage.errands.start(self.stage.session.client.rooms, self._list, self.complain)

    def rest_ms(self, now: int) -> int:
        return self._refresh_at - monotonic_ms()

    def controls(self) -> list[Control]:
        join = FRect(self._invitation.area.right + 12, self._invitation.area.top, 100, 54)
        public, by_code = side_by_side(row_in(_OWN, 186, 54), 2, gap=12)
        controls: list[Control] = [
            self._invitation,
            Button(join, "Join", self._join_typed, enabled=bool(self._invitation.text.strip())),
            Button(public, "Public room", partial(self._open, public=True), "primary"),
            Button(by_code, "Private room", partial(self._open, public=False)),
        ]
        for level, area in zip(
            BOT_LEVELS, side_by_side(row_in(_OWN, 356, 54), 3, gap=12), strict=True
        ):
            controls.append(
                Button(area, f"{level.capitalize()} bots", partial(self._race_bots, level))
            )
        if self.stage.session.server == PRIVATE:
            if self.stage.private_server.is_open_to_network:
                controls.append(Button(row_in(_OWN, 474, 54), "Stop hosting", self._stop_hosting))
            else:
                controls.append(
                    Button(row_in(_OWN, 474, 54), "Host for friends", self._offer_hosting)
                )
        for index, room in enumerate(self._rooms[self._first :][:_ROOMS_SHOWN]):
            row = row_in(_LIST, 68 + 58 * index, 50)
            note = f"{room.members} of {room.capacity}{' · racing' if room.playing else ''}"
            enter = partial(self._enter, partial(str, room.code))
            area, watch = (
                FRect(row.topleft, (row.width - 96, 50)),
                FRect(row.right - 88, row.top, 88, 50),
            )
            controls.append(RowButton(area, f"{room.host}’s room", enter, note=note))
            controls.append(Button(watch, "Watch", partial(enter, watch=True)))
        if len(self._rooms) > _ROOMS_SHOWN:
            controls.append(Button(row_in(_LIST, 542, 40), "More →", self._turn_page))
        return [*controls, self.back_button()]

    def paint(self, canvas: Canvas, now: int) -> None:
        canvas.card(_OWN)
        canvas.card(_LIST)
        left, top, width = _OWN.left + 32, _OWN.top, _OWN.width - 64
        canvas.caption("Join", (left, top + 42))
        canvas.caption("Open a room", (left, top + 162))
        about = (
            "Two to fifty players race one fresh deck. A private room is found only by its code."
        )
        canvas.paragraph(about, (left, top + 264), width, 16)
        canvas.caption("Race bots now", (left, top + 332))
        if self.stage.session.server == PRIVATE:
            canvas.caption("On your own network", (left, top + 450))
            advice = "Only you can reach your private server. Hosting lets friends nearby in."
            if self.stage.private_server.is_open_to_network:
                advice = "Your server is open to this network until you stop, or close the game."
            canvas.paragraph(advice, (left, top + 552), width, 16)
        canvas.caption("Rooms", (_LIST.left + 32, top + 42))
        if not self._rooms:
            draw_nothing_here(canvas, _LIST.move(0, 10), "No public room is open. Open one!")

    def _list(self, rooms: list[RoomSummary]) -> None:
        # Rooms keep their places, so that none slides away from under the pointer.
        places = {room.code: index for index, room in enumerate(self._rooms)}
        self._rooms = sorted(rooms, key=lambda room: places.get(room.code, len(places)))
        self._first = self._first if self._first < len(rooms) else 0

    def _turn_page(self) -> None:
        self._first += _ROOMS_SHOWN
        self._list(self._rooms)

    def _open(self, public: bool) -> None:
        self._enter(lambda: self.stage.session.client.open_room(public=public).code)

    def _race_bots(self, level: Level) -> None:
        client = self.stage.session.client

        def seat_them() -> LiveRoom:
            room = client.enter_room(client.open_room().code, on_change=wake_window)
            try:
                for _ in range(_BOTS_RACED):
                    room.add_bot(level)
                room.ready()
            except ApiError:
                room.leave()
                raise
            return room

        if not self.is_busy:
            self.ask(seat_them, self._show)

    def _join_typed(self) -> None:
        try:
            server, code = Invitation.read(self._invitation.text)
        except (ApiError, LocalError) as error:
            self.complain(error)
            return
        if server in (None, self.stage.session.client.url):
            self._enter(lambda: code)
        else:
            self.stage.connect(str(server), room=code)

    def _enter(self, find_code: Callable[[], str], watch: bool = False) -> None:
        client = self.stage.session.client
        if not self.is_busy:
            self.ask(
                lambda: client.enter_room(find_code(), watch=watch, on_change=wake_window),
                self._show,
            )

    def _show(self, room: LiveRoom) -> None:
        self.stage.push(RoomScene(self.stage, room))

    def _offer_hosting(self) -> None:
        detail = (
            "Anyone on it can then join your private server, and see its players and boards, "
            "until you stop or close the game."
        )
        question = ConfirmScene(
            self.stage, "Open to this network?", detail, "Not now", "Open it", self._host
        )
        question.yes_look = "plain"
        self.stage.push(question)

    def _host(self) -> None:
        private, token = self.stage.private_server, self.stage.session.client.token

        def open_up() -> str:
            private.open_to_network()
            with Client(private.start(), token) as client:
                return client.open_room(public=True).code

        self._restart_server(open_up)

    def _stop_hosting(self) -> None:
        self._restart_server(self.stage.private_server.close_to_network)

    def _restart_server(self, work: Callable[[], str | None]) -> None:
        self._refresh_at = monotonic_ms() + 10 * _REFRESH_MS
        self.is_listening = False  # The session is about to be replaced.

        def failed(error: Exception) -> None:
            self.is_listening = True
            self.complain(error)

        self.ask(work, partial(self.stage.connect, PRIVATE), failed)

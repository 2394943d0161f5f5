"""Racing in a room: an ordinary run, with rivals beside it."""

from mahjong_client.api import LiveRoom, Run
from mahjong_client.render import theme
from mahjong_client.render.sound import Cue
from mahjong_client.screens.play.screen import PlayScreen, open_live_run
from mahjong_client.screens.shared.rivals import RivalsPanel, last_call_text
from mahjong_client.ui.context import AppContext
from mahjong_client.ui.controls import Button


class RaceScreen(PlayScreen):
    def __init__(self, context: AppContext, run: Run, room: LiveRoom) -> None:
        super().__init__(
            context, open_live_run(context, run), RivalsPanel(room, context.session.name)
        )
        self._room = room

    def controls(self) -> list[Button]:
        # To leave without resigning would keep the whole room waiting.
        return [button for button in super().controls() if button.action != self.ask_to_leave]

    def headline(self) -> tuple[str, theme.Colour]:
        if self.live.is_over:
            return "Saving your result…", theme.MUTED
        if last_call := last_call_text(self._room):
            return last_call, theme.CORAL
        return f"Live race · room {self._room.room.code}", theme.IVORY

    def finish(self) -> None:
        if self.live.result:
            if self.live.result.ended == "played":
                self.context.sounds.play(Cue.FINISH)
            self.navigator.go_back()

    def open_again(self, run: Run) -> None:
        self.navigator.open_race(run, self._room)

"""Racing in a room: an ordinary run, with rivals beside it."""

from mahjong_client.api import LiveRoom, Run
from mahjong_client.render import theme
from mahjong_client.render.sound import Cue
from mahjong_client.scenes.playing import PlayScene, go_live
from mahjong_client.scenes.rooms.rivals import RivalsPanel, last_call_text
from mahjong_client.ui.controls import Button
from mahjong_client.ui.stage import Stage


class RaceScene(PlayScene):
    def __init__(self, stage: Stage, run: Run, room: LiveRoom) -> None:
        super().__init__(stage, go_live(stage, run), RivalsPanel(room, stage.session.name))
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
                self.stage.sounds.play(Cue.FINISH)
            self.stage.pop()

    def scene_for(self, run: Run) -> "RaceScene":
        return RaceScene(self.stage, run, self._room)

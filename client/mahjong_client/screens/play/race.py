"""Racing in a room or a tournament: an ordinary run, with rivals beside it."""

import math
from functools import partial

from mahjong_client.api import LiveRoom, LiveTournament, Run
from mahjong_client.render import theme
from mahjong_client.render.sound import Cue
from mahjong_client.screens.play.screen import PlayScreen, open_live_run
from mahjong_client.screens.shared.rivals import (
    RivalsPanel,
    closing_text,
    field_of_room,
    field_of_tournament,
    last_call_text,
)
from mahjong_client.ui.context import AppContext
from mahjong_client.ui.controls import Button


class _RoundScreen(PlayScreen):
    def controls(self) -> list[Button]:
        # To leave without resigning would keep the whole room waiting.
        return [button for button in super().controls() if button.action != self.ask_to_leave]

    def headline(self) -> tuple[str, theme.Colour]:
        if self.live.is_over:
            return "Saving your result…", theme.MUTED
        if last_call := self._last_call():
            return last_call, theme.CORAL
        return self._round_title(), theme.IVORY

    def finish(self) -> None:
        if self.live.result:
            if self.live.result.ended == "played":
                self.context.sounds.play(Cue.FINISH)
            self.navigator.go_back()

    def _round_title(self) -> str:
        raise NotImplementedError

    def _last_call(self) -> str | None:
        raise NotImplementedError


class RaceScreen(_RoundScreen):
    def __init__(self, context: AppContext, run: Run, room: LiveRoom) -> None:
        rivals = RivalsPanel(partial(field_of_room, room), context.session.name)
        super().__init__(context, open_live_run(context, run), rivals)
        self._room = room

    def open_again(self, run: Run) -> None:
        self.navigator.open_race(run, self._room)

    def _round_title(self) -> str:
        return f"Live race · room {self._room.room.code}"

    def _last_call(self) -> str | None:
        return last_call_text(self._room)


class TournamentRoundScreen(_RoundScreen):
    def __init__(self, context: AppContext, run: Run, followed: LiveTournament) -> None:
        rivals = RivalsPanel(partial(field_of_tournament, followed), context.session.name)
        super().__init__(context, open_live_run(context, run), rivals)
        self._followed = followed

    def open_again(self, run: Run) -> None:
        self.navigator.open_tournament_round(run, self._followed)

    def _round_title(self) -> str:
        shown = self._followed.tournament
        return f"Round {shown.rounds_played + 1} of {shown.rounds} · {shown.name}"

    def _last_call(self) -> str | None:
        if (closes_at := self._followed.tournament.closes_at) is None:
            return None
        return closing_text(math.ceil(self._followed.seconds_until(closes_at)))

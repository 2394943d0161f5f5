"""What the last race came to for this player, in the server's words."""

from functools import partial

from pygame import FRect

from mahjong_client.api import LiveRoom, Scorecard
from mahjong_client.render import theme
from mahjong_client.render.canvas import PAGE, Canvas
from mahjong_client.screens.shared.scorecards import fetch_scorecard
from mahjong_client.screens.shared.sharing import share_run
from mahjong_client.ui.controls import Button
from mahjong_client.ui.screen import MARGIN, Screen

_SHARE = FRect(MARGIN + 114, 42, 104, 44)


class RaceOutcome:
    def __init__(self, screen: Screen, live: LiveRoom) -> None:
        self._screen = screen
        self._live = live
        self._run_id: str | None = None
        self._scorecard: Scorecard | None = None
        self._shared: str | None = None

    @property
    def title(self) -> str | None:
        card = self._scorecard
        return " · ".join(filter(None, [card.heading, card.standing])) if card else None

    def update(self) -> None:
        context, room = self._screen.context, self._live.room
        racers = room.round.players if room.round and room.phase == "lobby" else []
        run_id = next((each.run_id for each in racers if each.name == context.session.name), None)
        if run_id != self._run_id:
            self._run_id, self._scorecard, self._shared = run_id, None, None
            if run_id:  # The standings are whole without it, so a failure passes in silence.
                fetch_scorecard(context, run_id, partial(self._show, run_id), lambda _: None)

    def buttons(self) -> list[Button]:
        if not (self._run_id and self._scorecard and self._scorecard.share):
            return []
        say = partial(setattr, self, "_shared")
        return [Button(_SHARE, "Share", partial(share_run, self._screen, self._run_id, say))]

    def draw(self, canvas: Canvas) -> None:
        remarks = self._scorecard.remarks if self._scorecard else []
        colour = theme.GOLD if any(remark.is_good for remark in remarks) else theme.MUTED
        line = self._shared or " · ".join(remark.text for remark in remarks)
        canvas.text(line, (PAGE.centerx, 99), 16, colour, align="centre", fit=1152)

    def _show(self, run_id: str, scorecard: Scorecard) -> None:
        if run_id == self._run_id:
            self._scorecard = scorecard

"""A live table's state as last drawn. Moves answer this state, so none lands on one unseen."""

import math

from mahjong_client.api import LiveTable, Table
from mahjong_client.games.table.animation import TableAnimation
from mahjong_client.games.table.nameplates import SeatedPlayer
from mahjong_client.games.table.table_input import TableInput
from mahjong_client.render.sound import Cue
from mahjong_client.ui.context import AppContext
from mahjong_protocol.table_aids import EMOTE_SHOWN_S, ShownEmote, Suggestion

_TICKS = 3


class ShownTable:
    def __init__(self, context: AppContext, live: LiveTable, table: Table) -> None:
        self.live = live
        self.table = table
        self.animation = TableAnimation(table.view, context.preferences.current.reduced_motion)
        self.table_input = TableInput(self.animation, self._play, self._refuse)
        self.refusal: str | None = None
        """Why the last move was not made. It is shown until the next prompt."""
        self._sounds = context.sounds
        self._preferences = context.preferences
        self._played: str | None = None
        self._rejection = live.rejection
        self._seconds_left: int | None = None

    def catch_up(self, now: int) -> None:
        table, rejection = self.live.table or self.table, self.live.rejection
        if (table.hand, table.view["prompt"]) != (self.table.hand, self.table.view["prompt"]):
            self._played = self.refusal = None
        if rejection and rejection is not self._rejection:
            self._played = None
            self._refuse(rejection.message)
        self.table, self._rejection = table, rejection
        for cue in self.animation.show(table.view, now):
            if cue is not Cue.TURN or self.moves:
                self._sounds.play(cue)
        self.table_input.offer(self.moves)
        self._count_down()

    @property
    def moves(self) -> list[str]:
        """Those that the player must choose between. The server makes the others."""
        you = self.table.view.get("you")
        if you is None or self._played:
            return []
        # A server from before switches makes no move for a player.
        return [offer.move for offer in self.table.offers] if self.table.switches else you["moves"]

    @property
    def suggestion(self) -> Suggestion | None:
        return self.table.suggestion if self.moves else None

    @property
    def emotes(self) -> list[ShownEmote]:
        """Those to show now. Muting hides all but the player's own."""
        is_muted = self._preferences.current.mutes_emotes
        return [
            emote
            for emote in self.table.emotes
            if self.live.seconds_until(emote.at) > -EMOTE_SHOWN_S
            and (emote.seat == self.table.seat or not is_muted)
        ]

    @property
    def sitters(self) -> list[SeatedPlayer]:
        return [
            SeatedPlayer(
                each.name,
                each.bot or each.stand_in,
                each.away,
                seat == self.table.seat,
                each.has_left,
                each.learner,
            )
            for seat, each in enumerate(self.table.sitters)
        ]

    def timer_ms(self) -> int | None:
        expires_at = self.table.expires_at
        return max(0, round(1000 * self.live.seconds_until(expires_at))) if expires_at else None

    def _count_down(self) -> None:
        left = self.timer_ms()
        seconds = math.ceil(left / 1000) if left and self.moves else None
        if seconds and seconds <= _TICKS and seconds != self._seconds_left:
            self._sounds.play(Cue.TICK)
        self._seconds_left = seconds

    def _play(self, move: str) -> None:
        self.live.play(move, seen=self.table)
        self._played, self.refusal = move, None
        self.table_input.offer(self.moves)

    def _refuse(self, why: str) -> None:
        self.refusal = why
        self._sounds.play(Cue.DENIED)

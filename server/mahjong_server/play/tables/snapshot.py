"""A room's latest hand and who is there, and what each of them may see of it."""

from collections.abc import Mapping
from datetime import datetime
from functools import lru_cache
from typing import NamedTuple

from mahjong_engine.game import Seat
from mahjong_engine.table import TableGame, TableState
from mahjong_protocol.table_aids import (
    EMOTES,
    Offer,
    ShownEmote,
    Suggestion,
    Switches,
    Waits,
    offers_in,
    waits_of,
)
from mahjong_protocol.table_words import (
    GAME_OVER,
    ending_of,
    game_ending_of,
    progress_of,
    status_of,
)
from mahjong_protocol.tables import Table, TableSeat
from mahjong_server.infra.clock import to_datetime
from mahjong_server.infra.outages import KnownOutages, Outages
from mahjong_server.play.rooms.views import AWAY_AFTER_MS
from mahjong_server.play.tables.hand import Hand, HandNote
from mahjong_server.play.tables.schedule import next_hand_at, timer_expires_at

IDLE_AFTER_MS = 60_000
_STALLED_AFTER_MS = 2 * IDLE_AFTER_MS
"""A host who lets the table wait this long counts as absent, even if connected."""


class MemberPresence(NamedTuple):
    seen_at: int
    sockets: int


class TableSnapshot(NamedTuple):
    is_room_open: bool
    host_id: int | None
    members: Mapping[int, MemberPresence]
    hand: Hand | None = None
    stored_deadline: int | None = None
    has_round_ended: bool = False
    outages: KnownOutages = Outages

    def seat_of(self, player_id: int | None) -> Seat | None:
        """Whoever has left the room only watches, until they join it again."""
        if self.hand is None or player_id not in self.members:
            return None
        ids = [occupant.player_id for occupant in self.hand.occupants]
        return ids.index(player_id) if player_id in ids else None

    def can_hand_over(self, player_id: int | None, now: int) -> list[Seat]:
        """The seats that this player may give to a bot. Others act for a host who is absent."""
        hand, own, hosts = self.hand, self.seat_of(player_id), self.seat_of(self.host_id)
        if hand is None or hand.is_closed or player_id is None:
            return []
        absent = [
            seat
            for seat in hand.people
            if seat != own
            and (
                self._is_away(hand.occupants[seat].player_id, now) or self._is_idle(hand, seat, now)
            )
        ]
        if player_id == self.host_id:
            return absent
        is_host_gone = self._is_away(self.host_id, now) or hosts in hand.stand_ins
        acts_for_host = is_host_gone or self._has_waited(hand, _STALLED_AFTER_MS, now)
        return [seat for seat in absent if own is not None and (acts_for_host or seat == hosts)]

    def shown_to(
        self, player_id: int | None, now: int, suggestion: Suggestion | None = None
    ) -> Table | None:
        """`suggestion` is for whoever's turn it is."""
        if (hand := self.hand) is None:
            return None
        seat = self.seat_of(player_id)
        view = hand.record.game.view(hand.state, seat)
        switches, waits, offers = None, None, list[Offer]()
        if seat is not None:
            switches, you = hand.switches_of(seat), view["you"]
            you["answer"] = hand.answer_of(seat)
            offers, waits = _aids(hand.record.game, hand.state, seat, switches)
            if hand.is_closed or you["answer"]:
                you["moves"], offers = [], []
        sitters = [self._sitter(hand, each, now) for each in range(len(hand.occupants))]
        names, have_left = [each.name for each in sitters], [each.has_left for each in sitters]
        unready = [each.name for at, each in enumerate(sitters) if not each.ready and at != seat]
        is_abandoned = hand.has(HandNote.ABANDONED)
        is_last = is_abandoned or bool(view["result"] and view["result"]["ends_game"])
        is_learners_turn = offers and switches and switches.learner and seat == hand.state.turn
        return Table(
            round=hand.record.round_number,
            hand=hand.record.public_id,
            seat=seat,
            sitters=sitters,
            view=view,
            expires_at=self._end_of_limit(hand, timer_expires_at(hand)),
            next_hand_at=self._end_of_limit(hand, next_hand_at(hand)),
            can_hand_over=self.can_hand_over(player_id, now),
            is_over=self.has_round_ended,
            is_abandoned=is_abandoned,
            status=GAME_OVER if is_last else status_of(view, names, offers, unready),
            offers=offers,
            waits=waits,
            suggestion=suggestion if is_learners_turn else None,
            switches=switches,
            emotes=_latest_emotes(hand),
            progress=progress_of(view),
            ending=ending_of(view, names, seat),
            game_ending=game_ending_of(view, names, seat, have_left, is_abandoned)
            if is_last
            else None,
        )

    def _sitter(self, hand: Hand, seat: Seat, now: int) -> TableSeat:
        who, level = hand.occupants[seat], hand.bot_at(seat)
        return TableSeat(
            name=who.name,
            bot=who.is_bot,
            level=level,
            stand_in=bool(level and not who.bot_level),
            has_left=bool(level and not who.bot_level) and who.player_id not in self.members,
            away=not who.bot_level and self._is_away(who.player_id, now),
            ready=hand.state.is_over and bool(level or hand.has(HandNote.READY, seat)),
            learner=not level and hand.switches_of(seat).learner,
        )

    def _is_away(self, player_id: int | None, now: int) -> bool:
        presence = self.members.get(player_id) if player_id else None
        return presence is None or presence.seen_at < self.outages().ago(AWAY_AFTER_MS, now)

    def _is_idle(self, hand: Hand, seat: Seat, now: int) -> bool:
        """Who has answered a discard is a secret, so any of the three may be the one."""
        state = hand.state
        could_be_awaited = seat != state.turn if state.offer else seat == state.turn
        return could_be_awaited and not state.is_over and self._has_waited(hand, IDLE_AFTER_MS, now)

    def _has_waited(self, hand: Hand, ms: int, now: int) -> bool:
        return hand.prompted_at <= self.outages().ago(ms, now)

    def _end_of_limit(self, hand: Hand, deadline: int | None) -> datetime | None:
        if deadline is None:
            return None
        return to_datetime(self.outages().postponed(deadline, hand.prompted_at))


@lru_cache(maxsize=512)
def _aids(
    game: TableGame, state: TableState, seat: Seat, switches: Switches
) -> tuple[list[Offer], Waits | None]:
    """Kept because a table is read again each second, and Golds can make many waits to score."""
    view = game.view(state, seat)
    return offers_in(view, switches), waits_of(view)


def _latest_emotes(hand: Hand) -> list[ShownEmote]:
    latest = {emote.seat: (number, emote) for number, emote in enumerate(hand.emotes, 1)}
    return [
        ShownEmote(number=number, seat=seat, key=key, text=EMOTES[key], at=to_datetime(at))
        for number, (seat, key, at) in sorted(latest.values())
    ]

"""The moves that the server makes in a hand, and when: bots' turns, timeouts and the next deal.

No time here depends on a hidden tile: bots answer a discard together, whatever they hold.
"""

from typing import NamedTuple

from mahjong_engine.game import Seat
from mahjong_server.play.tables.hand import Hand, HandNote

BOT_TURN_MS = 900
BOT_OPENING_MS = 2_500
"""People need a look at their tiles."""
BOT_ANSWER_MS = 600
STAND_IN_GRACE_MS = 3_000
"""Time for a player who was there after all to take the seat back before the bot discards."""
BETWEEN_HANDS_MS = 45_000


class ScheduledMove(NamedTuple):
    """A move or note that the server will add to a hand's log."""

    due: int
    actor: Seat | None
    move: str | None
    """`None` is for a bot to choose."""

    @property
    def is_timeout(self) -> bool:
        return self.actor is not None and self.move is not None


def scheduled_moves(hand: Hand) -> list[ScheduledMove]:
    """The soonest first. They hold until the prompt changes."""
    if hand.is_closed:
        return []
    if hand.state.is_over and not hand.has(HandNote.SCORED):
        return [ScheduledMove(hand.last_at, None, HandNote.SCORED)]
    if hand.ends_game:
        return [ScheduledMove(hand.last_at, None, HandNote.ENDED)]
    # A game is abandoned only between hands, so that no loss is escaped by leaving or waiting.
    ends_by = hand.record.ends_by
    if hand.state.is_over:
        abandoning = ScheduledMove(
            ends_by if hand.people else hand.last_at, None, HandNote.ABANDONED
        )
        scheduled = [abandoning, *(_between_hands(hand) if hand.people else ())]
    elif hand.people:
        handovers = (ScheduledMove(ends_by, seat, HandNote.HANDED_OVER) for seat in hand.people)
        scheduled = [*handovers, *_in_play(hand)]
    else:  # Bots need keep no pace with nobody there.
        scheduled = [move._replace(due=hand.last_at) for move in _in_play(hand)]
    return sorted(scheduled, key=lambda move: move.due)


def deadline_of(hand: Hand) -> int | None:
    return min((scheduled.due for scheduled in scheduled_moves(hand)), default=None)


def timer_expires_at(hand: Hand) -> int | None:
    timer_ms = hand.record.game.timer_ms(hand.state)
    is_running = not (hand.state.is_over or hand.is_closed)
    return hand.prompted_at + timer_ms if timer_ms and is_running else None


def next_hand_at(hand: Hand) -> int | None:
    """Someone alone with bots keeps nobody waiting, and may read for as long as they like."""
    is_pause = hand.state.is_over and not (hand.is_closed or hand.ends_game)
    return hand.prompted_at + BETWEEN_HANDS_MS if is_pause and len(hand.people) > 1 else None


def _between_hands(hand: Hand) -> list[ScheduledMove]:
    are_all_ready = all(hand.has(HandNote.READY, seat) for seat in hand.people)
    due = hand.last_at if are_all_ready else next_hand_at(hand)
    return [] if due is None else [ScheduledMove(due, None, HandNote.ENDED)]


def _in_play(hand: Hand) -> list[ScheduledMove]:
    game, state, expires_at = hand.record.game, hand.state, timer_expires_at(hand)
    closing = game.server_move(state)
    scheduled = []
    for seat in sorted(game.to_act(state)):
        if not hand.bot_at(seat):
            scheduled += (
                [ScheduledMove(expires_at, seat, game.timeout_move(state, seat))]
                if expires_at
                else []
            )
        elif state.offer:
            answer_ms = closing.after_ms if closing else BOT_ANSWER_MS
            scheduled.append(ScheduledMove(hand.prompted_at + answer_ms, seat, None))
        else:
            due = hand.prompted_at + (BOT_TURN_MS if hand.answers else BOT_OPENING_MS)
            if seat in hand.stand_ins:
                due = max(due, hand.stand_ins[seat] + STAND_IN_GRACE_MS)
            scheduled.append(ScheduledMove(due, seat, None))
    if closing:
        scheduled.append(ScheduledMove(hand.prompted_at + closing.after_ms, None, closing.move))
    return scheduled

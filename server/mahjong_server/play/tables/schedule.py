"""The moves that the server makes in a hand, and when: bots' turns, timeouts and the next deal.

No time here depends on a hidden tile or switch: bots answer a discard together, whatever they hold,
and so do the people for whom the server answers.
"""

from random import Random
from typing import NamedTuple

from mahjong_engine.game import Seat
from mahjong_server.infra.outages import LAST_MINUTE_MS
from mahjong_server.play.tables.hand import Hand, HandNote

BOT_TURN_MS = 900
BOT_OPENING_MS = 2_500
"""People need a look at their tiles."""
BOT_ANSWER_MS = 600
STAND_IN_GRACE_MS = 3_000
"""Time for a player who was there after all to take the seat back before the bot discards."""
BETWEEN_HANDS_MS = 45_000
PAUSE_ALONE_MS = 600
SHORT_PAUSE_MS = (1_200, 1_800)
LONG_PAUSE_MS = (1_800, 4_500)
_SHARE_OF_LONG_PAUSES = 0.2


class ScheduledMove(NamedTuple):
    """A move or note that the server will add to a hand's log."""

    due: int
    actor: Seat | None
    move: str | None
    """`None` is for a bot to choose."""
    limit_from: int | None = None
    """If it ends a person's time, when that time began. Outages since then postpone it."""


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
    at_the_end = ScheduledMove(ends_by, None, HandNote.ABANDONED, ends_by - LAST_MINUTE_MS)
    if hand.state.is_over and hand.people:
        scheduled = [at_the_end, *_between_hands(hand)]
    elif hand.state.is_over:
        scheduled = [ScheduledMove(hand.last_at, None, HandNote.ABANDONED)]
    elif hand.people:
        handing_over = at_the_end._replace(move=HandNote.HANDED_OVER)
        scheduled = [*(handing_over._replace(actor=seat) for seat in hand.people), *_in_play(hand)]
    else:  # Bots need keep no pace with nobody there.
        scheduled = [ScheduledMove(hand.last_at, each.actor, each.move) for each in _in_play(hand)]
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
    if all(hand.has(HandNote.READY, seat) for seat in hand.people):
        return [ScheduledMove(hand.last_at, None, HandNote.ENDED)]
    due = next_hand_at(hand)
    return [] if due is None else [ScheduledMove(due, None, HandNote.ENDED, hand.prompted_at)]


def _in_play(hand: Hand) -> list[ScheduledMove]:
    game, state, expires_at = hand.record.game, hand.state, timer_expires_at(hand)
    closing = game.server_move(state)
    scheduled = []
    for seat in sorted(game.to_act(state)):
        if not hand.bot_at(seat):
            legal = game.legal_moves(state, seat)
            if move := hand.answer_of(seat) or hand.switches_of(seat).automatic_move(legal):
                scheduled.append(ScheduledMove(hand.prompted_at + _pause_ms(hand), seat, move))
            elif expires_at:
                timeout = game.timeout_move(state, seat)
                scheduled.append(ScheduledMove(expires_at, seat, timeout, hand.prompted_at))
        elif state.offer:
            answer_ms = closing.after_ms if closing else BOT_ANSWER_MS
            scheduled.append(ScheduledMove(hand.prompted_at + answer_ms, seat, None))
        else:
            due = hand.prompted_at + (BOT_TURN_MS if hand.answers else BOT_OPENING_MS)
            since = hand.stand_ins.get(seat)
            if since is not None and since + STAND_IN_GRACE_MS > due:
                scheduled.append(ScheduledMove(since + STAND_IN_GRACE_MS, seat, None, since))
            else:
                scheduled.append(ScheduledMove(due, seat, None))
    if closing:
        scheduled.append(ScheduledMove(hand.prompted_at + closing.after_ms, None, closing.move))
    return scheduled


def _pause_ms(hand: Hand) -> int:
    """How long after the prompt the server answers for a person.

    It varies by the hand's secret seed, so that someone who stops to think looks like a long pause.
    """
    if hand.state.offer and (open_ms := hand.record.game.rules.open_ms):
        return open_ms  # Seats that cannot claim are not asked, and the tile closes then.
    if len(hand.people) == 1:  # There is nobody to tell.
        return PAUSE_ALONE_MS
    chance = Random(f"{hand.record.seed}:pause:{hand.state.prompt}")
    is_long = chance.random() < _SHARE_OF_LONG_PAUSES
    return chance.randint(*(LONG_PAUSE_MS if is_long else SHORT_PAUSE_MS))

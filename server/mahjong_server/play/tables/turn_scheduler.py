"""Making a hand's scheduled moves on time. Any process may, and the log's key picks one."""

from functools import partial

from mahjong_engine.game import Seat
from mahjong_server.infra.workers.worker import Worker
from mahjong_server.play.tables.bot_choice import choose_bot_move
from mahjong_server.play.tables.hand import Hand, HandNote
from mahjong_server.play.tables.schedule import ScheduledMove, deadline_of, scheduled_moves
from mahjong_server.play.tables.snapshot import TableSnapshot

TAKEOVER_DELAY_MS = 750
"""How long a process leaves a prompt to the one that began it, so that they seldom collide."""
_RECONNECT_GRACE_MS = 12_000
_ON_TIME_MS = 250


class TurnScheduler:
    """Plays one table's bots and applies its timers."""

    def __init__(self, worker: Worker, server_started_at: int) -> None:
        self._worker = worker
        self._server_started_at = server_started_at
        self._own_prompt: tuple[int, int] | None = None
        self._choices: dict[tuple[int, int, Seat | None], str] = {}

    def record_write(self, before: Hand, stored: Hand) -> None:
        """Note which prompt this process began. Hidden answers do not count: timing would tell."""
        if _prompt(stored) != _prompt(before) or stored.notes != before.notes:
            self._own_prompt = _prompt(stored)

    def next_due(self, hand: Hand) -> int | None:
        return min(
            (self._due_here(hand, scheduled) for scheduled in scheduled_moves(hand)), default=None
        )

    async def choose_bot_moves(self, hand: Hand, now: int) -> None:
        """Choose before the moves are due, so that their timing says nothing about the tiles."""
        self._choices = {key: m for key, m in self._choices.items() if key[:2] == _prompt(hand)}
        is_ours, game = self._own_prompt == _prompt(hand), hand.record.game
        for scheduled in scheduled_moves(hand):
            key = (*_prompt(hand), scheduled.actor)
            if scheduled.actor is None or scheduled.move or key in self._choices:
                continue
            if (level := hand.bot_at(scheduled.actor)) and (
                is_ours or self._due_here(hand, scheduled) <= now
            ):
                view = game.view(hand.state, scheduled.actor)
                moves = view["you"]["moves"]
                self._choices[key] = (
                    moves[0]
                    if len(moves) == 1
                    else await self._worker.run(
                        choose_bot_move, view, game.rules_version, level, hand.record.seed
                    )
                )

    def apply_due(self, snapshot: TableSnapshot, now: int) -> Hand | None:
        """The hand after the moves that are due, up to the next prompt."""
        before = hand = snapshot.hand
        if before is None or hand is None or before.is_closed:
            return before
        for scheduled in sorted(scheduled_moves(before), key=partial(self._due_here, before)):
            move = scheduled.move or self._choices.get((*_prompt(before), scheduled.actor))
            if move is None or self._due_here(before, scheduled) > now:
                break
            # Stamped at a deadline long past, it would leave the next prompt no time at all.
            hand = hand.after(
                scheduled.actor, move, scheduled.due if now - scheduled.due <= _ON_TIME_MS else now
            )
            if hand.is_closed or _prompt(hand) != _prompt(before):
                break
        if hand is before and snapshot.stored_deadline != deadline_of(before):
            return before.after(None, HandNote.CHECKED, now)
        return hand

    def _due_here(self, hand: Hand, scheduled: ScheduledMove) -> int:
        due = (
            scheduled.due
            if self._own_prompt == _prompt(hand)
            else scheduled.due + TAKEOVER_DELAY_MS
        )
        if scheduled.is_timeout and hand.prompted_at < self._server_started_at:
            return max(
                due, self._server_started_at + _RECONNECT_GRACE_MS
            )  # People need time to come back.
        return due


def _prompt(hand: Hand) -> tuple[int, int]:
    return hand.record.id, hand.state.prompt

"""Making a hand's scheduled moves on time. Any process may, and the log's key picks one."""

from functools import partial

from mahjong_engine.game import Seat
from mahjong_server.infra.outages import KnownOutages
from mahjong_server.infra.workers.worker import Worker
from mahjong_server.play.tables.bot_choice import choose_bot_move
from mahjong_server.play.tables.hand import Hand, HandNote
from mahjong_server.play.tables.schedule import ScheduledMove, deadline_of, scheduled_moves
from mahjong_server.play.tables.snapshot import TableSnapshot

TAKEOVER_DELAY_MS = 750
"""How long a process leaves a prompt to the one that began it, so that they seldom collide."""
_ASK_AGAIN_MS = 250
_ON_TIME_MS = 250


class TurnScheduler:
    """Plays one table's bots and applies its timers."""

    def __init__(self, worker: Worker, outages: KnownOutages) -> None:
        self._worker = worker
        self._outages = outages
        self._own_prompt: tuple[int, int] | None = None
        self._choices: dict[tuple[int, int, Seat | None], str] = {}

    def record_write(self, before: Hand, stored: Hand) -> None:
        """Note which prompt this process began. Hidden answers do not count: timing would tell."""
        if stored.prompt_key != before.prompt_key or stored.notes != before.notes:
            self._own_prompt = stored.prompt_key

    def next_due(self, hand: Hand, now: int) -> int | None:
        return min(map(partial(self._due_here, hand, now), scheduled_moves(hand)), default=None)

    async def choose_bot_moves(self, hand: Hand, now: int) -> None:
        """Choose before the moves are due, so that their timing says nothing about the tiles."""
        self._choices = {key: m for key, m in self._choices.items() if key[:2] == hand.prompt_key}
        is_ours, game = self._own_prompt == hand.prompt_key, hand.record.game
        for entry in scheduled_moves(hand):
            key = (*hand.prompt_key, entry.actor)
            if entry.actor is None or entry.move or key in self._choices:
                continue
            if (level := hand.bot_at(entry.actor)) and (
                is_ours or self._due_here(hand, now, entry) <= now
            ):
                view = game.view(hand.state, entry.actor)
                moves, seed = view["you"]["moves"], hand.record.seed
                if len(moves) > 1:
                    asked = view, game.rules_version, level, seed
                    moves = [await self._worker.run(choose_bot_move, *asked)]
                self._choices[key] = moves[0]

    def apply_due(self, snapshot: TableSnapshot, now: int) -> Hand | None:
        """The hand after the moves that are due, up to the next prompt."""
        before = hand = snapshot.hand
        if before is None or hand is None or before.is_closed:
            return before
        for entry in sorted(scheduled_moves(before), key=partial(self._due_here, before, now)):
            move = entry.move or self._choices.get((*before.prompt_key, entry.actor))
            if move is None or self._due_here(before, now, entry) > now:
                break
            # Stamped at a deadline long past, it would leave the next prompt no time at all.
            at = entry.due if now - entry.due <= _ON_TIME_MS else now
            hand = hand.after(entry.actor, move, at)
            if hand.is_closed or hand.prompt_key != before.prompt_key:
                break
        if hand is before and snapshot.stored_deadline != deadline_of(before):
            return before.after(None, HandNote.CHECKED, now)
        return hand

    def _due_here(self, hand: Hand, now: int, entry: ScheduledMove) -> int:
        delay = 0 if self._own_prompt == hand.prompt_key else TAKEOVER_DELAY_MS
        if entry.limit_from is None:
            return entry.due + delay
        outages = self._outages()
        due = outages.postponed(entry.due, entry.limit_from)
        # Some process may hold an answer that came in time.
        return due + delay if outages.is_settled(due) else max(due, now + _ASK_AGAIN_MS)

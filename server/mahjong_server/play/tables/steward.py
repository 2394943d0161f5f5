"""Doing a hand's duties when they fall due. Any process may, and the log's key picks one."""

from functools import partial

from mahjong_engine.game import Seat
from mahjong_server.infra.workers.worker import Worker
from mahjong_server.play.tables.duties import Duty, deadline_of, duties_of
from mahjong_server.play.tables.hand import Hand, Note
from mahjong_server.play.tables.sitting import Sitting
from mahjong_server.play.tables.thinking import choice_of

DEFERENCE_MS = 750
"""How long a process leaves a prompt to the one that began it, so that they seldom collide."""
_RETURN_MS = 12_000
_ON_TIME_MS = 250


class Steward:
    """One for each open table."""

    def __init__(self, worker: Worker, server_started_at: int) -> None:
        self._worker = worker
        self._server_started_at = server_started_at
        self._begun_here: tuple[int, int] | None = None
        self._choices: dict[tuple[int, int, Seat | None], str] = {}

    def notice(self, before: Hand, stored: Hand) -> None:
        """This process has written. A hidden answer makes no difference, or the timing would."""
        if _prompt(stored) != _prompt(before) or stored.notes != before.notes:
            self._begun_here = _prompt(stored)

    def next_due(self, hand: Hand) -> int | None:
        return min((self._when(hand, duty) for duty in duties_of(hand)), default=None)

    async def think(self, hand: Hand, now: int) -> None:
        """Bots choose ahead of their time, so that a hard choice takes no longer than none."""
        self._choices = {key: m for key, m in self._choices.items() if key[:2] == _prompt(hand)}
        is_ours, game = self._begun_here == _prompt(hand), hand.record.game
        for duty in duties_of(hand):
            key = (*_prompt(hand), duty.actor)
            if duty.actor is None or duty.move or key in self._choices:
                continue
            if (level := hand.bot_at(duty.actor)) and (is_ours or self._when(hand, duty) <= now):
                view = game.view(hand.state, duty.actor)
                moves = view["you"]["moves"]
                self._choices[key] = (
                    moves[0]
                    if len(moves) == 1
                    else await self._worker.run(
                        choice_of, view, game.rules_version, level, hand.record.seed
                    )
                )

    def done(self, sitting: Sitting, now: int) -> Hand | None:
        """The hand after all that is due for its prompt."""
        before = hand = sitting.hand
        if before is None or hand is None or before.is_closed:
            return before
        for duty in sorted(duties_of(before), key=partial(self._when, before)):
            move = duty.move or self._choices.get((*_prompt(before), duty.actor))
            if move is None or self._when(before, duty) > now:
                break
            # Stamped at a deadline long past, it would leave the next prompt no time at all.
            hand = hand.after(duty.actor, move, duty.due if now - duty.due <= _ON_TIME_MS else now)
            if hand.is_closed or _prompt(hand) != _prompt(before):
                break
        if hand is before and sitting.deadline != deadline_of(before):
            return before.after(None, Note.CHECKED, now)
        return hand

    def _when(self, hand: Hand, duty: Duty) -> int:
        due = duty.due if self._begun_here == _prompt(hand) else duty.due + DEFERENCE_MS
        if duty.is_timeout and hand.prompted_at < self._server_started_at:
            return max(due, self._server_started_at + _RETURN_MS)  # People need time to come back.
        return due


def _prompt(hand: Hand) -> tuple[int, int]:
    return hand.record.id, hand.state.prompt

"""Storing a hand's moves, with the deadline, scores and next deal that follow from them."""

from sqlalchemy import Executable, update

from mahjong_protocol.hand_replays import HandOutcome
from mahjong_server.infra import metrics
from mahjong_server.infra.pubsub import ROUNDS, PubSub
from mahjong_server.infra.storage.move_log import MoveAppend, MoveLog
from mahjong_server.infra.storage.schema import hand_seats, hands, instances
from mahjong_server.play.tables import standings
from mahjong_server.play.tables.dealing import deal_after
from mahjong_server.play.tables.hand import Hand, HandNote
from mahjong_server.play.tables.schedule import deadline_of


class HandWriter:
    def __init__(self, log: MoveLog, pubsub: PubSub) -> None:
        self._log = log
        self._pubsub = pubsub

    async def save(self, before: Hand, after: Hand, token_hash: str | None = None) -> Hand:
        """Returns the hand as stored. Raises `AlreadyWritten` or `DatabaseUnavailable`."""
        if after.state.is_over and not after.has(HandNote.SCORED):
            after = after.after(None, HandNote.SCORED, after.last_at)
        record, new = after.record, after.log[len(before.log) :]
        noted = {logged.move for logged in new}
        also: list[Executable] = [
            update(instances).filter_by(id=record.id).values(deadline=deadline_of(after)),
            *(_scoring(after) if HandNote.SCORED in noted else ()),
            *(deal_after(after) if HandNote.ENDED in noted else ()),
        ]
        await self._log.append(MoveAppend(record.id, new, also, token_hash))
        for note, ended in (HandNote.SCORED, "played"), (HandNote.ABANDONED, "expired"):
            if note in noted:
                metrics.RESULTS.labels(record.game.name, "table", ended).inc()
        if after.is_closed:
            self._pubsub.announce(ROUNDS)
        return after


def _scoring(hand: Hand) -> list[Executable]:
    hand_id, at, outcome = hand.record.id, hand.prompted_at, HandOutcome.of(hand.state)
    ending = update(hands).values(ended_at=at, winner=outcome.winner, total=outcome.total)
    paying = [
        update(hand_seats).filter_by(hand_id=hand_id, seat=seat).values(payment=payment)
        for seat, payment in enumerate(outcome.payments)
    ]
    counted = sorted(  # Locks are taken in one order.
        (who.player_id, outcome.payments[seat], seat == outcome.winner)
        for seat, who in enumerate(hand.occupants)
        if who.player_id and who.is_counted
    )
    counting = (standings.count_hand(hand.record.game.name, *each, at) for each in counted)
    return [ending.filter_by(id=hand_id), *paying, *counting]

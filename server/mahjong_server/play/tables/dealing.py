"""The statements that put a new hand on a table."""

import secrets
from collections.abc import Sequence

from sqlalchemy import ColumnElement, Executable, func, insert, select

from mahjong_engine.game import Setup
from mahjong_engine.table import TableGame
from mahjong_server.infra.storage.schema import hand_seats, hands, instances, moves
from mahjong_server.play.tables.hand import Hand, switches_note

_SECRET_BYTES = 16


def new_seed() -> str:
    return secrets.token_hex(_SECRET_BYTES)


def deal(
    game: TableGame,
    round_id: int,
    seed: str,
    setup: Setup,
    seated: Sequence[tuple[int | ColumnElement[int], bool]],
    now: int,
) -> list[Executable]:
    """`seated` is each seat's player, and whether a bot stands in for them."""
    hand_id = _newest_hand(round_id)
    shared = {"hand_id": hand_id, "game": game.name}
    return [
        insert(instances).values(
            game=game.name,
            rules_version=game.rules_version,
            setup=setup,
            created_at=now,
            deadline=now,  # Whichever process looks first works out the true one.
            round_id=round_id,
        ),
        insert(hands).values(
            id=hand_id,
            public_id=secrets.token_hex(_SECRET_BYTES),
            seed=seed,
            number=setup["hand_number"],
        ),
        *(
            insert(hand_seats).values(**shared, seat=seat, player_id=player_id, stand_in=stand_in)
            for seat, (player_id, stand_in) in enumerate(seated)
        ),
    ]


def deal_after(hand: Hand) -> list[Executable]:
    """The statements that deal the next hand, or none if the game is over."""
    record, seed = hand.record, new_seed()
    if (setup := record.game.next_setup(hand.state, seed)) is None:
        return []
    # From the database, since a player may have been deleted since the hand was read.
    holder = select(hand_seats.c.player_id).filter_by(hand_id=record.id)
    seated = [
        (holder.filter_by(seat=seat).scalar_subquery(), seat in hand.stand_ins)
        for seat in range(record.game.seats)
    ]
    note = insert(moves).values(instance_id=_newest_hand(record.round_id), at=hand.last_at)
    kept_switches = (
        note.values(seq=seq, actor=seat, move=switches_note(switches))
        for seq, (seat, switches) in enumerate(hand.switches.items(), 1)
    )
    return [*deal(record.game, record.round_id, seed, setup, seated, hand.last_at), *kept_switches]


def _newest_hand(round_id: int) -> ColumnElement[int]:
    """A round's hands are dealt one at a time, so this is the one being dealt."""
    return select(func.max(instances.c.id)).filter_by(round_id=round_id).scalar_subquery()

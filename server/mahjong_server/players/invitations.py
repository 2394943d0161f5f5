"""The codes that let someone join an invite-only server."""

from typing import NamedTuple

from sqlalchemy import delete, insert, select, update

from mahjong_protocol.problems import Code
from mahjong_server.infra.problems import Problem
from mahjong_server.infra.storage.schema import invitations
from mahjong_server.infra.storage.transaction import Transaction
from mahjong_server.players import credentials

_ID_DIGITS = 10


class Invitation(NamedTuple):
    id: str
    """Names it to the host. It admits nobody."""
    label: str | None
    uses_left: int
    created_at: int


def invitation_id(code: str) -> str:
    return _id_of(credentials.invitation_hash(code))


async def issue_invitation(
    connection: Transaction, uses: int, now: int, label: str | None = None
) -> str:
    code = credentials.new_invitation()
    await connection.execute(
        insert(invitations).values(
            hash=credentials.invitation_hash(code), uses_left=uses, created_at=now, label=label
        )
    )
    return code


async def spend_invitation(connection: Transaction, typed: str | None, is_needed: bool) -> None:
    """Call it in the transaction that adds the player, so that a failed join spends nothing."""
    if not typed or typed.isspace():
        if is_needed:
            raise Problem(Code.INVITE_NEEDED, "You need an invitation to join this server.")
        return
    spending = (
        update(invitations)
        .where(invitations.c.hash == credentials.invitation_hash(typed))
        .where(invitations.c.uses_left > 0)
        .values(uses_left=invitations.c.uses_left - 1)
    )
    if not await connection.scalar(spending.returning(invitations.c.hash)) and is_needed:
        raise Problem(Code.WRONG_INVITE, "That invitation is mistyped, withdrawn or used up.")


async def open_invitations(connection: Transaction) -> list[Invitation]:
    """The newest first."""
    query = select(invitations).where(invitations.c.uses_left > 0)
    rows = await connection.execute(query.order_by(invitations.c.created_at.desc(), "hash"))
    return [Invitation(_id_of(row.hash), row.label, row.uses_left, row.created_at) for row in rows]


async def withdraw_invitation(connection: Transaction, typed: str) -> str | None:
    """Takes its code, its link or its id. Returns its id, if there was one."""
    ids = typed.strip().lower(), invitation_id(typed)
    for stored in (await connection.scalars(select(invitations.c.hash))).all():
        if _id_of(stored) in ids:
            await connection.execute(delete(invitations).filter_by(hash=stored))
            return _id_of(stored)
    return None


def _id_of(stored_hash: str) -> str:
    # Hashed again, so that no part of what is stored leaves the server.
    return credentials.token_hash(stored_hash)[:_ID_DIGITS]

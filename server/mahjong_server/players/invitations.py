"""The codes that let someone join an invite-only server."""

from sqlalchemy import insert, update

from mahjong_protocol.problems import Code
from mahjong_server.infra.problems import Problem
from mahjong_server.infra.storage.schema import invitations
from mahjong_server.infra.storage.transaction import Transaction
from mahjong_server.players import credentials


async def issue_invitation(connection: Transaction, uses: int, now: int) -> str:
    code = credentials.new_invitation()
    await connection.execute(
        insert(invitations).values(
            hash=credentials.invitation_hash(code), uses_left=uses, created_at=now
        )
    )
    return code


async def spend_invitation(connection: Transaction, typed: str | None) -> None:
    """Call it in the transaction that adds the player, so that a failed join spends nothing."""
    if not typed or typed.isspace():
        raise Problem(Code.INVITE_NEEDED, "You need an invitation to join this server.")
    spending = (
        update(invitations)
        .where(invitations.c.hash == credentials.invitation_hash(typed))
        .where(invitations.c.uses_left > 0)
        .values(uses_left=invitations.c.uses_left - 1)
    )
    if not await connection.scalar(spending.returning(invitations.c.hash)):
        raise Problem(Code.WRONG_INVITE, "That invitation is mistyped or used up.")

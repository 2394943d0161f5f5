"""Making and withdrawing invitations."""

from mahjong_protocol.problems import Code
from mahjong_server.infra.problems import Problem
from mahjong_server.ops.admin.refusals import one_line, refusal
from mahjong_server.players.hosts import Action, Host
from mahjong_server.players.invitations import invitation_id, issue_invitation, withdraw_invitation

MOST_INVITED = 10_000
LONGEST_LABEL = 60


def read_amount(typed: str) -> int:
    """How many invitations, or how many joins for one."""
    digits = typed.strip()
    if not (digits.isdecimal() and len(digits) < 10 and 0 < int(digits) <= MOST_INVITED):
        raise refusal(f"It must be a number from 1 to {MOST_INVITED}.")
    return int(digits)


async def invite(host: Host, count: int, uses: int, label: str | None) -> list[str]:
    """Returns their codes."""
    label = one_line(label, "A label", LONGEST_LABEL)
    codes = []
    async with host.database.write() as connection:
        for _ in range(count):
            codes.append(await issue_invitation(connection, uses, host.clock(), label))
            detail = f"{invitation_id(codes[-1])}, which admits {uses:,}"
            await host.log(connection, Action.INVITE, detail=detail)
    return codes


async def uninvite(host: Host, typed: str) -> str:
    async with host.database.write() as connection:
        if not (withdrawn := await withdraw_invitation(connection, typed)):
            raise Problem(Code.NOT_FOUND, "There is no invitation with that code, link or id.")
        await host.log(connection, Action.UNINVITE, detail=withdrawn)
    return "That invitation no longer works."

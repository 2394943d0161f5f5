"""Reading what hosts have done."""

from typing import NamedTuple

from sqlalchemy import ColumnElement, select, true

from mahjong_server.infra.storage.schema import admin_log, players
from mahjong_server.infra.storage.transaction import Transaction
from mahjong_server.players.hosts import Action

_WORDS = {
    Action.APPROVE: "Approved a run by",
    Action.VOID: "Voided a run by",
    Action.WATCH: "Saw a secret daily before playing it, in a run by",
    Action.GIVE_BACK: "Gave a ranked try back to",
    Action.RENAME: "Renamed",
    Action.BAN: "Banned",
    Action.UNBAN: "Lifted the ban on",
    Action.RESET_CODE: "Replaced the recovery code of",
    Action.WAY_BACK: "Made a way back in for",
    Action.SIGN_OUT: "Signed out every device of",
    Action.GRANT: "Made an admin of",
    Action.REVOKE: "Took the host’s page away from",
    Action.INVITE: "Made an invitation",
    Action.UNINVITE: "Withdrew an invitation",
    Action.NAME: "Set the server’s name",
    Action.NOTICE: "Set the notice",
    Action.WEEKLY: "Began repeating a tournament by",
    Action.STOP_WEEKLY: "Stopped repeating a tournament by",
    Action.CANCEL: "Cancelled a tournament by",
}
_ABOUT_NO_PLAYER = {Action.INVITE, Action.UNINVITE, Action.NAME, Action.NOTICE}


class LogEntry(NamedTuple):
    id: int
    done_at: int
    who: str
    is_from_shell: bool
    deed: str
    """The player's name completes it."""
    player: str | None
    detail: str | None
    run_id: str | None


async def read_log(
    connection: Transaction, count: int, before: int | None = None, about: int | None = None
) -> list[LogEntry]:
    """The newest first. `before` is an entry's id, and `about` a player's."""
    admins = players.alias()
    which: ColumnElement[bool] = admin_log.c.player_id == about if about else true()
    query = (
        select(admin_log, admins.c.name.label("admin"), players.c.name.label("player"))
        .outerjoin(admins, admins.c.id == admin_log.c.admin_id)
        .outerjoin(players, players.c.id == admin_log.c.player_id)
        .where(which, admin_log.c.id < before if before else true())
        .order_by(admin_log.c.id.desc())
    )
    return [
        LogEntry(
            id=row.id,
            done_at=row.done_at,
            who=row.shell_user or row.admin or "A deleted admin",
            is_from_shell=row.shell_user is not None,
            deed=_deed(Action(row.action), row.player),
            player=row.player,
            detail=row.detail,
            run_id=row.run_id,
        )
        for row in await connection.execute(query.limit(count))
    ]


def _deed(action: Action, player: str | None) -> str:
    is_deleted = player is None and action not in _ABOUT_NO_PLAYER
    return f"{_WORDS[action]} a deleted player" if is_deleted else _WORDS[action]

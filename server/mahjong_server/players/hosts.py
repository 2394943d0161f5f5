"""The host who is acting, and the log entry that each action adds within its own transaction."""

from dataclasses import dataclass
from enum import StrEnum

from sqlalchemy import insert

from mahjong_server.infra.clock import Clock
from mahjong_server.infra.storage.database import Database
from mahjong_server.infra.storage.schema import admin_log
from mahjong_server.infra.storage.transaction import Transaction


class Action(StrEnum):
    """The values are stored, so they never change."""

    APPROVE = "approve"
    VOID = "void"
    WATCH = "watch"
    GIVE_BACK = "give-back"
    RENAME = "rename"
    BAN = "ban"
    UNBAN = "unban"
    RESET_CODE = "reset-code"
    WAY_BACK = "way-back"
    SIGN_OUT = "sign-out"
    GRANT = "grant"
    REVOKE = "revoke"
    INVITE = "invite"
    UNINVITE = "uninvite"
    NAME = "name"
    NOTICE = "notice"
    WEEKLY = "weekly"
    STOP_WEEKLY = "stop-weekly"
    CANCEL = "cancel"


@dataclass(frozen=True)
class Host:
    """An admin on the host's page, or else a user at the server's shell."""

    database: Database
    clock: Clock
    admin_id: int | None = None
    shell_user: str | None = None

    async def log(
        self,
        connection: Transaction,
        action: Action,
        player_id: int | None = None,
        detail: str | None = None,
        run_id: str | None = None,
    ) -> None:
        """`detail` is never a secret. It goes when the player that it is about is deleted."""
        await connection.execute(
            insert(admin_log).values(
                done_at=self.clock(),
                admin_id=self.admin_id,
                shell_user=self.shell_user,
                action=action.value,
                player_id=player_id,
                detail=detail,
                run_id=run_id,
            )
        )

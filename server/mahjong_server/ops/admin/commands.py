"""`mahjong-server admin`. It works on the database, so the server can keep running."""

import argparse
import asyncio
import sys
from collections.abc import Awaitable, Callable
from datetime import date
from typing import TypeAlias

from mahjong_engine.registry import MAIN_GAME, SOLO_GAMES
from mahjong_server.infra.clock import system_clock
from mahjong_server.infra.problems import Problem
from mahjong_server.infra.settings import read_settings
from mahjong_server.infra.startup import StartupError
from mahjong_server.infra.storage.database import AlreadyWritten, Database, DatabaseUnavailable
from mahjong_server.infra.storage.migrate import migrate
from mahjong_server.ops.admin import players
from mahjong_server.ops.admin.attempts import RankedAttemptResets
from mahjong_server.ops.admin.bans import PlayerBans
from mahjong_server.ops.admin.moderation import RunModeration
from mahjong_server.play.dailies.days import parse_day

Action: TypeAlias = Callable[[Database, argparse.Namespace], Awaitable[str]]

_MOST_INVITED = 10_000


def add_admin_commands(commands: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    admin = commands.add_parser("admin", help="moderate runs and players, and invite people")
    actions = admin.add_subparsers(required=True, metavar="ACTION")

    def add(name: str, summary: str, action: Action, *operands: str) -> argparse.ArgumentParser:
        parser = actions.add_parser(name, help=summary, description=f"{summary.capitalize()}.")
        for operand in operands:
            parser.add_argument(operand, metavar=operand.upper())
        parser.set_defaults(run=lambda arguments: print(asyncio.run(_do(action, arguments))))
        return parser

    add("held", "list the runs that are held for review", _held)
    add("approve", "put a held or void run on the boards", _approve, "run_id")
    add("void", "take a run off the boards, ending it if it is open", _void, "run_id")

    give_back = add("give-back", "give a ranked attempt back", _give_back)
    whom = give_back.add_mutually_exclusive_group(required=True)
    whom.add_argument("name", nargs="?", metavar="NAME")
    whom.add_argument("--everyone", action="store_true", help="whose run expired or is open")
    give_back.add_argument("--day", type=_day, help="such as 2026-03-08 (default: today)")
    give_back.add_argument("--game", choices=SOLO_GAMES, default=MAIN_GAME)

    add("rename", "change a player's name", _rename, "name", "new_name")
    ban = add("ban", "shut a player out, and take them off every board", _ban, "name")
    ban.add_argument("--reason", help="shown to the player")
    add("unban", "lift a ban, and restore the player's results", _unban, "name")
    add("bans", "list the players who are banned", _bans)
    reset = add("reset-code", "give a player a new recovery code", _reset_code, "name")
    reset.add_argument("--sign-out", action="store_true", help="also revoke all their tokens")

    invite = add("invite", "print new invitations, one a line", _invite)
    invite.add_argument("--count", type=_amount, default=1, help="how many (default: 1)")
    invite.add_argument("--uses", type=_amount, default=1, help="joins for each (default: 1)")
    add("uninvite", "withdraw an invitation", _uninvite, "code")


async def _do(action: Action, arguments: argparse.Namespace) -> str:
    url = read_settings().database
    database = Database(url)
    if database.sqlite_file and not database.sqlite_file.exists():
        raise StartupError(
            f"There is no database at {database.sqlite_file}. Use the server's own "
            "MAHJONG_DATABASE_URL or MAHJONG_DATA_DIR, or start the server first."
        )
    try:
        await migrate(url)
        return await action(database, arguments)
    except AlreadyWritten:
        raise StartupError("The server changed the same rows just then. Run this again.") from None
    except DatabaseUnavailable as error:
        raise StartupError(f"The database failed: {error}. Run this again.") from error
    finally:
        await database.close()


async def _held(database: Database, _: argparse.Namespace) -> str:
    return await RunModeration(database, system_clock).held()


async def _approve(database: Database, given: argparse.Namespace) -> str:
    return await RunModeration(database, system_clock).approve(given.run_id)


async def _void(database: Database, given: argparse.Namespace) -> str:
    return await RunModeration(database, system_clock).void(given.run_id)


async def _give_back(database: Database, given: argparse.Namespace) -> str:
    attempts = RankedAttemptResets(database, system_clock)
    if given.everyone:
        return await attempts.give_back_to_everyone(given.game, given.day)
    return await attempts.give_back(given.name, given.game, given.day)


async def _rename(database: Database, given: argparse.Namespace) -> str:
    return await players.rename(database, given.name, given.new_name)


async def _ban(database: Database, given: argparse.Namespace) -> str:
    return await PlayerBans(database, system_clock).ban(given.name, given.reason)


async def _unban(database: Database, given: argparse.Namespace) -> str:
    return await PlayerBans(database, system_clock).unban(given.name)


async def _bans(database: Database, _: argparse.Namespace) -> str:
    return await PlayerBans(database, system_clock).listed()


async def _reset_code(database: Database, given: argparse.Namespace) -> str:
    return await players.reset_recovery_code(database, given.name, given.sign_out)


async def _invite(database: Database, given: argparse.Namespace) -> str:
    if not read_settings().invite_only:
        print("The server asks for these only with MAHJONG_INVITE_ONLY=true.", file=sys.stderr)
    return await players.invite(database, given.count, given.uses, system_clock())


async def _uninvite(database: Database, given: argparse.Namespace) -> str:
    return await players.uninvite(database, given.code)


def _day(text: str) -> date | None:
    try:
        return None if text == "today" else parse_day(text)
    except Problem as problem:
        raise argparse.ArgumentTypeError(problem.detail) from None


def _amount(text: str) -> int:
    if not (text.isdecimal() and 0 < int(text) <= _MOST_INVITED):
        raise argparse.ArgumentTypeError(f"it must be a number from 1 to {_MOST_INVITED}")
    return int(text)

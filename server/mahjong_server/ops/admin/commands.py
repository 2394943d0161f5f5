"""`mahjong-server admin`. It works on the database, so the server can keep running."""

import argparse
import asyncio
import sys
from collections.abc import Awaitable, Callable
from datetime import date
from typing import TypeAlias
from zoneinfo import ZoneInfo

from mahjong_engine.registry import MAIN_GAME, SOLO_GAMES
from mahjong_protocol.entry_links import INVITATION_PATH, SIGN_IN_PATH, entry_link
from mahjong_server.infra.problems import Problem
from mahjong_server.infra.settings import Settings, read_settings
from mahjong_server.infra.storage.transaction import Transaction
from mahjong_server.ops.admin import (
    identity,
    invitations,
    players,
    questions,
    reports,
    shell,
    tournaments,
)
from mahjong_server.ops.admin.attempts import RankedAttemptResets
from mahjong_server.ops.admin.bans import PlayerBans
from mahjong_server.ops.admin.moderation import RunModeration
from mahjong_server.ops.admin.questions import Question
from mahjong_server.play.dailies.days import parse_day
from mahjong_server.players.hosts import Host
from mahjong_server.players.ways_back import WAY_BACK_HOURS

Subparsers: TypeAlias = "argparse._SubParsersAction[argparse.ArgumentParser]"
Command: TypeAlias = Callable[[Host, argparse.Namespace], Awaitable[str]]


def add_admin_commands(commands: Subparsers) -> None:
    admin = commands.add_parser("admin", help="name the server, make admins, invite and moderate")
    actions = admin.add_subparsers(required=True, metavar="ACTION")
    _add_server_commands(actions)
    _add_run_commands(actions)
    _add_player_commands(actions)
    _add_invitation_commands(actions)
    _add_tournament_commands(actions)


def _add_server_commands(actions: Subparsers) -> None:
    _add(actions, "name TEXT", "name the server; '' removes the name", _with(identity.set_name))
    _add(actions, "notice TEXT", "show a notice; '' takes it down", _with(identity.set_notice))
    _add(actions, "grant NAME", "let a player use the host's page", _with(players.grant_admin))
    _add(actions, "revoke NAME", "take the host's page away", _with(players.revoke_admin))
    _add(actions, "admins", "list the admins", _report(reports.admins))
    log = _add(actions, "log", "list what hosts have done, the newest last", _log)
    log.add_argument("--count", type=_amount, default=50, help="how many (default: 50)")


def _add_run_commands(actions: Subparsers) -> None:
    _add(actions, "held", "list the runs that are held for review", _report(reports.held))
    _add(actions, "approve RUN_ID", "put a held or void run on the boards", _approve)
    _add(actions, "void RUN_ID", "take a run off the boards, ending it", _void, questions.VOID)

    give_back = _add(actions, "give-back", "give a ranked attempt back", _give_back)
    _ask_first(give_back, questions.GIVE_BACK, "name")
    whom = give_back.add_mutually_exclusive_group(required=True)
    whom.add_argument("name", nargs="?", metavar="NAME")
    whom.add_argument("--everyone", action="store_true", help="whose run expired or is open")
    give_back.add_argument("--day", type=_day, help="such as 2026-03-08 (default: today)")
    give_back.add_argument("--game", choices=SOLO_GAMES, default=MAIN_GAME)


def _add_player_commands(actions: Subparsers) -> None:
    renaming = _with(players.rename)
    _add(actions, "rename NAME NEW_NAME", "change a player's name", renaming, questions.RENAME)
    ban = _add(actions, "ban NAME", "shut a player out, and off every board", _ban, questions.BAN)
    ban.add_argument("--reason", help="shown to the player")
    _add(actions, "unban NAME", "lift a ban, and restore the player's results", _unban)
    _add(actions, "bans", "list the players who are banned", _report(reports.bans))

    summary = "print a one-time way back in for a player"
    way_back = _add(actions, "way-back NAME", summary, _way_back, questions.WAY_BACK)
    _add_address(way_back)
    summary = "give a player a new recovery code"
    reset = _add(actions, "reset-code NAME", summary, _reset_code, questions.RESET_CODE)
    for parser in (way_back, reset):
        parser.add_argument("--sign-out", action="store_true", help="also revoke all their tokens")


def _add_invitation_commands(actions: Subparsers) -> None:
    invite = _add(actions, "invite", "print new invitations, one a line", _invite)
    invite.add_argument("--count", type=_amount, default=1, help="how many (default: 1)")
    invite.add_argument("--uses", type=_amount, default=1, help="joins for each (default: 1)")
    invite.add_argument("--label", help="whom it is for, which only hosts see")
    _add_address(invite)
    _add(actions, "invitations", "list the open invitations", _report(reports.invitations))
    summary = "withdraw an invitation, by its code, link or id"
    _add(actions, "uninvite CODE", summary, _with(invitations.uninvite), questions.UNINVITE)


def _add_tournament_commands(actions: Subparsers) -> None:
    listing = _report(reports.current_tournaments)
    _add(actions, "tournaments", "list the tournaments that are not over", listing)
    weekly = _add(actions, "weekly CODE", "repeat a tournament every week", _weekly)
    weekly.add_argument(
        "--timezone", type=_zone, help="whose hour it keeps (default: its creator's)"
    )
    _add(actions, "stop-weekly CODE", "stop repeating one", _with(tournaments.stop_weekly))
    _add(actions, "cancel CODE", "cancel a tournament", _with(tournaments.cancel), questions.CANCEL)


def _add(
    actions: Subparsers,
    usage: str,
    summary: str,
    command: Command,
    question: Question | None = None,
) -> argparse.ArgumentParser:
    """`usage` is the command's name and its operands. A question is about the first of those."""
    name, *operands = usage.lower().split()
    parser = actions.add_parser(name, help=summary, description=f"{summary.capitalize()}.")
    for operand in operands:
        parser.add_argument(operand, metavar=operand.upper())
    parser.set_defaults(run=_run, command=command, operands=operands, question=None)
    if question:
        _ask_first(parser, question, operands[0])
    return parser


def _ask_first(parser: argparse.ArgumentParser, question: Question, operand: str) -> None:
    parser.add_argument("--yes", action="store_true", help="do not ask first")
    parser.set_defaults(question=question, asked_about=operand)


def _add_address(parser: argparse.ArgumentParser) -> None:
    summary = "the site's, to print a link to it (default: MAHJONG_PUBLIC_URL)"
    parser.add_argument("--address", type=_address, help=summary)


def _run(given: argparse.Namespace) -> None:
    if given.question and not given.yes:
        shell.ask(given.question, getattr(given, given.asked_about) or "all who were cut short")
    if "address" in given:
        given.address = given.address or read_settings().site_url
    print(asyncio.run(shell.act(lambda host: given.command(host, given))))


def _with(action: Callable[..., Awaitable[str]]) -> Command:
    """For an action that takes the command's operands as they are."""
    return lambda host, given: action(host, *(getattr(given, each) for each in given.operands))


def _report(report: Callable[[Transaction], Awaitable[str]]) -> Command:
    async def read(host: Host, _: argparse.Namespace) -> str:
        async with host.database.read() as connection:
            return await report(connection)

    return read


async def _log(host: Host, given: argparse.Namespace) -> str:
    async with host.database.read() as connection:
        return await reports.log(connection, given.count)


async def _approve(host: Host, given: argparse.Namespace) -> str:
    return await RunModeration(host).approve(given.run_id)


async def _void(host: Host, given: argparse.Namespace) -> str:
    return await RunModeration(host).void(given.run_id)


async def _give_back(host: Host, given: argparse.Namespace) -> str:
    attempts = RankedAttemptResets(host)
    if given.everyone:
        return await attempts.give_back_to_everyone(given.game, given.day)
    return await attempts.give_back(given.name, given.game, given.day)


async def _ban(host: Host, given: argparse.Namespace) -> str:
    return await PlayerBans(host).ban(given.name, given.reason)


async def _unban(host: Host, given: argparse.Namespace) -> str:
    return await PlayerBans(host).unban(given.name)


async def _reset_code(host: Host, given: argparse.Namespace) -> str:
    return await players.reset_recovery_code(host, given.name, given.sign_out)


async def _way_back(host: Host, given: argparse.Namespace) -> str:
    code = await players.make_way_back(host, given.name, given.sign_out)
    print(f"It works once, within {WAY_BACK_HOURS} hours, as a link code.", file=sys.stderr)
    return _link_or_code(given, SIGN_IN_PATH, code)


async def _invite(host: Host, given: argparse.Namespace) -> str:
    if not read_settings().invite_only:
        print("Until MAHJONG_INVITE_ONLY=true, anyone can join without one.", file=sys.stderr)
    codes = await invitations.invite(host, given.count, given.uses, given.label)
    return "\n".join(_link_or_code(given, INVITATION_PATH, code) for code in codes)


def _link_or_code(given: argparse.Namespace, path: str, code: str) -> str:
    return entry_link(given.address, path, code) if given.address else code


async def _weekly(host: Host, given: argparse.Namespace) -> str:
    return await tournaments.make_weekly(host, given.code, given.timezone)


def _zone(text: str) -> ZoneInfo:
    try:
        return Settings.model_validate({"timezone": text}).timezone
    except ValueError:
        raise argparse.ArgumentTypeError("use an IANA name, such as Asia/Taipei") from None


def _day(text: str) -> date | None:
    try:
        return None if text == "today" else parse_day(text)
    except Problem as problem:
        raise argparse.ArgumentTypeError(problem.detail) from None


def _amount(text: str) -> int:
    try:
        return invitations.read_amount(text)
    except Problem as problem:
        raise argparse.ArgumentTypeError(problem.detail) from None


def _address(text: str) -> str:
    if not text.strip().lower().startswith(("http://", "https://")):
        raise argparse.ArgumentTypeError("it must begin with http:// or https://")
    return text.strip()

"""The arguments of `mahjong-race`, and the command that each leads to."""

import argparse
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from datetime import date
from functools import partial
from importlib.metadata import version
from pathlib import Path
from typing import get_args

from mahjong_client.api import ApiError, Client
from mahjong_client.api.challenge_links import ChallengeLink
from mahjong_client.commands.audit import audit_day
from mahjong_client.commands.bot import play_bot
from mahjong_client.commands.check_layout import check_layouts
from mahjong_client.commands.play import play
from mahjong_client.commands.top import print_csv, print_top
from mahjong_client.commands.verify import verify_file
from mahjong_client.errors import LocalError
from mahjong_client.layout_files import read_layout_file
from mahjong_client.leaderboards import LEADERBOARD_TEXTS
from mahjong_client.local.folders import data_folder
from mahjong_client.local.preferences import PreferencesFile
from mahjong_client.local.private_server import PRIVATE, PrivateServer
from mahjong_engine.game import Level
from mahjong_engine.registry import MAIN_GAME, SOLO_GAMES
from mahjong_protocol.dailies import TODAY
from mahjong_protocol.leaderboards import MAX_PAGE_SIZE

_ROWS = 20


def run(argv: Sequence[str]) -> None:
    arguments = _parser().parse_args(argv, argparse.Namespace(server=None))
    try:
        arguments.run(arguments)
    except ApiError as error:
        raise LocalError(str(error)) from error


def _game(arguments: argparse.Namespace) -> None:
    play(arguments.server)


def _solitaire(arguments: argparse.Namespace) -> None:
    if arguments.check:
        if arguments.file is None:
            raise LocalError("Name the layout file to check: mahjong-race solitaire FILE --check")
        check_layouts(arguments.file)
        return
    if arguments.file:
        read_layout_file(arguments.file)  # So that a bad file opens no window.
    play(arguments.server, lambda navigator: navigator.open_layout_picker(arguments.file))


def _retry(arguments: argparse.Namespace) -> None:
    retry = partial(Client.retry, run_id=arguments.run_id, move=arguments.move)
    play(arguments.server, lambda navigator: navigator.start_run(retry))


def _beat(arguments: argparse.Namespace) -> None:
    if (link := ChallengeLink.find(arguments.link)) is None:
        raise LocalError("That is not a “Beat my time” link. One ends in /beat/ and a run's id.")
    play(arguments.server or link.server, lambda navigator: navigator.open_challenge(link.run_id))


def _bot(arguments: argparse.Namespace) -> None:
    with _connected(arguments.server) as (client, server):
        choices = arguments.seed, arguments.invite, arguments.level, arguments.paced
        play_bot(client, PreferencesFile(data_folder()), server, *choices)


def _top(arguments: argparse.Namespace) -> None:
    kind, day = arguments.board, arguments.day or TODAY
    if arguments.day and not LEADERBOARD_TEXTS[kind].is_dated:
        raise LocalError(f"The {kind} board has no days. Leave out --day.")
    if arguments.csv and (arguments.around or arguments.search or arguments.limit is not None):
        raise LocalError("--csv gives the whole board. Leave out --around, --search and --limit.")
    limit = arguments.limit or _ROWS
    with _connected(arguments.server) as (client, _):
        if arguments.csv:
            print_csv(client, kind, day, arguments.game)
        else:
            around, search = arguments.around, arguments.search
            print_top(client, kind, day, arguments.game, limit=limit, around=around, search=search)


def _verify(arguments: argparse.Namespace) -> None:
    if arguments.file:
        verify_file(arguments.file)
        return
    with _connected(arguments.server) as (client, _):
        audit_day(client, arguments.day, arguments.game)


@contextmanager
def _connected(address: str | None) -> Iterator[tuple[Client, str]]:
    """A client, and the name under which its server's sign-ins are kept."""
    if address and address != PRIVATE:
        with Client(address) as client:
            client.server_info()
            yield client, client.url
        return
    private = PrivateServer(data_folder())
    try:
        with Client(private.start()) as client:
            yield client, PRIVATE
    finally:
        private.stop()


def _day(typed: str) -> str:
    day = typed.strip().lower()
    with suppress(ValueError):
        if day == TODAY or (re.fullmatch(r"\d{4}-\d\d-\d\d", day) and date.fromisoformat(day)):
            return day
    raise argparse.ArgumentTypeError(
        f"{typed!r} is not a date. Write year-month-day, as 2026-03-08, or '{TODAY}'."
    )


def _row_count(typed: str) -> int:
    with suppress(ValueError):
        if 1 <= int(typed) <= MAX_PAGE_SIZE:
            return int(typed)
    raise argparse.ArgumentTypeError(
        f"{typed!r} is not a number from 1 to {MAX_PAGE_SIZE}. --csv gives the whole board."
    )


def _move_number(typed: str) -> int:
    with suppress(ValueError):
        if int(typed) >= 1:
            return int(typed)
    raise argparse.ArgumentTypeError(f"{typed!r} is not a move's number. The first is 1.")


def _parser() -> argparse.ArgumentParser:
    # Suppressed, so that a subcommand does not forget a --server given before it.
    server = argparse.ArgumentParser(add_help=False, argument_default=argparse.SUPPRESS)
    server.add_argument(
        "--server", metavar="URL", help=f"such as host:8000, or '{PRIVATE}' for this computer's own"
    )
    game = argparse.ArgumentParser(add_help=False)
    game.add_argument(
        "--game", choices=SOLO_GAMES, default=MAIN_GAME, help="(default: %(default)s)"
    )
    parser = argparse.ArgumentParser(
        prog="mahjong-race", description="With no command, open the game.", parents=[server]
    )
    parser.add_argument("--version", action="version", version=version("mahjong-race"))
    parser.set_defaults(run=_game)
    commands = parser.add_subparsers(metavar="COMMAND")

    solitaire = commands.add_parser(
        "solitaire", parents=[server], help="open the solitaire tables, or a layout file"
    )
    formats = "a layout of KMahjongg, Kyodai, GNOME Mahjongg or Mah"
    solitaire.add_argument("file", nargs="?", type=Path, metavar="FILE", help=formats)
    solitaire.add_argument(
        "--check", action="store_true", help="print each board's tile count, with no window"
    )
    solitaire.set_defaults(run=_solitaire)

    retry = commands.add_parser(
        "retry", parents=[server], help="practise from a position in a finished run"
    )
    retry.add_argument("run_id", metavar="RUN", help="the run's id")
    retry.add_argument("move", type=_move_number, metavar="MOVE", help="the move to make again")
    retry.set_defaults(run=_retry)

    beat = commands.add_parser("beat", parents=[server], help="open a “Beat my time” link")
    beat.add_argument("link", metavar="LINK", help="such as https://example.org/beat/…")
    beat.set_defaults(run=_beat)

    bot = commands.add_parser("bot", parents=[server], help="play a practice run, with no window")
    bot.add_argument("--seed", help="the deck to play (default: a random one)")
    bot.add_argument("--invite", metavar="CODE", help="for a server that needs an invitation")
    bot.add_argument("--level", choices=get_args(Level), default="steady", help="(default: steady)")
    bot.add_argument("--paced", action="store_true", help="at a person's pace, not all at once")
    bot.set_defaults(run=_bot)

    top = commands.add_parser("top", parents=[server, game], help="print a leaderboard")
    top.add_argument("--board", choices=LEADERBOARD_TEXTS, default="daily", help="(default: daily)")
    top.add_argument("--day", type=_day, metavar="DATE", help="as 2026-03-08 (default: today)")
    top.add_argument("--limit", type=_row_count, help=f"how many rows (default: {_ROWS})")
    top.add_argument("--around", metavar="NAME", help="centre the rows on this player")
    top.add_argument("--search", metavar="TEXT", help="only names that hold this text")
    top.add_argument("--csv", action="store_true", help="write the whole board as CSV")
    top.set_defaults(run=_top)

    verify = commands.add_parser(
        "verify", parents=[server, game], help="check a replay, or a whole day"
    )
    what = verify.add_mutually_exclusive_group(required=True)
    what.add_argument("file", nargs="?", type=Path, metavar="FILE", help="a replay, read offline")
    what.add_argument("--day", type=_day, metavar="DATE", help="audit this day's leaderboard")
    verify.set_defaults(run=_verify)
    return parser

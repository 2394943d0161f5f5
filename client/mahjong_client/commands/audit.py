"""`mahjong-race verify --day`: play every run on a closed leaderboard again."""

from collections import Counter
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial

from tqdm import tqdm

from mahjong_art.formatting import counted, day_text
from mahjong_client.api import Client, Daily, Entry, Refused, UpgradeNeeded
from mahjong_client.errors import LocalError
from mahjong_engine.commitments import commitment_for
from mahjong_engine.registry import MAIN_GAME, solo_rules
from mahjong_protocol.leaderboards import MAX_PAGE_SIZE
from mahjong_protocol.problems import Code
from mahjong_protocol.replay_checks import verify
from mahjong_protocol.replays import BadReplay

_DOWNLOADS_AT_ONCE = 4


def audit_day(client: Client, day: str, game: str = MAIN_GAME) -> None:
    daily = client.daily(day, game=game)
    name = f"Daily #{daily.number}, {day_text(daily.date)}"
    if daily.seed is None:
        raise LocalError(
            f"{name}, is not yet revealed, so it cannot be audited. "
            f"Try again after {daily.reveals_at.astimezone():%Y-%m-%d %H:%M %Z}."
        )
    if (rules := solo_rules(game, daily.rules_version)) is None:
        raise UpgradeNeeded
    # Where the commitment covers the deal too, the solver's run supplies it.
    deal = client.run(daily.par_run_id or "").deal if rules.is_dealt_by_search else {}
    if commitment_for(rules, daily.seed, deal) != daily.commitment:
        raise LocalError(f"{name}, fails the audit: its seed does not match its commitment.")
    print(name)
    print(f"  Seed {daily.seed} matches the commitment {daily.commitment}")
    total, entries = _whole_board(client, game, daily)
    faults = [*_board_faults(total, entries), *_run_faults(client, game, daily, entries)]
    for fault in faults:
        print(f"  {fault}")
    if faults:
        raise LocalError(f"The board fails the audit, with {counted(len(faults), 'fault')}.")
    if entries:
        print(f"Verified {counted(total, 'run')}: decks, moves, scores and the board's order.")
    else:
        print("No one finished that day, so there is no run to check.")


def _whole_board(client: Client, game: str, daily: Daily) -> tuple[int, list[Entry]]:
    page = client.leaderboard(daily.date, game=game, limit=MAX_PAGE_SIZE)
    total, entries = page.total, list(page.entries)
    while page.next and page.entries and len(entries) <= total:
        page = client.leaderboard(daily.date, game=game, limit=MAX_PAGE_SIZE, after=page.next)
        entries += page.entries
    return total, entries


def _board_faults(total: int, entries: Sequence[Entry]) -> Iterator[str]:
    if len(entries) != total:
        yield f"The board counts {counted(total, 'player')}, but lists {len(entries):,}."
    for name, times in Counter(entry.name for entry in entries).items():
        if times > 1:
            yield f"{name} is on the board {times} times."
    for place, entry in enumerate(entries, 1):
        if entry.rank != place:
            yield f"#{entry.rank} {entry.name}: It is listed in place {place}."


def _run_faults(client: Client, game: str, daily: Daily, entries: Sequence[Entry]) -> Iterator[str]:
    above: tuple[Entry, int] | None = None
    downloads = ThreadPoolExecutor(_DOWNLOADS_AT_ONCE)
    try:
        checks = [downloads.submit(_sort_key_of, client, game, daily, entry) for entry in entries]
        # `disable=None` draws the bar only on a terminal.
        progress = partial(tqdm, desc="Replaying", unit=" runs", leave=False, disable=None)
        for entry, check in zip(progress(entries), checks, strict=True):
            try:
                sort_key = check.result()
            except BadReplay as reason:
                yield f"#{entry.rank} {entry.name}: {reason}"
                continue
            if above and sort_key < above[1]:
                yield f"#{entry.rank} {entry.name}: It should rank above {above[0].name}."
            above = entry, sort_key
    finally:
        downloads.shutdown(cancel_futures=True)


def _sort_key_of(client: Client, game: str, daily: Daily, entry: Entry) -> int:
    """Raises `BadReplay` unless the entry is a sound run of this day, truly reported."""
    replay, sort_key = verify(_download(client, entry.run_id))
    its_day = replay.game, replay.day, replay.seed, replay.commitment
    if its_day != (game, daily.date, daily.seed, daily.commitment):
        raise BadReplay("It was not played on this day's deck.")
    if not replay.ranked or replay.player != entry.name:
        raise BadReplay("It is not this player's ranked run.")
    shown = entry.model_dump()
    for name, value in replay.result.model_dump(exclude={"status"}).items():
        if shown.get(name) != value:
            raise BadReplay(f'The board gives "{name}" as {shown.get(name)}, but the run {value}.')
    return sort_key


def _download(client: Client, run_id: str) -> bytes:
    try:
        return client.replay_file(run_id)
    except Refused as refusal:
        # A server that is merely busy or failing stops the audit, and is accused of nothing.
        if refusal.code not in (Code.NO_SUCH_RUN, Code.RUN_HIDDEN, Code.RUN_OPEN):
            raise
        raise BadReplay(f"The server withholds its replay. {refusal}") from None

"""A player's progress among a million tries, against the daily board. `records.py` runs it."""

import httpx
from sqlalchemy import insert, literal, select

from benchmarks.boards import median_ms
from benchmarks.load.many_tries import GAME
from mahjong_engine.registry import MAIN_GAME
from mahjong_protocol import API_PREFIX
from mahjong_server.infra.storage.schema import progress_runs, results, runs, tokens, tries
from mahjong_server.infra.storage.transaction import Transaction
from mahjong_server.players.credentials import token_hash

_TOKEN = "the first player's"
_MOVES = 30


async def fill_progress(connection: Transaction) -> None:
    """A `Filler`, to follow `fill_tries`. It also signs the first player in."""
    columns = *tries.c["run_id", "player_id", "game"], literal(_MOVES)
    rows = select(*columns, *results.c["sort_key", "finished_at"]).join_from(tries, runs)
    adding = insert(progress_runs).from_select(list(progress_runs.c), rows.join(results))
    await connection.execute(adding)
    signing_in = insert(tokens).values(hash=token_hash(_TOKEN), player_id=1, created_at=0)
    await connection.execute(signing_in)


def measure_progress(client: httpx.Client, day: str) -> None:
    site = str(client.base_url).removesuffix(f"{API_PREFIX}/")
    pairs = {
        "progress": (f"/leaderboards/{MAIN_GAME}/daily/{day}", f"/me/progress/{GAME.name}"),
        "the progress page": (f"{site}/days/{day}", f"{site}/progress?game={GAME.name}"),
    }
    headers = {"Authorization": f"Bearer {_TOKEN}"}
    with httpx.Client(base_url=client.base_url, headers=headers, trust_env=False) as player:
        player.put("/me/cookie").raise_for_status()
        for title, (daily, own) in pairs.items():
            # The board is asked for with no name, which is the least that it costs.
            board, ms = median_ms({"daily": (client, 1, daily), title: (player, 1, own)}).values()
            print(f"    {title}: {ms:.1f} ms: {ms / board:.2f}× the daily board's")

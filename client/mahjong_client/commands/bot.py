"""`mahjong-race bot`: play a practice run through the real protocol."""

import secrets
import time

from mahjong_art.formatting import clock_text
from mahjong_art.scorecards import SCORECARDS
from mahjong_client.api import Client, Refused, Run
from mahjong_client.local.preferences import PreferencesFile, SavedSignIn
from mahjong_engine.game import Level
from mahjong_engine.registry import RACE_GAMES
from mahjong_protocol.problems import Code


def play_bot(
    client: Client,
    preferences: PreferencesFile,
    server: str,
    seed: str | None,
    invite: str | None = None,
    level: Level = "steady",
    is_paced: bool = False,
) -> None:
    run = _start_practice(client, preferences, server, seed, invite)
    with client.play(run) as live:
        game = RACE_GAMES.require(run.game, run.rules_version)
        plan = game.bot_moves(live.state, level, run.seed or run.id)
        if is_paced:
            print(f"Playing at a person’s pace, for {clock_text(plan[-1][1], 0)}…", flush=True)
        go = time.monotonic()
        for move, ms in plan:
            if is_paced:
                time.sleep(max(0, go + ms / 1000 - time.monotonic()))
            live.play(move)
        result = live.wait()
    print(f"{run.player} played seed {run.seed} in {len(live.moves)} moves.")
    lines = SCORECARDS[run.game].itemised(result.elapsed_ms, result.details)
    for label, value in [*lines, ("Score", f"{result.score:,}")]:
        print(f"  {label:<22}{value:>10}")
    print(f"Saved as run {run.id} ({result.status}).")


def _start_practice(
    client: Client, preferences: PreferencesFile, server: str, seed: str | None, invite: str | None
) -> Run:
    """As the bot that this computer keeps for the server, which joins when it has to."""
    if known := preferences.current.sign_ins(server).bot:
        client.token = known.token
        try:
            return client.start_practice(seed)
        except Refused as refusal:
            if refusal.code != Code.UNAUTHORIZED:
                raise
    joined = client.join(f"Bot {secrets.token_hex(3)}", invite, bot=True)
    with preferences.edit() as stored:
        stored.sign_ins(server).bot = SavedSignIn(**joined.model_dump())
    return client.start_practice(seed)

"""A daily's result as a few lines to paste anywhere. They give no tile, move or seed away."""

from datetime import date

from mahjong_art.scorecards import SCORECARDS
from mahjong_client.api import Result, Run
from mahjong_client.local.private_server import PRIVATE
from mahjong_client.local.session import ServerSession
from mahjong_engine.registry import MAIN_GAME


def share_text(session: ServerSession, run: Run, day: date, saved: Result) -> str:
    """Blocks while it asks the server."""
    client, scorecard = session.client, SCORECARDS[run.game]
    result = client.run(run.id).result or saved  # Others may have passed it since.
    if result.rank:
        total = client.leaderboard(day, game=run.game, limit=1).total
        standing = [f"Rank {result.rank:,} of {total:,}"]
    else:
        standing = [result.status.capitalize()]
    if result.ended != "played":
        standing.append(result.ended)
    if streak := client.profile(run.player, game=run.game, limit=0).streak:
        standing.append(f"{streak:,}-day streak")
    lines = [
        f"{scorecard.title} #{client.daily(day, game=run.game).number}",
        *scorecard.shared_lines(day, run.deal, result.score, result.elapsed_ms, result.details),
        " · ".join(standing),
    ]
    if session.server != PRIVATE:
        query = "" if run.game == MAIN_GAME else f"?game={run.game}"
        lines.append(f"{client.url}/days/{day}{query}")
    return "\n".join(lines)

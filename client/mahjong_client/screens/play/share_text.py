"""A daily's result as a few lines to paste anywhere. They give no tile, move or seed away."""

from datetime import date

from mahjong_art.result_words import SharedDaily, shared_text
from mahjong_client.api import Result, Run
from mahjong_client.local.private_server import PRIVATE
from mahjong_client.local.session import ServerSession


def share_text(session: ServerSession, run: Run, day: date, saved: Result) -> str:
    """Blocks while it asks the server."""
    client = session.client
    result = client.run(run.id).result or saved  # Others may have passed it since.
    players = client.leaderboard(day, game=run.game, limit=1).total if result.rank else 0
    streak = client.profile(run.player, game=run.game, limit=0).streak
    daily = SharedDaily(run.game, day, client.daily(day, game=run.game).number, run.deal)
    site = None if session.server == PRIVATE else client.url
    return shared_text(daily, result, players, streak, site)

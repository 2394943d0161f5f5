"""What a run is called on screen."""

from mahjong_client.api import Run
from mahjong_client.games.registry import GAME_UIS
from mahjong_protocol.runs import TRY


def run_title(run: Run, is_overdue: bool = False) -> str:
    """A ranked run `is_overdue` if it is still open when its day is revealed."""
    if run.mode == "race":
        return "Live race"
    if run.mode == TRY:
        return "A try for the records"
    if run.day is None:
        return GAME_UIS[run.game].practice_title(run)
    is_ranked = run.result.status != "unranked" if run.result else run.ranked and not is_overdue
    return f"Daily of {run.day.day} {run.day:%B} · {'ranked' if is_ranked else 'unranked'}"

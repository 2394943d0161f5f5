"""What a run is called on screen."""

from mahjong_client.api import Run


def run_title(run: Run) -> str:
    if run.mode == "race":
        return "Live race"
    if run.day is None:
        return f"Practice · seed {run.seed}"
    return f"Daily of {run.day.day} {run.day:%B} · {'ranked' if run.ranked else 'unranked'}"

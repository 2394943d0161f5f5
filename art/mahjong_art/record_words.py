"""What is said of tries and records, in the window and in the browser."""

from mahjong_art.formatting import clock_text

BOARD_NAMES = {"single": "Best single", "average": "Best average"}
FIGURE_HEADINGS = {"single": "Final time", "average": "Average"}
RECKONINGS = {
    "single": "Each player’s lowest final time in one try, on a deck that the server picked.",
    "average": "Five tries in a row, less the fastest and the slowest. "
    "An abandoned try counts as the slowest.",
}
WHEN_EMPTY = {
    "single": "No one has finished a try here yet.",
    "average": "No one has an average of five here yet.",
}
COST_OF_ABANDONING = "It will count as the slowest try in your average of five."
ABANDONED = "No time: it counts as the slowest of five"


def records_summary(best_ms: int | None, average_ms: int | None) -> str:
    """For the eye of someone who is about to try again.

    >>> records_summary(31_200, 35_060), records_summary(None, None)
    ('Best 0:31.20 · Average 0:35.06', 'Set your first time')
    """
    figures = {"Best": best_ms, "Average": average_ms}
    known = [f"{name} {clock_text(ms)}" for name, ms in figures.items() if ms is not None]
    return " · ".join(known) or "Set your first time"

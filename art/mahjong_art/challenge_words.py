"""What is said of a “Beat my time” link, in the window and in the browser."""

from mahjong_art.scorecards import SCORECARDS

OPEN_TERMS = "The same deal, with their ghost beside you. Not ranked."
SECRET_TERMS = (
    "Everyone plays the same deal today, so take your own ranked try first. "
    "This link then lets you race their ghost."
)
CLOSED_TERMS = "That day has closed, but others may still be racing. This opens within the hour."


def _measure(game: str) -> str:
    return "score" if SCORECARDS[game].ranked_by == "Score" else "time"


def verdict_text(name: str | None, figure: str, has_beaten: bool) -> str:
    """With no name, the ghost is the player's own.

    >>> verdict_text("Mei", "0:31.20", True), verdict_text(None, "0:31.20", False)
    ('You beat Mei’s 0:31.20', 'Your 0:31.20 stands')
    """
    if has_beaten:
        return f"You beat {name}’s {figure}" if name else f"You beat your {figure}"
    return f"{name}’s {figure} stands" if name else f"Your {figure} stands"


def challenge_label(game: str, whose: str = "my") -> str:
    """
    >>> challenge_label("match"), challenge_label("solitaire", "this")
    ('Beat my time', 'Beat this score')
    """
    return f"Beat {whose} {_measure(game)}"

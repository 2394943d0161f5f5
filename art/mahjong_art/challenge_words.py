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


def verdict_text(name: str, figure: str, has_beaten: bool) -> str:
    return f"You beat {name}’s {figure}" if has_beaten else f"{name}’s {figure} stands"


def challenge_label(game: str, whose: str = "my") -> str:
    """
    >>> challenge_label("match"), challenge_label("solitaire", "this")
    ('Beat my time', 'Beat this score')
    """
    return f"Beat {whose} {_measure(game)}"

"""What the daily table pays."""

from mahjong_engine.rewards import Achievement, FinishedDaily, Rewards, Tier

CLEAR_TICKETS = 15
CLEAN_TICKETS = 25

_SATURDAY, _SUNDAY = 5, 6


def _tickets_for(finish: FinishedDaily) -> int:
    return CLEAR_TICKETS + CLEAN_TICKETS * finish.details["clean"]


def _is_clean(finish: FinishedDaily) -> bool:
    return bool(finish.details["clean"])


def _is_unaided_weekend(finish: FinishedDaily) -> bool:
    is_unaided = not (finish.details["hints"] or finish.details["shuffles"])
    return is_unaided and finish.weekday in (_SATURDAY, _SUNDAY)


def _streak(name: str, days: int, tier: Tier, tickets: int) -> Achievement:
    task = f"Clear the daily table {days} days running"
    return Achievement(name, task, tier, tickets, lambda finish: finish.streak >= days)


REWARDS = Rewards(
    _tickets_for,
    (
        Achievement("First Table", "Clear a daily table", "bronze", 10, lambda _: True),
        Achievement(
            "A Clean Hand", "Clear in par matches, with no hint or shuffle", "silver", 20, _is_clean
        ),
        Achievement(
            "Quick Hands",
            "Clear under par time",
            "bronze",
            15,
            lambda finish: finish.elapsed_ms < finish.details["par_ms"],
        ),
        Achievement(
            "The Long Game",
            "Clear a Saturday or Sunday table with no hint or shuffle",
            "gold",
            30,
            _is_unaided_weekend,
        ),
        Achievement(
            "Sunday Table",
            "Clear a Sunday table",
            "silver",
            25,
            lambda finish: finish.weekday == _SUNDAY,
        ),
        Achievement(
            "Jade Master",
            "Play a clean hand on a Sunday",
            "gold",
            50,
            lambda finish: finish.weekday == _SUNDAY and _is_clean(finish),
        ),
        Achievement(
            "Seven Tables",
            "Clear a table on each of the seven weekdays",
            "gold",
            40,
            lambda finish: len(finish.weekdays) == 7,
        ),
        Achievement(
            "Lightning Hands",
            "Clear in half the par time",
            "gold",
            30,
            lambda finish: 2 * finish.elapsed_ms <= finish.details["par_ms"],
            is_secret=True,
        ),
        _streak("Three-Day Streak", 3, "bronze", 15),
        _streak("Full Week", 7, "gold", 40),
        _streak("Grand Master", 30, "legendary", 100),
    ),
)

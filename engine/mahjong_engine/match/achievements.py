"""What Match's dailies pay, and the feats that pay once."""

from mahjong_engine.rewards import Achievement, FinishedDaily, Rewards

TICKETS_FOR_FINISHING = 15
TICKETS_FOR_CLEARING = 25
_SUNDAY = 6
_MINUTE_MS = 60_000


def _is_clear(finish: FinishedDaily) -> bool:
    return finish.details["tiles_left"] == 0


def _tickets_for(finish: FinishedDaily) -> int:
    return TICKETS_FOR_FINISHING + (TICKETS_FOR_CLEARING if _is_clear(finish) else 0)


_FIRST_RACE = Achievement("First Race", "Finish a daily", "bronze", 10, lambda _: True)
_FEATS = (
    Achievement(
        "Tidy Table",
        "Leave ten tiles or fewer",
        "bronze",
        15,
        lambda finish: finish.details["tiles_left"] <= 10,
    ),
    Achievement(
        "Swift Current",
        "Finish in under four minutes, penalties included",
        "silver",
        20,
        lambda finish: finish.details["final_ms"] < 4 * _MINUTE_MS,
    ),
    Achievement("Clean Sweep", "Clear every tile", "gold", 30, _is_clear),
    Achievement(
        "Sunday Sweep",
        "Clear every tile on a Sunday",
        "gold",
        50,
        lambda finish: finish.weekday == _SUNDAY and _is_clear(finish),
    ),
    Achievement(
        "Gale Force",
        "Clear every tile in under three minutes",
        "legendary",
        100,
        lambda finish: _is_clear(finish) and finish.elapsed_ms < 3 * _MINUTE_MS,
    ),
    Achievement(
        "The Lone Tile",
        "Leave exactly one tile",
        "silver",
        25,
        lambda finish: finish.details["tiles_left"] == 1,
        is_secret=True,
    ),
)
_HABITS = (
    Achievement(
        "Round the Week",
        "Finish on each of the seven weekdays",
        "gold",
        40,
        lambda finish: len(finish.weekdays) == 7,
    ),
    Achievement("Warming Up", "Finish 3 days running", "bronze", 15, lambda f: f.streak >= 3),
    Achievement("In Stride", "Finish 7 days running", "gold", 40, lambda f: f.streak >= 7),
    Achievement("Marathon", "Finish 30 days running", "legendary", 100, lambda f: f.streak >= 30),
)


def rewards_with(*feats: Achievement) -> Rewards:
    """What a format pays: its own feats, among those for turning up."""
    return Rewards(_tickets_for, (_FIRST_RACE, *feats, *_HABITS))


REWARDS = rewards_with(*_FEATS)

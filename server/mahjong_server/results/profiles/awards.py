"""A player's tickets and achievements, as a profile shows them."""

from collections.abc import Iterable
from typing import Any

from sqlalchemy import Row

from mahjong_engine.rewards import Achievement, Rewards
from mahjong_protocol.profiles import Award
from mahjong_server.play.dailies.days import calendar_day, engine_day


def awards_for(rewards: Rewards, finished: Iterable[Row[Any]]) -> tuple[int, list[Award]]:
    """From the results of ranked dailies played to their end, the oldest first."""
    earned = rewards.earned_by(
        (engine_day(row.day), row.elapsed_ms, row.details) for row in finished
    )
    awards = [_award(each, earned.won_on.get(each.name)) for each in rewards.achievements]
    return earned.tickets, awards


def _award(achievement: Achievement, won_on: int | None) -> Award:
    is_hidden = achievement.is_secret and won_on is None
    return Award(
        name="Secret" if is_hidden else achievement.name,
        task="Win it to find out." if is_hidden else achievement.task,
        tier=achievement.tier,
        tickets=achievement.tickets,
        won_on=None if won_on is None else calendar_day(won_on),
    )

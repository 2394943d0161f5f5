"""Sprint: Match, over as soon as 36 tiles have been claimed."""

from dataclasses import replace

from mahjong_engine.match.achievements import rewards_with
from mahjong_engine.match.format import STANDARD
from mahjong_engine.match.game import Match
from mahjong_engine.rewards import Achievement, Tier


def _feat(name: str, seconds: int, tier: Tier, tickets: int) -> Achievement:
    task = f"Finish in under {seconds} seconds, penalties included"
    return Achievement(name, task, tier, tickets, lambda f: f.details["final_ms"] < 1000 * seconds)


class Sprint(Match):
    name = "sprint"
    title = "Mahjong Sprint"
    format = replace(STANDARD, goal=36)
    looking_limit_ms = 5_000
    keeps_records = True
    rewards = rewards_with(
        _feat("Inside a Minute", 60, "silver", 20),
        _feat("Forty Flat", 40, "gold", 40),
        _feat("Lightning", 25, "legendary", 100),
    )

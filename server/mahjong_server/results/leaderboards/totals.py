"""Weekly and all-time standings: the sum of a player's scores in ranked dailies played out."""

from datetime import date, timedelta

from sqlalchemy import Executable, delete, func, insert, literal, select, text

from mahjong_server.infra.storage.schema import dailies, results, runs, totals
from mahjong_server.infra.storage.transaction import RowWrite

ALL_TIME = "all"

# SQLite and Postgres spell this alike, though SQLAlchemy has no one way to build it.
_ADD_TO_TOTALS = text(
    """
    INSERT INTO totals (player_id, game, period, played, sort_key, reached_at)
    VALUES (:player_id, :game, :week, 1, :sort_key, :at),
           (:player_id, :game, :all_time, 1, :sort_key, :at)
    ON CONFLICT (player_id, game, period) DO UPDATE SET
        played = totals.played + 1,
        sort_key = totals.sort_key + excluded.sort_key,
        reached_at = CASE WHEN excluded.reached_at > totals.reached_at
                          THEN excluded.reached_at ELSE totals.reached_at END
    """
)


def monday_of(day: date) -> date:
    return day - timedelta(days=day.weekday())


def week_of(day: date) -> str:
    return monday_of(day).isoformat()


def add_to_totals(player_id: int, game: str, day: date, score: int, at: int) -> RowWrite:
    """It must land with the result that it counts."""
    whose = {"player_id": player_id, "game": game, "week": week_of(day), "all_time": ALL_TIME}
    return RowWrite(_ADD_TO_TOTALS, whose | {"sort_key": -score, "at": at})


def recount(player_id: int, game: str, day: date) -> list[Executable]:
    """Statements that work out again, from results, the totals that `day` is part of."""
    monday = monday_of(day)
    own = (totals.c.player_id == player_id, totals.c.game == game)

    def summed(period: str, first: date, last: date) -> Executable:
        sums = func.count(), -func.sum(results.c.score), func.max(results.c.finished_at)
        query = (
            select(runs.c.player_id, dailies.c.game, literal(period), *sums)
            .select_from(runs.join(results).join(dailies, dailies.c.id == runs.c.daily_id))
            .where(runs.c.player_id == player_id, runs.c.ranked, dailies.c.game == game)
            .where(results.c.status == "ranked", results.c.ended == "played")
            .where(dailies.c.day.between(first, last))
            .group_by(runs.c.player_id, dailies.c.game)
        )
        return insert(totals).from_select(list(totals.c), query)

    return [
        delete(totals).where(*own, totals.c.period.in_([week_of(day), ALL_TIME])),
        summed(week_of(day), monday, monday + timedelta(days=6)),
        summed(ALL_TIME, date(1970, 1, 1), date(9000, 1, 1)),
    ]

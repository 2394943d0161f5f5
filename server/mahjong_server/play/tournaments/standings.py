"""Standings, worked out from the results of a tournament's runs as they stand now."""

from collections import OrderedDict
from collections.abc import Mapping, Sequence
from typing import NamedTuple, TypeAlias

from sqlalchemy import Select, bindparam, select, update

from mahjong_art.scorecards import SCORECARDS
from mahjong_engine.tournament_scoring import points_for, totals_of
from mahjong_protocol import tournament_words as words
from mahjong_protocol.runs import remark_on
from mahjong_protocol.tournaments import RoundScore
from mahjong_server.infra.storage.schema import (
    entrants,
    instances,
    players,
    results,
    rounds,
    tournaments,
)
from mahjong_server.infra.storage.transaction import Transaction
from mahjong_server.infra.turns import let_others_run
from mahjong_server.play.races.places import (
    STANDS,
    Racer,
    has_finished,
    is_struck_out,
    places_of,
    racers_in_order,
)
from mahjong_server.play.rooms.contest import Interruption
from mahjong_server.play.tournaments.queries import Outcome, TournamentRow

_TOURNAMENTS_KEPT = 20
_MISSED = RoundScore(place=None, points=0, dropped=False, run_id=None, figure=words.MISSED)
_ENTRANTS = (
    select(*entrants.c["player_id", "has_left"], players.c.name)
    .join(players)
    .where(entrants.c.tournament_id == bindparam("id"), players.c.banned_at.is_(None))
    .order_by(entrants.c.joined_at, entrants.c.player_id)
)
_SET_RANK = update(entrants).filter_by(tournament_id=bindparam("id"), player_id=bindparam("player"))


class Entry(NamedTuple):
    player_id: int
    has_left: bool
    name: str


class Standing(NamedTuple):
    entry: Entry
    rank: int
    points: int
    rounds: list[RoundScore]


_Scores: TypeAlias = Mapping[int, RoundScore]
"""One round's, by player."""


class TournamentStandings:
    """Keeps recent standings, and works them out again when anything that they rest on differs."""

    def __init__(self) -> None:
        self._known: OrderedDict[int, tuple[object, list[Standing]]] = OrderedDict()

    async def of(self, connection: Transaction, row: TournamentRow) -> list[Standing]:
        entries = [Entry(*each) for each in await connection.execute(_ENTRANTS, {"id": row.id})]
        round_ids = list(await connection.scalars(_scored_rounds(row)))
        struck_out = list(await connection.execute(_struck_out(round_ids)))
        basis = entries, round_ids, struck_out
        known_basis, standings = self._known.get(row.id, (None, []))
        if basis != known_basis:
            player_ids = {entry.player_id for entry in entries}
            scores = [await _scores(connection, row.game, each, player_ids) for each in round_ids]
            standings = _standings(entries, scores)
        self._known[row.id] = basis, standings
        self._known.move_to_end(row.id)
        if len(self._known) > _TOURNAMENTS_KEPT:
            self._known.popitem(last=False)
        return standings


async def store_ranks(connection: Transaction, row: TournamentRow) -> None:
    """A finished tournament's, so that lists and profiles need not work out its standings."""
    await connection.execute(update(entrants).filter_by(tournament_id=row.id).values(rank=None))
    if ranks := [
        {"id": row.id, "player": each.entry.player_id, "rank": each.rank}
        for each in await TournamentStandings().of(connection, row)
        if each.points
    ]:
        await connection.execute(_SET_RANK, ranks)


async def finished_with(connection: Transaction, player_id: int) -> list[TournamentRow]:
    entered = select(tournaments).join(entrants).where(entrants.c.player_id == player_id)
    finished = entered.where(tournaments.c.outcome == Outcome.FINISHED.value)
    return [TournamentRow(*row) for row in await connection.execute(finished)]


async def recount_places_of(connection: Transaction, player_id: int) -> None:
    """For when the player is banned or unbanned, or the status of one of their races changes."""
    for row in await finished_with(connection, player_id):
        await store_ranks(connection, row)


def figure_of(game: str, racer: Racer) -> str:
    """Their result, or else why their run earns nothing. It must have ended."""
    if has_finished(racer):
        return SCORECARDS[game].ranking_figure(racer.score, racer.elapsed_ms, racer.details)
    if racer.ended == "expired" and not is_struck_out(racer):
        if racer.moved_at is None:
            return words.NO_MOVE
        if racer.left_at is not None:
            return words.LEFT
    return remark_on(racer.ended, racer.status) or ""


def earns_a_place(racer: Racer) -> bool:
    """Whether they played it out, or were still at it when the round closed."""
    was_stopped = racer.ended == "expired" and racer.left_at is None and racer.moved_at is not None
    return has_finished(racer) or (was_stopped and not is_struck_out(racer))


def _scored_rounds(row: TournamentRow) -> Select[int]:
    is_placed = rounds.c.interruption.is_distinct_from(Interruption.UNPLACED.value)
    own = select(rounds.c.id).filter_by(room_id=row.room_id).where(is_placed)
    return own.order_by(rounds.c.number).limit(row.rounds_played)


def _struck_out(round_ids: Sequence[int]) -> Select[int, str]:
    in_rounds = select(instances.c.id).where(instances.c.round_id.in_(round_ids))
    struck = results.c.run_id.in_(in_rounds), results.c.status != STANDS
    return select(results.c.run_id, results.c.status).where(*struck).order_by(results.c.run_id)


async def _scores(
    connection: Transaction, game: str, round_id: int, player_ids: set[int]
) -> _Scores:
    await let_others_run()
    everyone = await racers_in_order(connection, round_id)
    racers = [racer for racer in everyone if racer.player_id in player_ids]
    placed = list(filter(earns_a_place, racers))
    places = dict(zip((racer.player_id for racer in placed), places_of(placed), strict=True))
    return {
        racer.player_id: RoundScore(
            place=places.get(racer.player_id),
            points=points_for(places.get(racer.player_id)),
            dropped=False,
            run_id=racer.public_id,
            figure=figure_of(game, racer),
        )
        for racer in racers
    }


def _standings(entries: Sequence[Entry], scores: Sequence[_Scores]) -> list[Standing]:
    own = {entry: [each.get(entry.player_id, _MISSED) for each in scores] for entry in entries}
    totals = totals_of({entry: [score.place for score in own[entry]] for entry in entries})
    for entry, _, _, dropped in totals:
        if dropped is not None:
            own[entry][dropped] = own[entry][dropped].model_copy(update={"dropped": True})
    return [Standing(entry, rank, points, own[entry]) for entry, rank, points, _ in totals]

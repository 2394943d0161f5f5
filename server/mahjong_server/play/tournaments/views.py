"""Tournaments as players see them."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Row, Select, case, exists, false, func, select, tuple_

from mahjong_engine.tournament_scoring import scoring_in_words
from mahjong_protocol import tournament_words as words
from mahjong_protocol.tournaments import (
    MOST_ENTRANTS,
    Entrant,
    ListedTournament,
    Phase,
    Tournament,
    TournamentDetails,
    TournamentList,
    TournamentWin,
)
from mahjong_server.infra.clock import Clock, to_datetime
from mahjong_server.infra.outages import KnownOutages, Outages
from mahjong_server.infra.settings import Settings
from mahjong_server.infra.storage.database import Database
from mahjong_server.infra.storage.schema import entrants, players, rounds, tournaments
from mahjong_server.infra.storage.transaction import Transaction
from mahjong_server.play.rooms.contest import Interruption
from mahjong_server.play.tournaments.queries import (
    Outcome,
    TournamentRow,
    find_tournament,
    players_here,
    with_code,
)
from mahjong_server.play.tournaments.service import may_cancel, may_create
from mahjong_server.play.tournaments.standings import TournamentStandings
from mahjong_server.players.service import Player

_CURRENT_LISTED, _PAST_LISTED, _WINS_LISTED = 100, 20, 100
_IS_CURRENT = tournaments.c.ended_at.is_(None)
_others, _their_rounds, _entered = tournaments.alias(), rounds.alias(), entrants.alias()
_entered_players = players.alias()
_IN_SERIES = _others.c.series == tournaments.c.series
_ENTRANT_COUNT = (
    select(func.count())
    .select_from(_entered.join(_entered_players))
    .where(_entered.c.tournament_id == tournaments.c.id, _entered_players.c.banned_at.is_(None))
    .scalar_subquery()
    .label("entrants")
)
_LATEST_ROUND = (
    select(func.max(_their_rounds.c.id))
    .where(_their_rounds.c.room_id == tournaments.c.room_id)
    .correlate(tournaments)
    .scalar_subquery()
)
_DESCRIBED = select(
    tournaments,
    players.c.name.label("creator"),
    _ENTRANT_COUNT,
    exists().where(_IN_SERIES, _others.c.repeats).label("weekly"),
    select(_others.c.code)
    .where(_IN_SERIES, _others.c.id > tournaments.c.id)
    .order_by(_others.c.id.desc())
    .limit(1)
    .scalar_subquery()
    .label("next_code"),
    rounds.c.id.label("round_id"),
    *rounds.c["ends_by", "key_to_beat", "interruption"],
).select_from(tournaments.outerjoin(players).outerjoin(rounds, rounds.c.id == _LATEST_ROUND))


class TournamentView(NamedTuple):
    row: TournamentRow
    tournament: Tournament
    standings: dict[int, Entrant]
    """By player, the leader first."""
    round_id: int | None
    """Of the round in play."""


class TournamentViews:
    def __init__(
        self, database: Database, outages: KnownOutages, settings: Settings, clock: Clock
    ) -> None:
        self._database = database
        self._outages = outages
        self._settings = settings
        self._clock = clock
        self._standings = TournamentStandings()

    async def of(self, which: ColumnElement[bool]) -> TournamentView:
        async with self._database.read() as connection:
            row = await find_tournament(connection, which)
            [(described, tournament)] = await self._described(connection, _DESCRIBED.where(which))
            here = set(await connection.scalars(players_here(row.room_id, self._clock())))
            standings = await self._standings.of(connection, row)
        shown = {
            entry.player_id: Entrant.model_construct(
                rank=rank,
                name=entry.name,
                points=points,
                here=entry.player_id in here and not tournament.is_over,
                has_left=entry.has_left,
                rounds=scores,
            )
            for entry, rank, points, scores in standings
        }
        round_id = described.round_id if tournament.phase == "racing" else None
        return TournamentView(row, tournament, shown, round_id)

    async def details(self, code: str, viewer: Player | None) -> TournamentDetails:
        row, tournament, standings, _ = await self.of(with_code(code))
        return TournamentDetails(
            tournament=tournament,
            standings=list(standings.values()),
            you=standings.get(viewer.id) if viewer else None,
            scoring=scoring_in_words(row.rounds),
            may_cancel=may_cancel(viewer, row) and not tournament.is_over,
        )

    async def listed(self, viewer: Player | None, before: str | None = None) -> TournamentList:
        """Public ones, and the viewer's own. Only their own are listed if they never finished."""
        has_joined: ColumnElement[bool] = false()
        is_own = has_joined
        if viewer:
            own_entry = entrants.c.tournament_id == tournaments.c.id
            has_joined = exists().where(own_entry, entrants.c.player_id == viewer.id)
            is_own = has_joined | (tournaments.c.creator_id == viewer.id)
        query = _DESCRIBED.add_columns(has_joined.label("joined"))
        is_public = tournaments.c.public & players.c.banned_at.is_(None)
        current = query.where(_IS_CURRENT, is_public | is_own)
        current = current.order_by(case((is_own, 0), else_=1), tournaments.c.starts_at)
        is_finished = tournaments.c.outcome == Outcome.FINISHED.value
        past = query.where(~_IS_CURRENT, (is_public & is_finished) | is_own)
        past = past.order_by(tournaments.c.ended_at.desc(), tournaments.c.id.desc())
        async with self._database.read() as connection:
            if before:
                last = await find_tournament(connection, with_code(before))
                order = tuple_(tournaments.c.ended_at, tournaments.c.id)
                past = past.where(order < (last.ended_at or 0, last.id))
            coming = await self._listed(connection, current.limit(_CURRENT_LISTED))
            over = await self._listed(connection, past.limit(_PAST_LISTED + 1))
        return TournamentList(
            current=sorted(coming, key=lambda each: each.starts_at),
            past=over[:_PAST_LISTED],
            next=over[_PAST_LISTED - 1].code if len(over) > _PAST_LISTED else None,
            may_create=may_create(viewer, self._settings),
        )

    async def everything_current(self) -> list[Tournament]:
        """Those by link too, the soonest first."""
        query = _DESCRIBED.where(_IS_CURRENT).order_by(tournaments.c.starts_at)
        async with self._database.read() as connection:
            return [tournament for _, tournament in await self._described(connection, query)]

    async def _listed(self, connection: Transaction, query: Select[Any]) -> list[ListedTournament]:
        found = await self._described(connection, query)
        return [ListedTournament(**dict(each), joined=row.joined) for row, each in found]

    async def _described(
        self, connection: Transaction, query: Select[Any]
    ) -> list[tuple[Row[Any], Tournament]]:
        rows, winners = (await connection.execute(query)).all(), defaultdict(list)
        if finished := [row.id for row in rows if row.outcome == Outcome.FINISHED]:
            firsts = select(entrants.c.tournament_id, players.c.name).join(players)
            firsts = firsts.where(entrants.c.tournament_id.in_(finished), entrants.c.rank == 1)
            for key, name in await connection.execute(firsts.order_by(players.c.name_key)):
                winners[key].append(name)
        return [(row, _tournament(row, winners[row.id], self._outages())) for row in rows]


async def wins_of(
    connection: Transaction, player_id: int, game: str, is_own: bool
) -> list[TournamentWin]:
    query = (
        select(*tournaments.c["name", "code", "public", "ended_at"], _ENTRANT_COUNT)
        .join_from(tournaments, entrants)
        .where(entrants.c.player_id == player_id, entrants.c.rank == 1, tournaments.c.game == game)
        .order_by(tournaments.c.ended_at.desc())
    )
    return [
        TournamentWin(
            name=row.name,
            code=row.code if row.public or is_own else None,
            ended_at=to_datetime(row.ended_at),
            entrants=row.entrants,
        )
        for row in await connection.execute(query.limit(_WINS_LISTED))
    ]


def _tournament(row: Row[Any], winners: Sequence[str], outages: Outages) -> Tournament:
    phase = _phase(row)
    has_last_call = phase == "racing" and row.key_to_beat is not None
    limits = {
        "next_round_at": row.next_round_at,
        "gives_up_at": row.gives_up_at,
        "closes_at": row.ends_by if has_last_call else None,
    }
    return Tournament(
        code=row.code,
        name=row.name,
        game=row.game,
        public=row.public,
        creator=row.creator,
        starts_at=to_datetime(row.starts_at),
        rounds=row.rounds,
        break_s=row.break_ms // 1000,
        weekly=row.weekly,
        timezone=row.zone,
        capacity=MOST_ENTRANTS,
        entrants=row.entrants,
        rounds_played=row.rounds_played,
        phase=phase,
        **{name: at and to_datetime(outages.postponed(at)) for name, at in limits.items()},
        ended_at=row.ended_at and to_datetime(row.ended_at),
        winners=list(winners),
        next_code=row.next_code,
        status=words.status_of(phase, row.rounds_played, row.rounds, winners),
        note=_note(row, outages),
        format=words.format_of(row.rounds, row.break_ms // 1000),
    )


def _phase(row: Row[Any]) -> Phase:
    if row.outcome:
        return "finished" if row.outcome == Outcome.FINISHED else "cancelled"
    if row.gives_up_at is not None:
        return "waiting"
    if row.next_round_at is None:
        return "racing"
    return "upcoming" if row.started_at is None else "break"


def _note(row: Row[Any], outages: Outages) -> str | None:
    if row.outcome == Outcome.TOO_FEW:
        return words.CALLED_OFF
    if row.outcome == Outcome.FINISHED and row.rounds_played < row.rounds:
        return words.ENDED_EARLY
    if row.next_round_at is None:
        return None
    if row.interruption == Interruption.UNPLACED:
        return words.RACED_AGAIN
    return words.PUT_OFF if outages.postponed(row.next_round_at) > row.next_round_at else None

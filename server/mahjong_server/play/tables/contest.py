"""A room's round at a table: one game, of several hands."""

from collections.abc import Mapping, Sequence

from sqlalchemy import ColumnElement, exists, select, update

from mahjong_engine.game import Level
from mahjong_engine.table import BOT_LEVELS, TableGame
from mahjong_server.infra.storage.schema import hand_seats, instances, members, moves, rooms, rounds
from mahjong_server.infra.storage.transaction import Transaction
from mahjong_server.play.rooms.contest import ContestantRun, FinalPlace, RoundRow
from mahjong_server.play.rooms.queries import IS_HOUSE_BOT
from mahjong_server.play.tables import dealing, standings
from mahjong_server.play.tables.hand import HandNote
from mahjong_server.play.tables.leaving import give_up_seat

LONGEST_GAME_MS = 48 * 3_600_000

_IS_OPEN = instances.c.deadline.is_not(None)


class TableContest:
    countdown_ms = 0
    has_seats = True
    bot_levels: Sequence[Level] = BOT_LEVELS

    def __init__(self, game: TableGame) -> None:
        self.fewest_players = self.most_players = game.seats
        self._game = game

    def check_options(self, chosen: Mapping[str, object]) -> Mapping[str, object]:
        return self._game.check_options(chosen)

    def prepare(self, rounds: int) -> None:
        """Nothing needs preparing, as a hand is dealt by a shuffle alone."""

    async def begin(
        self, connection: Transaction, played: RoundRow, player_ids: Sequence[int]
    ) -> int | None:
        options = await connection.scalar(select(rooms.c.options).filter_by(id=played.room_id))
        in_order = select(members.c.player_id).filter_by(room_id=played.room_id)
        seated = [(id_, False) for id_ in await connection.scalars(in_order.order_by("seat"))]
        game, seed = self._game, dealing.new_seed()
        setup = game.first_setup(seed, options)
        await connection.execute(standings.enrol(game.name, player_ids))
        for statement in dealing.deal(game, played.id, seed, setup, seated, played.starts_at):
            await connection.execute(statement)
        return played.starts_at + LONGEST_GAME_MS

    async def abandon(
        self, connection: Transaction, played: RoundRow, player_id: int, now: int
    ) -> None:
        await give_up_seat(connection, played.id, player_id, now)

    def needs_review(self) -> ColumnElement[bool]:
        return ~exists().where(instances.c.round_id == rounds.c.id, _IS_OPEN)

    async def review(
        self, connection: Transaction, played: RoundRow, now: int
    ) -> Sequence[FinalPlace] | None:
        ended = exists().where(moves.c.instance_id == instances.c.id)
        ended = ended.where(moves.c.move == HandNote.ENDED.value)
        query = select(instances, ended.label("has_ended")).filter_by(round_id=played.id)
        last = (await connection.execute(query.order_by(instances.c.id.desc()).limit(1))).one()
        if last.deadline is not None:
            return None
        # Or a stray click during the game would deal the next over its final score.
        people = update(members).filter_by(room_id=played.room_id).where(~IS_HOUSE_BOT)
        await connection.execute(people.values(ready=False))
        if not last.has_ended:
            return []  # An abandoned game has no winner.
        seats = select(hand_seats).filter_by(hand_id=last.id).order_by(hand_seats.c.seat)
        room = select(members.c.player_id).filter_by(room_id=played.room_id)
        stayed = set(await connection.scalars(room))
        # Whoever left comes last, whatever the bot in their seat went on to win.
        merits = {
            row.player_id: (row.player_id in stayed, last.setup["scores"][row.seat] + row.payment)
            for row in await connection.execute(seats)
            if row.player_id
        }
        return [
            FinalPlace(
                player_id,
                1 + sum(other > merit for other in merits.values()),
                sum(other < merit for other in merits.values()) if player_id in stayed else 0,
                None,
                None,
            )
            for player_id, merit in merits.items()
        ]

    async def runs_of(self, connection: Transaction, round_id: int) -> Mapping[int, ContestantRun]:
        return {}

    def watch(self, round_id: int) -> None:
        """A table has a stream of its own."""

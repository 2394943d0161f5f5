"""What requests and the passing of time do to a hand, with no server."""

import asyncio
from dataclasses import replace

import pytest

from mahjong_engine.registry import TABLE_GAMES
from mahjong_protocol.table_stream import HandSeatToBot, Play, Ready, TakeSeatBack
from mahjong_server.infra import limits
from mahjong_server.infra.clock import to_ms
from mahjong_server.infra.outages import RECONNECT_MS, Outage, Outages
from mahjong_server.play.tables.hand import Hand, HandRecord, SeatOccupant
from mahjong_server.play.tables.requests import RequestDeclined, apply_request
from mahjong_server.play.tables.schedule import BOT_OPENING_MS, deadline_of
from mahjong_server.play.tables.snapshot import MemberPresence, TableSnapshot
from mahjong_server.play.tables.turn_scheduler import TAKEOVER_DELAY_MS, TurnScheduler

SEED = "table 0"
ANN, BO, CY, DI, SPECTATOR = 1, 2, 3, 4, 5
"""Players' ids, in the order of their seats. Ann is the host and the dealer."""


class InlineWorker:
    async def run(self, function, *arguments):
        return function(*arguments)


class TableInMemory:
    """A hand dealt at time zero, whose players stay connected until they are put in `away`."""

    def __init__(self, game, people=(ANN, BO, CY, DI), **options):
        game = TABLE_GAMES[game]
        setup = game.first_setup(SEED, game.check_options(options))
        occupants = tuple(
            SeatOccupant(
                id_, str(id_), id_ not in people, None if id_ in people else "novice", False
            )
            for id_ in (ANN, BO, CY, DI)
        )
        self.hand = Hand.dealt(HandRecord(1, "hand", game, SEED, setup, 0, 1, 1, 10**9), occupants)
        self.now, self.away = 0, {}
        self.outages = Outages()
        self._turns = TurnScheduler(InlineWorker(), lambda: self.outages)

    def start_from(self, state):
        self.hand = replace(self.hand, state=state)

    def sit_out_outage(self, ms):
        self.outages = Outages([Outage(self.now, self.now + ms)])
        self.now += ms

    @property
    def snapshot(self):
        members = {
            id_: MemberPresence(self.away.get(id_, self.now), 1) for id_ in (ANN, BO, CY, DI)
        }
        return TableSnapshot(
            True, ANN, members, self.hand, deadline_of(self.hand), outages=lambda: self.outages
        )

    def seen_by(self, player_id):
        return self.snapshot.shown_to(player_id, self.now)

    def moves_of(self, player_id):
        return self.seen_by(player_id).view["you"]["moves"]

    def ask(self, player_id, kind, **fields):
        """`ack`, or the code of the rejection."""
        try:
            request = kind(hand="hand", **fields)
            self._store(apply_request(player_id, request, self.now, self.snapshot))
        except RequestDeclined as declined:
            return declined.code
        return "ack"

    def play(self, player_id, move, prompt=None):
        return self.ask(player_id, Play, move=move, prompt=prompt or self.hand.state.prompt)

    def prompt_after(self, ms):
        self.now += ms
        asyncio.run(self._turns.choose_bot_moves(self.hand, self.now))
        self._store(self._turns.apply_due(self.snapshot, self.now))
        return self.hand.state.prompt

    def _store(self, hand):
        self._turns.record_write(self.hand, hand)
        self.hand = hand


@pytest.fixture
def table():
    return TableInMemory("fujian")


def test_a_request_that_cannot_be_granted_is_declined_with_its_cause(table):
    move = table.moves_of(ANN)[-1]
    assert table.play(ANN, "discard 0z") == table.play(ANN, "@abandoned") == "malformed"
    assert table.play(ANN, "pass") == table.play(ANN, "close") == "illegal"
    assert table.play(BO, move) == table.ask(ANN, Ready) == "illegal"
    assert table.play(ANN, move, prompt=2) == "wrong_prompt"
    assert table.play(SPECTATOR, move) == table.ask(SPECTATOR, TakeSeatBack) == "not_seated"


def test_a_repeated_move_is_made_once_and_a_different_one_conflicts(table):
    move, another = table.moves_of(ANN)[-2:]
    assert table.play(ANN, move) == table.play(ANN, move, prompt=1) == "ack"
    assert table.play(ANN, another, prompt=1) == "conflict"
    assert [logged.move for logged in table.hand.log] == [move]


def test_a_bot_takes_its_time_and_a_discard_stays_open_though_nobody_can_claim():
    table = TableInMemory("hong-kong", people=[BO])
    # No process began the first prompt, so each leaves it to another for a while.
    for prompt, wait_ms in (1, BOT_OPENING_MS + TAKEOVER_DELAY_MS), (2, 1_200):
        assert not table.moves_of(BO)
        assert table.prompt_after(wait_ms - 1) == prompt
        assert table.prompt_after(1) == prompt + 1


def test_a_timer_discards_the_tile_drawn_but_waits_for_people_after_an_outage():
    table = TableInMemory("hong-kong", turn_seconds=10)
    before = table.seen_by(ANN)
    assert to_ms(before.expires_at) == 10_000
    table.now = 4_000
    table.sit_out_outage(3_600_000)
    assert to_ms(table.seen_by(ANN).expires_at) == table.now + RECONNECT_MS + 6_000
    assert table.prompt_after(RECONNECT_MS + 6_000 + TAKEOVER_DELAY_MS - 1) == 1
    assert table.prompt_after(1) == 2
    after = table.seen_by(ANN)
    assert after.view["offer"] == {"seat": 0, "tile": before.view["you"]["drawn"]}
    assert to_ms(after.expires_at) == table.now + 10_000


def test_no_timer_runs_out_while_some_process_may_hold_the_answer():
    table = TableInMemory("hong-kong", turn_seconds=10)
    table.outages = Outages(stored_until=9_999)
    assert table.prompt_after(60_000) == 1
    table.outages = Outages(stored_until=10_000)
    assert table.prompt_after(0) == 2


def test_an_outage_makes_nobody_absent_or_idle(table):
    table.away[BO] = 0
    table.sit_out_outage(600_000)
    table.now += RECONNECT_MS
    assert [table.seen_by(player).can_hand_over for player in (ANN, CY)] == [[], []]
    table.now += 60_000
    assert [table.seen_by(player).can_hand_over for player in (ANN, CY)] == [[1], [0]]


def test_a_stand_in_gives_its_player_their_moment_though_an_outage_comes_first(table):
    table.away[ANN], table.now = 0, 20_000
    assert table.ask(BO, HandSeatToBot, seat=0) == "ack"
    table.sit_out_outage(30_000)
    assert table.prompt_after(RECONNECT_MS) == 1
    assert table.prompt_after(5_000) == 2


def test_only_the_host_hands_over_a_seat_and_only_one_whose_player_is_away(table):
    table.away[BO], table.now = 0, 12_000
    assert table.ask(ANN, HandSeatToBot, seat=1) == "cannot_hand_over"
    table.now += 1
    assert table.ask(CY, HandSeatToBot, seat=1) == "cannot_hand_over"
    assert table.ask(ANN, HandSeatToBot, seat=1) == "ack"
    assert (
        table.ask(CY, HandSeatToBot, seat=0)
        == table.ask(ANN, HandSeatToBot, seat=9)
        == "cannot_hand_over"
    )


def test_a_host_who_keeps_the_table_waiting_can_be_handed_over_and_a_move_undoes_it(table):
    table.now = 60_000
    assert table.seen_by(BO).can_hand_over == [0]
    assert table.ask(BO, HandSeatToBot, seat=0) == "ack"
    assert table.seen_by(ANN).sitters[0].stand_in
    assert table.play(ANN, table.moves_of(ANN)[-1]) == "ack"
    assert not table.seen_by(ANN).sitters[0].stand_in


def test_a_seat_is_taken_back_only_so_often(table):
    table.away[BO], table.now = 0, 13_000
    answers = []
    for _ in range(limits.TAKE_BACKS_PER_HAND + 1):
        table.ask(ANN, HandSeatToBot, seat=1)
        answers.append(table.ask(BO, TakeSeatBack))
    assert answers == ["ack"] * limits.TAKE_BACKS_PER_HAND + ["too_many"]


def test_a_guest_acts_for_a_host_who_lets_the_table_wait(table):
    table.play(ANN, table.moves_of(ANN)[-1])
    for player_id in BO, CY, DI:
        table.play(player_id, "pass")
    assert (table.hand.state.turn, table.hand.state.offer) == (1, None)
    table.now = 119_999
    assert table.seen_by(ANN).can_hand_over == [1]
    assert table.ask(CY, HandSeatToBot, seat=1) == "cannot_hand_over"
    table.now += 1
    assert table.ask(CY, HandSeatToBot, seat=1) == "ack"


def test_a_hand_left_standing_until_the_games_limit_is_played_out_before_it_is_abandoned():
    table = TableInMemory("hong-kong", people=[ANN])
    table.prompt_after(table.hand.record.ends_by + TAKEOVER_DELAY_MS)
    for _ in range(500):
        if not table.hand.is_closed:
            table.prompt_after(0)
    assert table.hand.state.is_over
    assert [made.move for made in table.hand.log[-2:]] == ["@scored", "@abandoned"]

"""The state of one hand, replayed from its log. It does no I/O.

Who plays a seat, who is ready, switches and emotes are notes in the same log as the moves. So the
log's key puts them all in one order, and no process can act on an old idea of any.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import NamedTuple, Self

from mahjong_engine.game import Level, Seat, Setup
from mahjong_engine.table import TableGame, TableState
from mahjong_engine.table.moves import PASS
from mahjong_protocol.table_aids import Switches
from mahjong_server.infra.storage.move_log import LoggedMove

_STAND_IN_LEVEL: Level = "novice"  # So that nobody gains by walking away.
_ALL_OFF = Switches()


class HandNote(StrEnum):
    """An entry in a hand's log that is not a move of the game."""

    HANDED_OVER = "@handed-over"
    TAKEN_BACK = "@taken-back"
    READY = "@ready"
    SCORED = "@scored"
    ENDED = "@ended"
    """The next hand, if there is one, is dealt with it."""
    ABANDONED = "@abandoned"
    CHECKED = "@checked"
    """Changes nothing. It is written with a corrected deadline, so that the log's key guards it."""
    SWITCHES = "@switches"
    """Followed by the names of those that are on."""
    EMOTE = "@emote"
    """Followed by its key."""
    WILL_PASS = "@will-pass"
    """The seat has passed, and the pass is played when the server would have passed for it."""


def is_note(logged: str) -> bool:
    return logged.startswith("@")


def switches_note(switches: Switches) -> str:
    turned_on = (name for name in Switches.model_fields if getattr(switches, name))
    return " ".join([HandNote.SWITCHES, *turned_on])


class Emote(NamedTuple):
    seat: Seat
    key: str
    at: int


class HandRecord(NamedTuple):
    id: int
    public_id: str
    game: TableGame
    seed: str
    setup: Setup
    created_at: int
    round_id: int
    round_number: int
    ends_by: int


class SeatOccupant(NamedTuple):
    player_id: int | None
    name: str
    is_bot: bool
    bot_level: Level | None
    was_dealt_to_stand_in: bool

    @property
    def is_counted(self) -> bool:
        """Whether the hand counts in the standings. Fixed at the deal: leaving escapes no loss."""
        return not (self.is_bot or self.was_dealt_to_stand_in)


@dataclass(frozen=True, slots=True)
class Hand:
    record: HandRecord
    occupants: tuple[SeatOccupant, ...]
    state: TableState
    prompted_at: int
    stand_ins: Mapping[Seat, int]
    """The seats that a bot plays for an absent person, and since when."""
    log: tuple[LoggedMove, ...] = ()
    answers: Mapping[tuple[int, Seat], str] = field(default_factory=dict)
    """By prompt and seat."""
    notes: tuple[tuple[Seat | None, str], ...] = ()
    """Apart from those that `answers`, `switches` and `emotes` hold."""
    switches: Mapping[Seat, Switches] = field(default_factory=dict)
    """Of the seats that have set them."""
    emotes: tuple[Emote, ...] = ()

    @classmethod
    def dealt(cls, record: HandRecord, occupants: tuple[SeatOccupant, ...]) -> Self:
        at = record.created_at
        stand_ins = {seat: at for seat, who in enumerate(occupants) if who.was_dealt_to_stand_in}
        return cls(record, occupants, record.game.start(record.setup), at, stand_ins)

    @property
    def last_at(self) -> int:
        return self.log[-1].at if self.log else self.record.created_at

    @property
    def prompt_key(self) -> tuple[int, int]:
        """Tells this prompt from every other, in any hand."""
        return self.record.id, self.state.prompt

    @property
    def is_closed(self) -> bool:
        return self.has(HandNote.ENDED) or self.has(HandNote.ABANDONED)

    @property
    def ends_game(self) -> bool:
        if not self.state.is_over:
            return False
        result = self.record.game.view(self.state, None)["result"]
        return bool(result and result["ends_game"])

    @property
    def people(self) -> list[Seat]:
        """The seats that the server does not play."""
        return [seat for seat in range(len(self.occupants)) if self.bot_at(seat) is None]

    def bot_at(self, seat: Seat) -> Level | None:
        stand_in = _STAND_IN_LEVEL if seat in self.stand_ins else None
        return self.occupants[seat].bot_level or stand_in

    def switches_of(self, seat: Seat) -> Switches:
        return self.switches.get(seat, _ALL_OFF)

    def answer_of(self, seat: Seat) -> str | None:
        """To the current prompt. A pass may be given some time before it is played."""
        return self.answers.get((self.state.prompt, seat))

    def has(self, note: HandNote, seat: Seat | None = None) -> bool:
        return (seat, note) in self.notes

    def after(self, actor: Seat | None, move: str, at: int) -> "Hand":
        """With one more move or note. Raises `MoveError`."""
        at = max(at, self.last_at)
        hand = replace(self, log=(*self.log, LoggedMove(len(self.log) + 1, actor, str(move), at)))
        return hand._noting(actor, move) if is_note(move) else hand._playing(actor, move)

    def replayed(self, log: Iterable[LoggedMove]) -> "Hand":
        hand = self
        for _, actor, move, at in log:
            hand = hand.after(actor, move, at)
        return hand

    def _playing(self, actor: Seat | None, move: str) -> "Hand":
        prompt, state = self.state.prompt, self.record.game.play(self.state, actor, move)
        return replace(
            self,
            state=state,
            prompted_at=self.prompted_at if state.prompt == prompt else self.last_at,
            answers=self.answers if actor is None else {**self.answers, (prompt, actor): move},
        )

    def _noting(self, seat: Seat | None, note: str) -> "Hand":
        kind, *words = note.split()
        if seat is not None and kind == HandNote.SWITCHES:
            switches = Switches(**dict.fromkeys(words, True))
            return replace(self, switches={**self.switches, seat: switches})
        if seat is not None and kind == HandNote.EMOTE:
            return replace(self, emotes=(*self.emotes, Emote(seat, words[0], self.last_at)))
        if seat is not None and kind == HandNote.WILL_PASS:
            return replace(self, answers={**self.answers, (self.state.prompt, seat): PASS})
        stand_ins = dict(self.stand_ins)
        if seat is not None and note == HandNote.HANDED_OVER:
            stand_ins.setdefault(seat, self.last_at)
        if seat is not None and note == HandNote.TAKEN_BACK:
            stand_ins.pop(seat, None)
        return replace(self, stand_ins=stand_ins, notes=(*self.notes, (seat, note)))

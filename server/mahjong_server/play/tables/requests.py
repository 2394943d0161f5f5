"""Applying players' requests to a hand. No refusal depends on tiles that the player cannot see."""

from mahjong_engine import IllegalMove, MalformedMove
from mahjong_engine.game import Seat
from mahjong_engine.table.moves import PASS
from mahjong_protocol.table_aids import EMOTES, Switches
from mahjong_protocol.table_stream import (
    DeclineCode,
    HandSeatToBot,
    Play,
    Ready,
    SendEmote,
    SetSwitches,
    TakeSeatBack,
    ToTable,
)
from mahjong_server.infra import limits
from mahjong_server.play.tables.hand import Hand, HandNote, is_note, switches_note
from mahjong_server.play.tables.snapshot import TableSnapshot


class RequestDeclined(Exception):
    def __init__(self, code: DeclineCode, message: str) -> None:
        super().__init__(message)
        self.code = code


def apply_request(player_id: int | None, request: ToTable, at: int, table: TableSnapshot) -> Hand:
    """The hand afterwards, or the same one for a repeated request. Raises `RequestDeclined`."""
    hand, seat = table.hand, table.seat_of(player_id)
    is_for_any_hand = isinstance(request, SetSwitches | SendEmote)  # They may cross a new deal.
    if hand is None or not (is_for_any_hand or request.hand == hand.record.public_id):
        raise RequestDeclined("wrong_hand", "That is not the hand on the table.")
    if isinstance(request, HandSeatToBot):
        if request.seat in hand.stand_ins:
            return hand
        if request.seat not in table.can_hand_over(player_id, at):
            raise RequestDeclined(
                "cannot_hand_over", "Only the host can, and only an absent player's."
            )
        return hand.after(request.seat, HandNote.HANDED_OVER, at)
    if seat is None:
        raise RequestDeclined("not_seated", "You are only watching this game.")
    match request:
        case Play():
            return _played(hand, seat, request, at)
        case Ready():
            if not hand.state.is_over:
                raise RequestDeclined("illegal", "The hand is not over yet.")
            is_redundant = hand.is_closed or hand.has(HandNote.READY, seat)
            return (
                hand
                if is_redundant
                else _taken_back(hand, seat, at).after(seat, HandNote.READY, at)
            )
        case TakeSeatBack():
            return _taken_back(hand, seat, at)
        case SetSwitches():
            return _switched(hand, seat, request, at)
        case SendEmote():
            return _emoted(hand, seat, request.emote, at)


def _played(hand: Hand, seat: Seat, play: Play, at: int) -> Hand:
    if earlier := hand.answers.get((play.prompt, seat)):
        if earlier != play.move:
            raise RequestDeclined(
                "conflict", f"Your seat has already answered that, with “{earlier}”."
            )
        return hand
    if hand.is_closed:
        raise RequestDeclined("wrong_hand", "The game has ended.")
    if play.prompt != hand.state.prompt:
        raise RequestDeclined("wrong_prompt", "The table has moved on.")
    if is_note(play.move):
        raise RequestDeclined("malformed", "That is not a move.")
    hand = _taken_back(hand, seat, at)
    try:
        played = hand.after(seat, play.move, at)
    except MalformedMove as error:
        raise RequestDeclined("malformed", str(error)) from None
    except IllegalMove as error:
        raise RequestDeclined("illegal", str(error)) from None
    # Where every seat answers, an early end would show that this one had been given a choice.
    must_wait = play.move == PASS and seat in hand.switches and not hand.record.game.rules.open_ms
    return hand.after(seat, HandNote.WILL_PASS, at) if must_wait else played


def _switched(hand: Hand, seat: Seat, wanted: Switches, at: int) -> Hand:
    note = switches_note(wanted)
    if seat in hand.switches and note == switches_note(hand.switches[seat]):
        return hand
    changes = sum(each.actor == seat and HandNote.SWITCHES in each.move for each in hand.log)
    if changes >= limits.SWITCH_CHANGES_PER_HAND:
        raise RequestDeclined(
            "too_many", "Your switches have changed too often. Wait for the next deal."
        )
    return hand.after(seat, note, at)


def _emoted(hand: Hand, seat: Seat, key: str, at: int) -> Hand:
    if key not in EMOTES:
        raise RequestDeclined("malformed", f"An emote is one of: {', '.join(EMOTES)}.")
    times = [emote.at for emote in hand.emotes if emote.seat == seat]
    if len(times) >= limits.EMOTES_PER_HAND:
        raise RequestDeclined("too_many", "That is enough emotes for one hand.")
    if sum(at - sent < limits.EMOTES_WINDOW_MS for sent in times) >= limits.EMOTES_AT_ONCE:
        raise RequestDeclined("too_many", "Wait a few seconds before your next emote.")
    return hand.after(seat, f"{HandNote.EMOTE} {key}", at)


def _taken_back(hand: Hand, seat: Seat, at: int) -> Hand:
    if seat not in hand.stand_ins or hand.is_closed:
        return hand
    if hand.notes.count((seat, HandNote.TAKEN_BACK)) >= limits.TAKE_BACKS_PER_HAND:
        raise RequestDeclined(
            "too_many", "The seat has changed hands too often. Wait for the next deal."
        )
    return hand.after(seat, HandNote.TAKEN_BACK, at)

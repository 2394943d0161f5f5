"""What each request does to a hand. No objection depends on what the asker cannot see."""

from mahjong_engine import IllegalMove, MalformedMove
from mahjong_engine.game import Seat
from mahjong_protocol.table_stream import HandOver, Objection, Play, Ready, TakeBack, ToTable
from mahjong_server.infra import limits
from mahjong_server.play.tables.hand import NOTES, Hand, Note
from mahjong_server.play.tables.sitting import Sitting


class Objecting(Exception):
    def __init__(self, code: Objection, message: str) -> None:
        super().__init__(message)
        self.code = code


def judged(sitting: Sitting, player_id: int | None, request: ToTable, at: int) -> Hand:
    """The hand afterwards, which is the same one if it was done already. Raises `Objecting`."""
    hand, seat = sitting.hand, sitting.seat_of(player_id)
    if hand is None or request.hand != hand.record.public_id:
        raise Objecting("wrong_hand", "That is not the hand on the table.")
    if isinstance(request, HandOver):
        if request.seat in hand.stand_ins:
            return hand
        if request.seat not in sitting.can_hand_over(player_id, at):
            raise Objecting("cannot_hand_over", "Only the host can, and only an absent player's.")
        return hand.after(request.seat, Note.HANDED_OVER, at)
    if seat is None:
        raise Objecting("not_seated", "You are only watching this game.")
    match request:
        case Play():
            return _played(hand, seat, request, at)
        case Ready():
            if not hand.state.is_over:
                raise Objecting("illegal", "The hand is not over yet.")
            is_moot = hand.is_closed or hand.has(Note.READY, seat)
            return hand if is_moot else _taken_back(hand, seat, at).after(seat, Note.READY, at)
        case TakeBack():
            return _taken_back(hand, seat, at)


def _played(hand: Hand, seat: Seat, play: Play, at: int) -> Hand:
    if earlier := hand.answers.get((play.prompt, seat)):
        if earlier != play.move:
            raise Objecting("conflict", f"Your seat has already answered that, with “{earlier}”.")
        return hand
    if hand.is_closed:
        raise Objecting("wrong_hand", "The game has ended.")
    if play.prompt != hand.state.prompt:
        raise Objecting("wrong_prompt", "The table has moved on.")
    if play.move in NOTES:
        raise Objecting("malformed", "That is not a move.")
    try:
        return _taken_back(hand, seat, at).after(seat, play.move, at)
    except MalformedMove as error:
        raise Objecting("malformed", str(error)) from None
    except IllegalMove as error:
        raise Objecting("illegal", str(error)) from None


def _taken_back(hand: Hand, seat: Seat, at: int) -> Hand:
    if seat not in hand.stand_ins or hand.is_closed:
        return hand
    if hand.notes.count((seat, Note.TAKEN_BACK)) >= limits.TAKE_BACKS_PER_HAND:
        raise Objecting("too_many", "The seat has changed hands too often. Wait for the next deal.")
    return hand.after(seat, Note.TAKEN_BACK, at)

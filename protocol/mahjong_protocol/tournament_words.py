"""What both clients say about a tournament."""

from collections.abc import Sequence

from mahjong_protocol.tournaments import Entrant, Phase, Tournament

CANCEL_QUESTION = "Cancel this tournament?"
CANCEL_DETAIL = "It stops for everyone, and nobody wins it."
STAY_HERE = "You are in. Keep this open, and each round starts by itself."

MISSED = "Missed"
NO_MOVE = "No move"
LEFT = "Left"

PUT_OFF = "The server was interrupted, so the round starts later."
RACED_AGAIN = "The server was interrupted and could not time the finish, so the round is run again."
CALLED_OFF = "It was called off, because fewer than two players came."
ENDED_EARLY = "It ended early, because nobody was left to race."


def format_of(rounds: int, break_s: int) -> str:
    if rounds == 1:
        return "1 round"
    return f"{rounds} rounds, {break_text(break_s)} apart"


def break_text(seconds: int) -> str:
    return f"{seconds} s" if seconds % 60 else f"{seconds // 60} min"


def status_of(phase: Phase, rounds_played: int, rounds: int, winners: Sequence[str]) -> str:
    match phase:
        case "upcoming":
            return "Coming up"
        case "waiting":
            return "Waiting for players"
        case "racing":
            return f"Round {rounds_played + 1} of {rounds}"
        case "break":
            return f"Next: round {rounds_played + 1} of {rounds}"
        case "finished" if len(winners) > 2:
            return f"Shared by {len(winners)} players"
        case "finished":
            return f"Won by {' and '.join(winners)}" if winners else "Nobody scored"
        case "cancelled":
            return "Cancelled"


def advice_for(you: Entrant | None, tournament: Tournament, is_dealt_in: bool) -> str | None:
    if tournament.is_over:
        return None
    is_racing = tournament.phase == "racing"
    if is_racing and is_dealt_in:
        return "The round is scored when everyone has finished."
    if is_racing and tournament.rounds_played + 1 == tournament.rounds:
        return "The last round has begun."
    if you is None and tournament.entrants >= tournament.capacity:
        return "It is full. You can still watch."
    if you is None:
        return "Join now, and race from the next round." if is_racing else None
    if you.has_left:
        return "You have left, and keep your points. Join again to race on."
    return "You race from the next round. Keep this open." if is_racing else STAY_HERE

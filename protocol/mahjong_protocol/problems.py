"""Errors, as RFC 9457 problem documents."""

from enum import StrEnum

from mahjong_protocol.message import Message


class Code(StrEnum):
    """Every `code`, with its HTTP status. docs/protocol.md says when each is sent."""

    status: int

    def __new__(cls, value: str, status: int) -> "Code":
        code = str.__new__(cls, value)
        code._value_ = value
        code.status = status
        return code

    BAD_REQUEST = "bad_request", 400
    UNAUTHORIZED = "unauthorized", 401
    WRONG_RECOVERY_CODE = "wrong_recovery_code", 401
    WRONG_LINK_CODE = "wrong_link_code", 401
    WRONG_ORIGIN = "wrong_origin", 403
    BANNED = "banned", 403
    INVITE_NEEDED = "invite_needed", 403
    WRONG_INVITE = "wrong_invite", 403
    DAY_NOT_REVEALED = "day_not_revealed", 403
    BOTS_UNRANKED = "bots_unranked", 403
    RUN_HIDDEN = "run_hidden", 403
    NO_HINTS = "no_hints", 403
    NOT_HOST = "not_host", 403
    NOT_ADMIN = "not_admin", 403
    NOT_IN_ROOM = "not_in_room", 403
    NOT_FOUND = "not_found", 404
    NO_SUCH_GAME = "no_such_game", 404
    NO_SUCH_DAY = "no_such_day", 404
    NO_SUCH_RUN = "no_such_run", 404
    NO_SUCH_HAND = "no_such_hand", 404
    NO_SUCH_PLAYER = "no_such_player", 404
    NO_SUCH_ROOM = "no_such_room", 404
    NO_SUCH_TOURNAMENT = "no_such_tournament", 404
    NO_SUCH_SESSION = "no_such_session", 404
    NOT_ON_BOARD = "not_on_board", 404
    METHOD_NOT_ALLOWED = "method_not_allowed", 405
    NAME_TAKEN = "name_taken", 409
    RUN_OPEN = "run_open", 409
    HAND_OPEN = "hand_open", 409
    ROUND_IN_PLAY = "round_in_play", 409
    TOURNAMENT_OVER = "tournament_over", 409
    SEAT_TAKEN = "seat_taken", 409
    ROOM_FULL = "room_full", 409
    CANNOT_START = "cannot_start", 409
    TOO_MANY = "too_many", 409
    TOO_LARGE = "too_large", 413
    INVALID_REQUEST = "invalid_request", 422
    UNPLAYABLE_SEED = "unplayable_seed", 422
    UNPLAYABLE_DEAL = "unplayable_deal", 422
    RATE_LIMITED = "rate_limited", 429
    INTERNAL_ERROR = "internal_error", 500
    DATABASE_UNAVAILABLE = "database_unavailable", 503


class ProblemDocument(Message):
    type: str = "about:blank"
    title: str
    status: int
    code: str
    detail: str

"""How much the server takes. Each is well above what real play needs; see docs/operating.md."""

MESSAGE_BYTES = 16_384
"""For a request's body and a socket's frame alike."""
NESTING = 32
HEAD_BYTES = 65_536
"""For a request's line and headers together."""
REQUEST_TIMEOUT_S: float = 10

HELLO_TIMEOUT_S: float = 10
SILENT_SOCKETS_PER_ADDRESS = 2_000
FRAMES_AT_ONCE = 12_000
"""The longest game, sent whole, twice over."""
FRAMES_PER_SECOND = 100
FRAMES_PER_HELLO = 200
"""A hello reads the whole run again, so it is charged as many frames."""
FRAMES_PER_IDLE_REQUEST = 50
"""For what changes nothing at a table, since a rejection reads the table again."""
UNREAD_PER_SOCKET = 500
TAKE_BACKS_PER_HAND = 20

OPEN_RUNS_PER_PLAYER = 50
RUNS_PER_HOUR = 1_000
ROOMS_PER_PLAYER = 10
ROOMS_PER_HOUR = 120
BOTS_PER_ROOM = 7
VIEWERS_PER_ROOM = 500
MEMBERS_SOCKETS_PER_ROOM = 50
"""Kept beyond those, so that spectators cannot shut a player out."""
SIGN_INS_PER_HOUR = 300
WRONG_CODES_PER_HOUR = 30
LINK_TRIES_PER_HOUR = 60
LINK_CODES_PER_HOUR = 60
COACHINGS_PER_HOUR = 1_200
STUDIES_AT_ONCE = 12
EXPORTS_PER_HOUR = 10

"""How much the server takes. Each is well above what real play needs; see docs/operating.md."""

from typing import NamedTuple


class ByAsker(NamedTuple):
    """A limit for a player, and for all at one address who are not signed in."""

    player: int
    address: int


MESSAGE_BYTES = 16_384
"""For a request's body and a socket's frame alike."""
POSITION_BYTES = 262_144
"""In place of that, for a body that holds a whole game's moves, and perhaps its deal."""
NESTING = 32
HEAD_BYTES = 65_536
"""For a request's line and headers together."""
REQUEST_TIMEOUT_S: float = 10
UNREAD_ANSWER_S: float = 30

REQUESTS_AT_ONCE = ByAsker(1_200, 3_000)
"""Reads, writes and sockets' hellos each have this many, refilled at the rate in the settings."""
PLAYERS_PART_OF_RATE = 0.1
ANSWER_BYTES_PER_REQUEST = 262_144
MOVES_READ_PER_REQUEST = 500
FRAMES_PER_REQUEST = 100
MOVES_COPIED_PER_REQUEST = 10
"""Each of these four is an amount of work that counts as one more request."""
REQUESTS_PER_PICTURE = 50
"""What drawing a link's preview counts as. One that is kept from before costs nothing more."""
REQUESTS_WORKED_ON = 4
OPEN_REQUESTS = ByAsker(200, 2_000)
WAIT_FOR_TURN_S: float = 40
"""Longer than any wait for the database, so that an outage is reported as one."""
LONG_WAITS = ByAsker(3, 30)
WRONG_ROOM_CODES = ByAsker(30, 150)
"""Different ones, in ten minutes."""
OPEN_SOCKETS = ByAsker(100, 2_000)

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
SWITCH_CHANGES_PER_HAND = 100
EMOTES_AT_ONCE = 3
EMOTES_WINDOW_MS = 10_000
EMOTES_PER_HAND = 30

SHORT_MOVE_LENGTH = 32
LONG_MOVES_BYTES = 131_072
"""In one run. Only a shuffle is long, and this is 86 of them on the largest table."""
LISTED_RUNS_BYTES = 524_288
OPEN_RUNS_PER_PLAYER = 50
RUNS_PER_HOUR = 1_000
TRIES_PER_HOUR = 3_600
"""Counted apart from other runs, and enough to restart every second."""
ROOMS_PER_PLAYER = 10
ROOMS_PER_HOUR = 120
BOTS_PER_ROOM = 7
VIEWERS_PER_ROOM = 500
MEMBERS_SOCKETS_PER_ROOM = 50
"""Kept beyond those, so that spectators cannot shut a player out."""
TOURNAMENTS_PER_PLAYER = 5
TOURNAMENTS_PER_ADMIN = 50
"""Created by them, and not yet over."""
TOURNAMENTS_PER_HOUR = 30
TOURNAMENT_ENTRIES_PER_HOUR = 120
REQUESTS_PER_TOURNAMENT_FILE = 20
SIGN_INS_PER_HOUR = 300
WRONG_CODES_PER_HOUR = 30
LINK_TRIES_PER_HOUR = 60
LINK_CODES_PER_HOUR = 60
COACHINGS_PER_HOUR = 1_200
PARS_PER_HOUR = 1_200
HINTS_PER_HOUR = 1_200
LAYOUT_FILES_PER_HOUR = 240
LAYOUT_FILE_S: float = 20
"""For trying to deal all of a file's boards."""
OWN_DEALS_PER_HOUR = 600
PRACTICE_REQUESTS_PER_HOUR = 3_000
EXPORTS_PER_HOUR = 10

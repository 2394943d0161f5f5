"""What helps a player at a table: their moves with labels, their waits, and their switches.

All of it is worked out from the seat's own view, so none of it can tell a secret.
"""

from collections.abc import Sequence
from datetime import datetime

from pydantic import Field, StrictBool

from mahjong_engine.table import TableView, waits
from mahjong_engine.table.groups import without
from mahjong_engine.table.moves import PASS, WIN, claimed_meld, parse_move
from mahjong_engine.tile_names import face_name, face_set_of
from mahjong_engine.tiles import Tile
from mahjong_protocol.message import Message

EMOTES = {
    "hello": "Hello!",
    "well-played": "Well played!",
    "so-close": "So close!",
    "oops": "Oops!",
    "thanks": "Thanks!",
    "good-game": "Good game!",
}
EMOTE_SHOWN_S = 4


class Switches(Message):
    """What a player has asked the table to do for them. Only `learner` is shown to others."""

    always_win: StrictBool = Field(
        False, title="Always win", description="Take every win without asking."
    )
    no_chows: StrictBool = Field(False, title="No chows", description="Never offer a chow.")
    learner: StrictBool = Field(
        False, title="Learner", description="Suggest a discard. The table sees that it is on."
    )

    def choices(self, moves: Sequence[str]) -> list[str]:
        """The legal moves that these switches leave open."""
        if self.always_win and WIN in moves:
            return [WIN]
        return [move for move in moves if not (self.no_chows and parse_move(move)[0] == "chow")]

    def automatic_move(self, moves: Sequence[str]) -> str | None:
        """The move that the server makes for a player who has no choice to make."""
        choices = self.choices(moves)
        return choices[0] if choices in ([PASS], [WIN]) else None


class WaitingTile(Message):
    tile: str
    unseen: int = Field(description="The copies that this seat cannot see.")
    wins_on_discard: bool
    wins_self_drawn: bool = Field(description="False if it leaves the hand under the minimum.")


class Waits(Message):
    label: str
    outlook: str = Field(description="Such as “7 unseen” or “self-draw only”.")
    tiles: list[WaitingTile]


class Offer(Message):
    """A move that the player may choose now."""

    move: str
    verb: str
    label: str = Field(description="For a button.")
    description: str = Field(description="For a screen reader.")
    tiles: list[str] = Field(description="The whole meld, or the one tile of a discard or a win.")
    from_hand: list[str] = Field(description="Those of them that leave the player's hand.")
    waits: Waits | None = Field(None, description="What would complete the hand after a discard.")


class Suggestion(Message):
    move: str
    tile: str
    reason: str


class ShownEmote(Message):
    number: int = Field(description="From 1 in each hand.")
    seat: int
    key: str
    text: str
    at: datetime


def waits_of(view: TableView, discard: Tile | None = None) -> Waits | None:
    """What completes the hand: as it stands, or on the seat's own turn after `discard`."""
    is_to_discard = "you" in view and len(view["you"]["hand"]) % 3 == 2
    if (is_to_discard and discard is None) or not (found := waits(view, discard)):
        return None
    winning = [wait for wait in found if wait["wins_self_drawn"]]
    if not winning:
        outlook = "under minimum"
    elif not any(wait["wins_on_discard"] for wait in winning):
        outlook = "self-draw only"
    else:
        outlook = f"{sum(wait['unseen'] for wait in winning)} unseen"
    return Waits(
        label="Would wait for" if is_to_discard else "Waiting for",
        outlook=outlook,
        tiles=[WaitingTile(**wait) for wait in found],
    )


def offers_in(view: TableView, switches: Switches) -> list[Offer]:
    """Empty if the seat has no move, or if the server will make it."""
    moves = view["you"]["moves"] if "you" in view else []
    if switches.automatic_move(moves):
        return []
    return [offer_of(view, move) for move in switches.choices(moves)]


def offer_of(view: TableView, move: str) -> Offer:
    """For one of the view's legal moves."""
    verb, face = parse_move(move)
    tiles, from_hand = _tiles_used(view, move)
    label, face_set = verb.capitalize(), face_set_of(view["options"])
    if verb == "chow":
        one, other = from_hand
        description = f"Chow with {one[0]} and {face_name(other, face_set)}"
    elif verb == PASS:
        description = label
    else:
        description = f"{label} {'on ' if verb == WIN else ''}{face_name(tiles[0], face_set)}"
    return Offer(
        move=move,
        verb=verb,
        label=label,
        description=description,
        tiles=list(tiles),
        from_hand=list(from_hand),
        waits=waits_of(view, face) if verb == "discard" else None,
    )


def _tiles_used(view: TableView, move: str) -> tuple[Sequence[Tile], Sequence[Tile]]:
    """The tiles that a move shows, and those of them that it takes from the hand."""
    verb, face = parse_move(move)
    hand, offered = view["you"]["hand"], view["offer"]["tile"] if view["offer"] else None
    if verb == PASS:
        return [], []
    if verb == WIN:
        return [offered or view["you"]["drawn"] or hand[-1]], []
    if verb == "discard":
        return [face], [face]
    if offered is None:
        return [face] * 4, [face] * hand.count(face)
    tiles = claimed_meld(move, offered).tiles
    return tiles, without(tiles, [offered])

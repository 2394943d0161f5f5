"""Turning input into one of the view's legal moves."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

import pygame
from pygame import FRect

from mahjong_client.games.table.animation import TableAnimation
from mahjong_client.games.table.areas import ACTIONS, LARGE, SMALL, TRAY, TableSide, tile_area
from mahjong_client.games.table.tile_positions import TileKey
from mahjong_client.render import theme
from mahjong_client.render.canvas import Canvas, Point
from mahjong_client.render.text import Style
from mahjong_client.ui.controls import Button, Look, side_by_side
from mahjong_client.ui.events import Input, KeyPress, PointerEvent
from mahjong_engine.table.moves import PASS, WIN, parse_move
from mahjong_engine.tiles import Tile
from mahjong_protocol.table_aids import offer_of

KEYS = (
    "Keys: ← → pick a tile, Enter discards it.    C chow, P pung, K kong, W win, Space pass."
    "    S switches, E emotes."
)

_VERBS = {
    pygame.K_c: "chow",
    pygame.K_p: "pung",
    pygame.K_k: "kong",
    pygame.K_w: WIN,
    pygame.K_SPACE: PASS,
}
_OPTION_WIDTH = 170


@dataclass
class MeldButton(Button):
    """A chow or a kong, with the key that picks it. The tile that it would claim has a ring."""

    number: int = 0
    tiles: Sequence[Tile] = ()
    from_hand: Sequence[Tile] = ()

    def draw(self, canvas: Canvas, is_hovered: bool, is_focused: bool) -> None:
        canvas.box(self.area, theme.SOLID, theme.tint(theme.GOLD), 12, 2)
        super().draw(canvas, is_hovered, is_focused)

    def draw_face(self, canvas: Canvas, colour: theme.Colour) -> None:
        y = self.area.centery
        canvas.text(str(self.number), (self.area.left + 15, y), 16, colour, Style.FIGURES, "centre")
        for place, tile in enumerate(self.tiles):
            x = self.area.centerx + 10 + (place - (len(self.tiles) - 1) / 2) * (SMALL + 1)
            canvas.tile(tile, (x, y), SMALL)
            if tile not in self.from_hand:
                canvas.ring(tile_area((x, y), SMALL, 1), theme.FLAME, 6, 3)


class TableInput:
    def __init__(
        self, animation: TableAnimation, play: Callable[[str], None], refuse: Callable[[str], None]
    ) -> None:
        self._animation = animation
        self._play = play
        self._refuse = refuse
        self._moves: Sequence[str] = ()
        self._by_verb: dict[str | None, list[str]] = {}
        self._prompt: tuple[int, int] | None = None
        self._cursor: TileKey | None = None
        self._pressed: TileKey | None = None
        self._open_verb: str | None = None

    def offer(self, moves: Sequence[str]) -> None:
        """Called before each frame and each input. A new prompt clears any selection."""
        view = self._animation.view
        prompt = view["hand_number"], view["prompt"]
        if prompt != self._prompt or not moves:
            self._cursor = self._pressed = self._open_verb = None
        if moves != self._moves:
            self._by_verb = {}
            for move in moves:
                self._by_verb.setdefault(parse_move(move)[0], []).append(move)
        self._prompt, self._moves = prompt, moves

    @property
    def picked(self) -> TileKey | None:
        """The tile that Enter would discard: the one pointed at, or a drawn one that won't win."""
        names = self._discardable()
        drawn = next((name for name in names if name[1] == "drawn"), None)
        drawn = None if WIN in self._moves else drawn
        return self._cursor if self._cursor in names else drawn

    @property
    def choice(self) -> str | None:
        """The verb, while the player is choosing between several chows, or kongs."""
        return self._open_verb

    def tiles_to_meld(self, pointer: Point) -> list[TileKey]:
        """The tiles of the hand that the meld pointed at, or the only one shown, would use."""
        melds = self._meld_buttons()
        chosen = [meld for meld in melds if len(melds) == 1 or meld.area.collidepoint(pointer)]
        return self.find(chosen[0].from_hand) if chosen else []

    def find(self, tiles: Sequence[Tile]) -> list[TileKey]:
        """Where these tiles are in the hand. Of several copies, the one drawn comes first."""
        names = sorted(self._hand(), key=lambda name: name[1] != "drawn")
        return [
            name
            for face, count in Counter(tiles).items()
            for name in [name for name in names if name[2] == face][:count]
        ]

    def buttons(self) -> list[Button]:
        areas = side_by_side(ACTIONS, len(_VERBS), gap=8)
        return [*map(self._verb_button, _VERBS.values(), areas), *self._meld_buttons()]

    def handle(self, event: Input) -> bool:
        """Whether the event was for the hand or its claims."""
        match event:
            case PointerEvent(action, at):
                self._point(action, at)
                return False
            case KeyPress(pygame.K_LEFT | pygame.K_RIGHT as code) if names := self._discardable():
                step = 1 if code == pygame.K_RIGHT else -1
                place = names.index(self.picked) + step if self.picked else min(step, 0)
                self._cursor = names[place % len(names)]
            case KeyPress(pygame.K_RETURN) if self.choice:
                pass  # It would be meant for the choice, and must not throw a tile.
            case KeyPress(pygame.K_RETURN) if self.picked:
                self._play(f"discard {self.picked[2]}")
            case KeyPress(pygame.K_RETURN):
                self._choose(WIN)
            case KeyPress(pygame.K_ESCAPE) if self.choice:
                self._open_verb = None
            case KeyPress(pygame.K_SPACE, shift=False) if (
                WIN in self._moves and PASS in self._moves
            ):
                # Passing becomes a habit, which should not cost a hand.
                self._refuse("You can win: press W. To pass all the same, press Shift + Space.")
            case KeyPress(code, command=False) if code in _VERBS:
                self._choose(_VERBS[code])
            case KeyPress(code) if 0 <= code - pygame.K_1 < len(options := self._meld_buttons()):
                options[code - pygame.K_1].activate()
            case _:
                return False
        return True

    def _point(self, action: str, at: Point) -> None:
        placed_tiles = self._animation.placed_tiles
        under = (
            n for n in self._hand() if tile_area(placed_tiles[n].at, LARGE, 0.5).collidepoint(at)
        )
        name = next(under, None)
        self._cursor = name or self._cursor
        if action == "press":
            self._pressed = name
        elif action == "release" and name and name == self._pressed:
            if name in self._discardable():
                self._play(f"discard {name[2]}")
            elif self._discardable():
                self._refuse("A Gold cannot be discarded.")

    def _hand(self) -> list[TileKey]:
        names = self._animation.placed_tiles
        return [
            name for name in names if name[1] in ("hand", "drawn") and name[0] is TableSide.NEAR
        ]

    def _discardable(self) -> list[TileKey]:
        hand = self._hand() if self._moves else []
        return [name for name in hand if f"discard {name[2]}" in self._moves]

    def _with_verb(self, verb: str | None) -> list[str]:
        return self._by_verb.get(verb, [])

    def _choose(self, verb: str) -> None:
        moves = self._with_verb(verb)
        if len(moves) == 1:
            self._play(moves[0])
        elif moves:
            self._open_verb = None if verb == self._open_verb else verb

    def _verb_button(self, verb: str, area: FRect) -> Button:
        look: Look = "chosen" if verb == PASS else "primary"
        is_possible = bool(self._with_verb(verb))
        return Button(area, verb.capitalize(), partial(self._choose, verb), look, is_possible)

    def _meld_buttons(self) -> list[MeldButton]:
        """Chows always show their tiles, since the discard alone does not tell them."""
        moves = self._with_verb(self._open_verb or "chow")
        offers = [offer_of(self._animation.view, move) for move in moves]
        row = FRect(0, TRAY.bottom - 72, len(moves) * (_OPTION_WIDTH + 8) - 8, 62)
        row.centerx = ACTIONS.centerx
        return [
            MeldButton(
                area,
                offer.move.capitalize(),
                partial(self._play, offer.move),
                "link",
                number=number,
                tiles=offer.tiles,
                from_hand=offer.from_hand,
            )
            for number, (offer, area) in enumerate(
                zip(offers, side_by_side(row, len(moves), gap=8) if moves else [], strict=True), 1
            )
        ]

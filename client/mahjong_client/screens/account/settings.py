"""Settings: the server, the player, sound, the screen, the recovery code, the account and faces."""

from functools import partial

from pygame import FRect

from mahjong_art import FaceSet
from mahjong_client.local.session import server_label
from mahjong_client.render import theme
from mahjong_client.render.canvas import Canvas
from mahjong_client.render.sound import Cue
from mahjong_client.render.text import Style
from mahjong_client.ui import clipboard
from mahjong_client.ui.controls import Button, ToggleSwitch, side_by_side
from mahjong_client.ui.player_rows import IconButton
from mahjong_client.ui.screen import Screen

_ROW_HEIGHT = 70
_FACES_ROW = 7
_VOLUME_STEP = 10
_CARD = FRect(240, 108, 800, (_FACES_ROW + 2) * _ROW_HEIGHT - 8)
_FACE_CHOICES: dict[FaceSet | None, tuple[str, str]] = {
    None: ("By game", "Traditional, except at American tables."),
    "traditional": ("Traditional", "Traditional in every game."),
    "american": ("American", "American in every game."),
}
_PREVIEW = ("1s", "5p", "5z", "6z", "7z", "2f", "5f")


def _at_right(row: int, width: float = 132, height: float = 46, inset: float = 36) -> FRect:
    middle = _CARD.top + (row + 0.5) * _ROW_HEIGHT
    return FRect(_CARD.right - inset - width, middle - height / 2, width, height)


_QUIETER, _LOUDER = _at_right(2, 40, 40, inset=334), _at_right(2, 40, 40, inset=170)


class SettingsScreen(Screen):
    title = "Settings"
    _shows_code = False
    _has_copied = False

    def controls(self) -> list[Button]:
        chosen, has_code = self.context.preferences.current, bool(self._code())
        return [
            Button(_at_right(0), "Change", self.navigator.open_choose_server),
            Button(_at_right(1), "Switch", self.navigator.open_switch_player),
            *self._volume_buttons(),
            ToggleSwitch(_at_right(2, 64, 36), "Sound", self._flip_sound, is_on=chosen.sound),
            ToggleSwitch(
                _at_right(3, 64, 36),
                "Full screen",
                self.context.flip_full_screen,
                is_on=self.context.is_full_screen,
            ),
            ToggleSwitch(
                _at_right(4, 64, 36),
                "Reduced motion",
                self._flip_motion,
                is_on=chosen.reduced_motion,
            ),
            Button(
                _at_right(5, 100, inset=180),
                "Hide" if self._shows_code else "Show",
                self._show,
                enabled=has_code,
            ),
            Button(
                _at_right(5),
                "Copied ✓" if self._has_copied else "Copy",
                self._copy,
                enabled=has_code,
            ),
            Button(_at_right(6, 150, inset=180), "Link a device", self.navigator.open_link_device),
            Button(_at_right(6), "Manage", self.navigator.open_account),
            *self._face_buttons(),
            self.back_button(),
        ]

    def _volume_buttons(self) -> list[Button]:
        is_on = self.context.sounds.enabled
        quieter, louder = (partial(self._turn_up, by * _VOLUME_STEP) for by in (-1, 1))
        return [
            IconButton(_QUIETER, "Quieter", quieter, enabled=is_on, sign="−"),
            IconButton(_LOUDER, "Louder", louder, enabled=is_on, sign="+"),
        ]

    def _face_buttons(self) -> list[Button]:
        chosen = self.context.preferences.current.tile_faces
        strip = FRect(_CARD.left + 36, _CARD.bottom - 60, 360, 42)
        return [
            Button(
                area,
                label,
                partial(self._choose_faces, faces),
                "chosen" if faces == chosen else "plain",
            )
            for area, (faces, (label, _)) in zip(
                side_by_side(strip, len(_FACE_CHOICES), gap=8), _FACE_CHOICES.items(), strict=True
            )
        ]

    def paint(self, canvas: Canvas, now: int) -> None:
        session, sounds = self.context.session, self.context.sounds
        silent = "No audio device was found."
        rows = [
            ("Server", server_label(session.server)),
            ("Player", session.name),
            ("Sound", f"Clacks and chimes, at {sounds.volume}%." if sounds.available else silent),
            ("Full screen", "F11 switches it at any time."),
            ("Reduced motion", "Tiles jump to their places, and nothing flies."),
            ("Recovery code", self._code_note()),
            ("Your account", "Your devices, your data, and deleting it."),
            ("Tile faces", _FACE_CHOICES[self.context.preferences.current.tile_faces][1]),
        ]
        canvas.card(_CARD)
        left = _CARD.left + 36
        for index, (name, note) in enumerate(rows):
            top = _CARD.top + index * _ROW_HEIGHT
            if index:
                canvas.rule(left, _CARD.right - 36, top)
            canvas.text(name, (left, top + 23), 20, style=Style.BOLD)
            colour = theme.GOLD if note == self._code() else theme.MUTED
            canvas.text(note, (left, top + 48), 17, colour, fit=560)
        meter = FRect(_QUIETER.right + 12, _QUIETER.centery - 3, 100, 6)
        canvas.meter(meter, sounds.volume / 100, theme.JADE if sounds.enabled else theme.FAINT)
        for place, tile in enumerate(reversed(_PREVIEW)):
            canvas.tile(tile, (_CARD.right - 58 - 48 * place, _CARD.bottom - 66), 45)
        advice = (
            "Your name and recovery code sign you in on another computer. "
            "Write the code down: the server cannot show it again."
        )
        canvas.paragraph(advice, (_CARD.centerx, _CARD.bottom + 24), 1000, 16, align="centre")

    def _code(self) -> str:
        player = self.context.session.player
        return player.recovery_code if player else ""

    def _code_note(self) -> str:
        if not self._code():
            return "Shown only where you chose your name."
        return self._code() if self._shows_code else "Hidden until you ask."

    def _show(self) -> None:
        self._shows_code = not self._shows_code

    def _copy(self) -> None:
        self._has_copied = clipboard.copy(self._code())
        self._shows_code |= not self._has_copied

    def _choose_faces(self, faces: FaceSet | None) -> None:
        with self.context.preferences.edit() as stored:
            stored.tile_faces = faces

    def _flip_sound(self) -> None:
        with self.context.preferences.edit() as stored:
            self.context.sounds.enabled = stored.sound = not self.context.sounds.enabled

    def _turn_up(self, percent: int) -> None:
        sounds = self.context.sounds
        with self.context.preferences.edit() as stored:
            sounds.volume = stored.volume = min(max(sounds.volume + percent, _VOLUME_STEP), 100)
        sounds.play(Cue.CHOW)

    def _flip_motion(self) -> None:
        wanted = not self.context.preferences.current.reduced_motion
        with self.context.preferences.edit() as stored:
            stored.reduced_motion = wanted

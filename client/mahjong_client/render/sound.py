"""Sound effects, or silence where there is nothing to play them on."""

from enum import Enum

import pygame

from mahjong_art.sound_files import SAMPLE_RATE, sound_path

__all__ = ["Cue", "Sounds"]

_BUFFER_SAMPLES = 512  # About 12 ms.
_CHANNELS = 16


class Cue(Enum):
    SELECT = "select"
    SWAP = "swap"
    CHOW = "chow"
    PONG = "pong"
    KONG = "kong"
    LAND = "land"
    DENIED = "denied"
    TICK = "tick"
    GO = "go"
    FINISH = "finish"
    CLICK = "click"


class Sounds:
    """Opens the audio device and loads every cue at once, so that playing never waits."""

    def __init__(self, enabled: bool) -> None:
        self.enabled = enabled
        self._loaded = _load_cues()

    @property
    def available(self) -> bool:
        return bool(self._loaded)

    def play(self, cue: Cue) -> None:
        if self.enabled and self.available and pygame.mixer.get_init():
            # With every channel busy, the oldest sound gives way.
            pygame.mixer.find_channel(force=True).play(self._loaded[cue])


def _load_cues() -> "dict[Cue, pygame.mixer.Sound]":
    try:
        pygame.mixer.init(SAMPLE_RATE, buffer=_BUFFER_SAMPLES)
        pygame.mixer.set_num_channels(_CHANNELS)
        return {cue: pygame.mixer.Sound(sound_path(cue.value)) for cue in Cue}
    except (pygame.error, NotImplementedError):  # The second is a pygame built with no mixer.
        return {}

"""Sound effects, or silence where there is nothing to play them on."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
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
    MATCH = "match"
    SHUFFLE = "shuffle"
    DISCARD = "discard"
    TURN = "turn"


class Sounds:
    """Opens the audio device and loads every cue at once, so that playing never waits."""

    def __init__(self, enabled: bool, volume: int = 100) -> None:
        self.enabled = enabled
        self.volume = volume
        """In percent."""
        self._loaded = _load_cues()

    @property
    def available(self) -> bool:
        return bool(self._loaded)

    def play(self, cue: Cue) -> None:
        if self.enabled and self.available and pygame.mixer.get_init():
            sound = self._loaded[cue]
            sound.set_volume((self.volume / 100) ** 2)  # Squared, so that its steps sound even.
            # With every channel busy, the oldest sound gives way.
            pygame.mixer.find_channel(force=True).play(sound)


@contextmanager
def _silenced_stderr() -> Iterator[None]:
    """With no sound card, ALSA writes a screenful of alarming lines straight to stderr."""
    if sys.__stderr__ is None:
        yield
        return
    descriptor = sys.__stderr__.fileno()
    with open(os.devnull, "wb") as nowhere, open(os.dup(descriptor), "wb") as original:
        os.dup2(nowhere.fileno(), descriptor)
        try:
            yield
        finally:
            os.dup2(original.fileno(), descriptor)


def _load_cues() -> "dict[Cue, pygame.mixer.Sound]":
    try:
        with _silenced_stderr():
            pygame.mixer.init(SAMPLE_RATE, buffer=_BUFFER_SAMPLES)
        pygame.mixer.set_num_channels(_CHANNELS)
        return {cue: pygame.mixer.Sound(sound_path(cue.value)) for cue in Cue}
    except (pygame.error, NotImplementedError):  # The second is a pygame built with no mixer.
        return {}

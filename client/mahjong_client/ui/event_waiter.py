"""Sleeping until there is input. pygame's own wait looks for it every millisecond."""

import ctypes
from collections.abc import Callable
from contextlib import suppress

import pygame

_POLL_MS = 16


class EventWaiter:
    """For a display that is already open."""

    def __init__(self) -> None:
        self._sleep = _sdl_wait()

    def next_event(self, longest_ms: int, is_alert: bool) -> pygame.Event:
        """It may give `NOEVENT` early. Unless alert, it may notice input a screen refresh late."""
        if is_alert and not self._sleep:
            return pygame.event.wait(longest_ms)
        if (event := pygame.event.poll()).type != pygame.NOEVENT:
            return event
        if self._sleep:
            self._sleep(None, longest_ms)  # With nowhere to put the event, SDL leaves it queued.
        else:
            pygame.time.wait(min(longest_ms, _POLL_MS))
        return pygame.event.poll()


def _sdl_wait() -> Callable[[None, int], object] | None:
    """SDL's wait, which pygame does not offer. It has been tried only on X11."""
    if pygame.display.get_driver() == "x11":
        with suppress(OSError, AttributeError):
            # Through pygame's module, so that it is the copy of SDL that pygame loaded.
            return ctypes.CDLL(pygame.event.__file__).SDL_WaitEventTimeout
    return None

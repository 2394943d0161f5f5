"""Slow work on other threads, so that the window never waits for the network."""

import threading
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from queue import SimpleQueue
from typing import NoReturn, TypeVar

import pygame

from mahjong_client.api import ApiError
from mahjong_client.errors import LocalError

Answer = TypeVar("Answer")

_WAKE = pygame.event.custom_type()


def wake_window() -> None:
    """Safe from any thread."""
    with suppress(pygame.error):
        pygame.event.post(pygame.Event(_WAKE))


class Errands:
    def __init__(self) -> None:
        self._finished: SimpleQueue[Callable[[], object]] = SimpleQueue()

    def start(
        self,
        work: Callable[[], Answer],
        then: Callable[[Answer], object],
        failed: Callable[[Exception], object],
    ) -> None:
        """`then` or `failed` is called later, on the window's thread."""

        def run() -> None:
            try:
                self._finished.put(partial(then, work()))
            except (ApiError, LocalError) as error:
                self._finished.put(partial(failed, error))
            except Exception as error:
                self._finished.put(partial(_raise, error))
            wake_window()

        threading.Thread(target=run, name="mahjong-errand", daemon=True).start()

    def deliver(self) -> None:
        while not self._finished.empty():
            self._finished.get()()


def _raise(error: Exception) -> NoReturn:
    raise error

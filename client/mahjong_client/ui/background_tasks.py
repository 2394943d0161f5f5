"""Slow work on other threads, so that the window never waits for the network."""

import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from queue import SimpleQueue
from typing import NoReturn, TypeVar

import pygame

from mahjong_client.api import ApiError
from mahjong_client.errors import LocalError

Answer = TypeVar("Answer")

_WAKE = pygame.event.custom_type()
_USUAL_TURN_S, _SHORT_TURN_S = sys.getswitchinterval(), 0.0002

_running: set[int] = set()
_counting = threading.Lock()


def wake_window() -> None:
    """Safe from any thread."""
    with suppress(pygame.error):
        pygame.event.post(pygame.Event(_WAKE))


class BackgroundTasks:
    def __init__(self) -> None:
        self._finished: SimpleQueue[Callable[[], object]] = SimpleQueue()

    def start(
        self,
        work: Callable[[], Answer],
        then: Callable[[Answer], object],
        failed: Callable[[Exception], object],
    ) -> None:
        """`then` or `failed` is called later, on the window's thread."""

        @_short_thread_switches()
        def run() -> None:
            try:
                self._finished.put(partial(then, work()))
            except (ApiError, LocalError) as error:
                self._finished.put(partial(failed, error))
            except Exception as error:
                self._finished.put(partial(_raise, error))
            wake_window()

        threading.Thread(target=run, name="mahjong-task", daemon=True).start()

    def deliver(self) -> None:
        while not self._finished.empty():
            self._finished.get()()


@contextmanager
def _short_thread_switches() -> Iterator[None]:
    """Switch threads often while a task runs, so that a solver does not delay frames."""
    with _counting:
        _running.add(threading.get_ident())
        sys.setswitchinterval(_SHORT_TURN_S)
    try:
        yield
    finally:
        with _counting:
            _running.remove(threading.get_ident())
            if not _running:
                sys.setswitchinterval(_USUAL_TURN_S)


def _raise(error: Exception) -> NoReturn:
    raise error

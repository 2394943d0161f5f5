import os
import time

import pytest


def pauses():
    """Short at first, then longer: each look costs a request or a frame."""
    pause = 0.01
    while True:
        yield pause
        pause = min(0.1, pause * 1.4)


def eventually(condition, timeout=20):
    """The condition's first true value. The timeout only ends a test that has already failed."""
    give_up, pause = time.monotonic() + timeout, pauses()
    while not (value := condition()):
        assert time.monotonic() < give_up, "the condition never came true"
        time.sleep(next(pause))
    return value


def missing(reason):
    """A service is not there: skip on a developer's machine, but never in CI."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)

import os
import time

import pytest


def eventually(condition, timeout=20):
    """The condition's first true value. The timeout only ends a test that has already failed."""
    give_up = time.monotonic() + timeout
    while not (value := condition()):
        assert time.monotonic() < give_up, "the condition never came true"
        time.sleep(0.01)
    return value


def missing(reason):
    """A service is not there: skip on a developer's machine, but never in CI."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)

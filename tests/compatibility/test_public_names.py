"""Every name that a release offered through `__all__` is still offered, by the same module."""

from importlib import import_module
from pathlib import Path

import pytest

RELEASED = Path(__file__).with_name("public_names.txt").read_text("utf-8").splitlines()


@pytest.mark.parametrize("line", RELEASED, ids=lambda line: line.split()[0])
def test_a_released_name_is_still_offered(line):
    name, *offered = line.split()
    module = import_module(name)
    assert set(offered) <= {each for each in module.__all__ if hasattr(module, each)}

import gc
import sys
import weakref
from types import SimpleNamespace

import pytest

from mahjong_server.ops.serving import garbage


class Knot:
    def __init__(self):
        self.itself = self


@pytest.fixture
def collector(monkeypatch):
    loop = SimpleNamespace(call_later=lambda *_: None)
    monkeypatch.setattr(garbage, "asyncio", SimpleNamespace(get_running_loop=lambda: loop))
    gc.disable()
    yield garbage._Collector()
    gc.enable()


def test_garbage_that_is_passed_over_is_still_collected_in_the_end(collector, monkeypatch):
    monkeypatch.setattr(garbage, "_COSTLY_S", -1)
    monkeypatch.setattr(garbage, "_WORTH_FINDING", 10**9)
    monkeypatch.setattr(garbage, "_REST_S", 600)
    seen = weakref.ref(Knot())
    collector.collect_the_young()
    unseen = weakref.ref(Knot())
    collector.collect_the_young()
    assert (seen(), bool(unseen())) == (None, True)
    collector.collect_all()
    assert unseen() is None


def test_everything_is_collected_early_only_when_memory_has_grown(collector):
    knot = Knot()
    gc.collect()  # It survives, and so is old.
    old = weakref.ref(knot)
    del knot
    collector.collect_all_if_due()
    old().ballast = [object() for _ in range(sys.getallocatedblocks() // 2)]
    collector.collect_all_if_due()
    assert old() is None


def test_everything_is_collected_when_its_time_comes(collector, monkeypatch):
    monkeypatch.setattr(garbage, "_ALL_EVERY_S", 0)
    collector, knot = garbage._Collector(), weakref.ref(Knot())
    collector.collect_all_if_due()
    assert knot() is None

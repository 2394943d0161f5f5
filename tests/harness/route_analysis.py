"""FastAPI studies every route's types for every app, which is half of what a short test costs.

The answers depend only on the types, so the hundreds of apps in one process can share them.
Servers that run as processes go without this.
"""

from functools import lru_cache

import pytest
from fastapi import routing
from fastapi.dependencies import utils

_analyze_param = lru_cache(maxsize=1024, typed=True)(utils.analyze_param)


def _analyze_once(*, path_param_names, **parameter):
    return _analyze_param(path_param_names=frozenset(path_param_names), **parameter)


@pytest.fixture(scope="session", autouse=True)
def _shared_route_analysis():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(utils, "analyze_param", _analyze_once)
        patch.setattr(routing, "create_model_field", lru_cache(1024)(routing.create_model_field))
        yield

import json
from copy import deepcopy

import pytest

from mahjong_server.app import create_app
from mahjong_server.infra.settings import Settings
from tests.compatibility.breaking_changes import breaking_changes

BOARD = "/api/v1/leaderboards/{game}/daily/{day}"
PLAYERS = "/api/v1/players"


@pytest.fixture(scope="module")
def spec(tmp_path_factory):
    return create_app(Settings(data_dir=tmp_path_factory.mktemp("data"))).openapi()


def model(spec, name):
    return spec["components"]["schemas"][name]


def fields(spec, name):
    return model(spec, name)["properties"]


def parameters(spec):
    return spec["paths"][BOARD]["get"]["parameters"]


def parameter(spec, name):
    return next(found for found in parameters(spec) if found["name"] == name)


def new_parameter(required):
    return {"name": "club", "in": "query", "required": required, "schema": {"type": "string"}}


BREAKS = {
    f"GET {BOARD} was removed": lambda s: s["paths"].pop(BOARD),
    f"POST {PLAYERS} was removed": lambda s: s["paths"][PLAYERS].pop("post"),
    "201 was removed": lambda s: s["paths"][PLAYERS]["post"]["responses"].pop("201"),
    "now takes a token": lambda s: s["paths"][PLAYERS]["post"].update(security=[{"Bearer": []}]),
    "query:around was removed": lambda s: parameters(s).remove(parameter(s, "around")),
    "query:limit is newly required": lambda s: parameter(s, "limit").update(required=True),
    "query:club is newly required": lambda s: parameters(s).append(new_parameter(True)),
    "query:limit changed type": lambda s: parameter(s, "limit").update(schema={"type": "boolean"}),
    "body invite is newly required": lambda s: model(s, "Join")["required"].append("invite"),
    "201 token was removed": lambda s: fields(s, "Joined").pop("token"),
    "201 token may now be missing": lambda s: model(s, "Joined")["required"].remove("token"),
    "result score changed type": lambda s: fields(s, "Result")["score"].update(type="string"),
    "moves[] changed type": lambda s: fields(s, "Run")["moves"].update(items={"type": "integer"}),
    "lost the value 'held'": lambda s: fields(s, "Result")["status"]["enum"].remove("held"),
}


def test_the_api_breaks_no_client_of_an_earlier_release(release, spec):
    assert breaking_changes(json.loads((release / "openapi.json").read_bytes()), spec) == []


@pytest.mark.parametrize("fault", BREAKS)
def test_a_breaking_change_is_named(spec, fault):
    BREAKS[fault](changed := deepcopy(spec))
    assert fault in "\n".join(breaking_changes(spec, changed))


def test_additions_and_renamed_models_break_nothing(spec):
    grown = deepcopy(spec)
    grown["paths"]["/api/v1/clubs"] = grown["paths"][BOARD]
    grown["paths"][PLAYERS]["patch"] = grown["paths"][PLAYERS]["post"]
    parameters(grown).append(new_parameter(False))
    fields(grown, "Join")["club"] = fields(grown, "Joined")["club"] = {"type": "string"}
    fields(grown, "Join")["name"] = {"anyOf": [{"type": "string"}, {"type": "null"}]}
    model(grown, "Joined")["required"].append("club")
    fields(grown, "Result")["status"]["enum"].append("appealed")
    renamed = json.loads(json.dumps(grown).replace('Joined"', 'Welcomed"'))
    assert breaking_changes(spec, renamed) == []

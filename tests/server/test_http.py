from pathlib import Path

from mahjong_protocol.problems import Code
from tests.harness.wire import refusal

JSON = {"content-type": "application/json"}


def test_health_and_the_api_description_are_at_the_root(server):
    assert server.get(f"{server.url}/healthz").status_code == 200
    assert "/api/v1/runs" in server.get(f"{server.url}/openapi.json").json()["paths"]


def test_every_refusal_is_a_problem_document(server):
    assert refusal(server.get("/nowhere")) == (404, "not_found")
    assert refusal(server.get("/players")) == (405, "method_not_allowed")
    assert refusal(server.get("/runs/unknown")) == (404, "no_such_run")
    assert refusal(server.post("/players", name="x" * 20_000)) == (413, "too_large")
    for body in [b"{", b"[]", b"", b'{"name": 5}', b'{"name": "\\ud800"}']:
        response = server.http.post("/players", content=body, headers=JSON)
        assert refusal(response) == (422, "invalid_request")
    for body in [b"[" * 10_000, b"\xff\xfe\xfd"]:
        assert refusal(server.http.post("/players", content=body, headers=JSON))[0] in (400, 422)


def test_every_problem_code_is_documented():
    manual = (Path(__file__).parents[2] / "docs" / "protocol.md").read_text("utf-8")
    assert [code for code in Code if f"| {code.status} | `{code}` |" not in manual] == []

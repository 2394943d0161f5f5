import pytest
from sqlalchemy import select

from mahjong_server.infra.storage.schema import metadata
from tests.harness.databases import execute
from tests.harness.wire import refusal


def test_a_name_is_all_it_takes_to_join(server):
    response = server.post("/players", name="  Zoe\u0308 ")
    assert response.status_code == 201
    assert response.json()["name"] == "Zoë"


def test_names_that_differ_only_in_case_or_composition_are_one_player(server):
    for first, others in {
        "Zoë": ["ZOË", "Zoe\u0308 ", "zoë\u200d\ufe0f"],
        "Straße": ["STRASSE"],
    }.items():
        server.join(first)
        for other in others:
            assert refusal(server.post("/players", name=other)) == (409, "name_taken")


def test_names_may_be_in_any_script_and_stay_text(server):
    for name in ["李雷", "محمد", "می\u200cخواهم", "🀄" * 32, "x'); DROP TABLE players;--", "<b>"]:
        assert server.join(name).get("/me").json() == {"name": name}


def test_a_bad_name_is_refused_with_a_sentence(server):
    causes = {
        "": "at least one",
        " \u3000": "at least one",
        "\u3164": "at least one",
        "x" * 33: "at most 32",
        "a\nb": "control",
        "a\0b": "control",
        "a\u202eb": "control",
    }
    for name, cause in causes.items():
        response = server.post("/players", name=name)
        assert refusal(response) == (422, "invalid_request")
        assert cause in response.json()["detail"]


def test_a_recovery_code_signs_in_however_it_is_typed(server):
    code = server.join("Zoë").recovery_code
    for typed in [code, f" {code.lower()} ", code.replace("-", " "), code.replace("0", "O")]:
        response = server.post("/sessions", name="ZOË", recovery_code=typed)
        assert response.status_code == 201
        me = server.http.get("/me", headers={"Authorization": f"Bearer {response.json()['token']}"})
        assert me.json() == {"name": "Zoë"}


def test_a_wrong_code_and_an_unknown_name_get_one_answer(server):
    server.join("East")
    other = server.join("West").recovery_code
    for name in ["East", "Nobody"]:
        response = server.post("/sessions", name=name, recovery_code=other)
        assert refusal(response) == (401, "wrong_recovery_code")


def test_tokens_and_recovery_codes_are_not_stored(server, database_url):
    player = server.join("East")
    stored = str([execute(database_url, select(table)) for table in metadata.sorted_tables])
    assert "East" in stored
    for secret in [player.token, player.recovery_code, player.recovery_code.replace("-", "")]:
        assert secret not in stored


def test_a_missing_or_unknown_token_is_refused(server):
    for headers in [{}, {"Authorization": "Bearer nonsense"}]:
        assert refusal(server.http.get("/me", headers=headers)) == (401, "unauthorized")


@pytest.mark.parametrize(("allowed", "third"), [(2, 429), (0, 201)])
def test_sign_ups_from_one_address_are_limited_unless_that_is_off(start_server, allowed, third):
    server = start_server(signups_per_hour=allowed)
    statuses = [server.post("/players", name=name).status_code for name in "ABC"]
    assert statuses == [201, 201, third]

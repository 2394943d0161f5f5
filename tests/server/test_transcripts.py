"""Golden transcripts of a run's socket: `>` is sent, `<` must come back, `+` passes time."""

import json
from pathlib import Path

import pytest

TRANSCRIPTS = sorted((Path(__file__).parent / "transcripts").glob("*.txt"))


@pytest.mark.parametrize("transcript", TRANSCRIPTS, ids=lambda path: path.stem)
def test_the_socket_follows_its_transcript(server, clock, transcript):
    player = server.join()
    run = player.daily() if transcript.stem.startswith("ranked") else player.practice("game-21")
    with server.socket(run["id"]) as stream:
        for line in transcript.read_text("utf-8").splitlines():
            mark, text = line[:1], line[2:]
            if mark == ">":
                stream.send(text.replace("TOKEN", player.token))
            elif mark == "<":
                assert stream.receive() == json.loads(text)
            elif mark == "+":
                clock.advance(int(text.removesuffix(" ms")))
            else:
                assert mark in ("#", "")

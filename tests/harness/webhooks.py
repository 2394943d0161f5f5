"""A stand-in for Discord or Slack on loopback, which keeps what it is sent."""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple

import pytest

SECRET = "s3cret-Token_of-the-hook"
SITE = "https://club.example"


class Answer(NamedTuple):
    status: int
    body: str = ""
    headers: dict[str, str] | None = None


STALL, HANG_UP = object(), object()


class StandIn:
    """It gives `answers` in turn, and then says that all is well."""

    def __init__(self):
        self.answers, self.posts, self.paths = [], [], []
        self._stopping = threading.Event()
        self.open(0)
        self.url = f"http://127.0.0.1:{self.port}/api/webhooks/1/{SECRET}"

    def settings(self, service="discord"):
        return {"webhook_url": self.url, "webhook_service": service, "public_url": SITE}

    @property
    def texts(self):
        return [post.get("content") or post["text"] for post in self.posts]

    def open(self, port):
        stand_in = self

        class Handler(BaseHTTPRequestHandler):
            def do_POST(self):
                stand_in._answer(self)

            def log_message(self, *_):
                pass

        self._server = ThreadingHTTPServer(("127.0.0.1", port), Handler)
        self.port = self._server.server_port
        threading.Thread(target=self._server.serve_forever, args=[0.01], daemon=True).start()

    def close(self):
        self._server.shutdown()
        self._server.server_close()

    def stop(self):
        self._stopping.set()
        self.close()

    def _answer(self, request):
        sent = json.loads(request.rfile.read(int(request.headers["Content-Length"])))
        answer = self.answers.pop(0) if self.answers else Answer(200, "ok")
        self.paths.append(request.path)
        self.posts.append(sent)
        if answer is STALL:
            self._stopping.wait()
        elif answer is not HANG_UP:
            request.send_response(answer.status)
            for name, value in (answer.headers or {}).items():
                request.send_header(name, value)
            request.end_headers()
            request.wfile.write(answer.body.encode())


@pytest.fixture
def hook(running, monkeypatch):
    monkeypatch.setenv("no_proxy", "*")
    return running(StandIn())

"""From a form to an action, and back to a page that says how it went."""

from collections import defaultdict
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from typing import Annotated, Any, TypeAlias
from urllib.parse import parse_qsl

from fastapi import Depends, Request, Response

from mahjong_protocol.problems import Code
from mahjong_server.infra.problems import Problem
from mahjong_server.infra.storage.database import AlreadyWritten
from mahjong_server.ops.admin.questions import Question
from mahjong_server.web.rendering import render

Fields: TypeAlias = defaultdict[str, str]


@dataclass(frozen=True)
class Outcome:
    """How a form went. An empty one is for a page that was only opened."""

    told: str = ""
    status: int = 200
    link: str = ""
    """A secret that is shown this once."""
    typed: dict[str, str] = field(default_factory=dict)
    """What a refused form held, to be put back in it."""

    @property
    def is_refusal(self) -> bool:
        return self.status >= 400


NOTHING_SENT = Outcome()


async def _read_form(request: Request) -> Fields:
    try:
        pairs = parse_qsl((await request.body()).decode(), keep_blank_values=True, errors="strict")
    except ValueError:
        raise Problem(Code.BAD_REQUEST, "That form is not in UTF-8.") from None
    return defaultdict(str, pairs)


Form = Annotated[Fields, Depends(_read_form)]


async def attempt(form: Fields, action: Callable[[], Awaitable[str | Outcome]]) -> Outcome:
    try:
        done = await action()
    except Problem as problem:
        return Outcome(problem.detail, problem.code.status, typed=dict(form))
    except AlreadyWritten:
        return Outcome("Someone changed that just then. Try again.", 409, typed=dict(form))
    return done if isinstance(done, Outcome) else Outcome(done)


def is_confirmed(form: Fields) -> bool:
    return form.get("confirmed") == "yes"


def ask(request: Request, form: Fields, question: Question, name: str, back: str) -> Response:
    """A page that sends the same form again, confirmed."""
    return show(request, "confirm", back, question=question, name=name, fields=form)


def show(
    request: Request, page: str, address: str, outcome: Outcome = NOTHING_SENT, **context: Any
) -> Response:
    """`address` is the link that opens the page afresh."""
    response = render(
        request, f"admin/{page}.html", outcome.status, address=address, outcome=outcome, **context
    )
    response.headers["Cache-Control"] = "no-store"
    return response

"""Turning every failure of a request into a problem document."""

import logging
from collections.abc import Mapping
from http import HTTPStatus

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException

from mahjong_protocol.problems import Code, ProblemDocument
from mahjong_server.infra.storage.database import DatabaseUnavailable

MEDIA_TYPE = "application/problem+json"

DESCRIBED_PROBLEM = {
    "description": "A refusal, with its code",
    "content": {MEDIA_TYPE: {"schema": ProblemDocument.model_json_schema()}},
}

_log = logging.getLogger(__name__)
_FRAMEWORK_CODES = {
    code.status: code for code in (Code.NOT_FOUND, Code.METHOD_NOT_ALLOWED, Code.TOO_LARGE)
}


class Problem(Exception):
    """A refusal. `detail` is a sentence that a client can show to its player."""

    def __init__(self, code: Code, detail: str, headers: Mapping[str, str] | None = None) -> None:
        super().__init__(detail)
        self.code = code
        self.detail = detail
        self.headers = dict(headers or {})


def answer_with_problems(app: FastAPI) -> None:
    for kind in (Problem, RequestValidationError, HTTPException, DatabaseUnavailable, Exception):
        app.add_exception_handler(kind, _respond)


async def _respond(_: Request, error: Exception) -> Response:
    problem = as_problem(error)
    status = problem.code.status
    document = ProblemDocument(
        title=HTTPStatus(status).phrase, status=status, code=problem.code, detail=problem.detail
    )
    challenge = {"WWW-Authenticate": "Bearer"} if status == HTTPStatus.UNAUTHORIZED else {}
    return Response(document.model_dump_json(), status, problem.headers | challenge, MEDIA_TYPE)


def as_problem(error: Exception) -> Problem:
    match error:
        case Problem():
            return error
        case RequestValidationError():
            return Problem(Code.INVALID_REQUEST, _first_fault(error))
        case HTTPException():
            code = _FRAMEWORK_CODES.get(error.status_code, Code.BAD_REQUEST)
            return Problem(code, f"{error.detail}.", error.headers)
        case DatabaseUnavailable():
            _log.warning("The database is unavailable: %s", error)
            return Problem(Code.DATABASE_UNAVAILABLE, "The server cannot reach its database.")
    return Problem(Code.INTERNAL_ERROR, "The server failed. Its log has the cause.")


def _first_fault(error: RequestValidationError) -> str:
    fault = error.errors()[0]
    if fault["type"] == "value_error":  # Our own validators write whole sentences.
        return str(fault["ctx"]["error"])
    if fault["type"] == "json_invalid":
        return "The body is not valid JSON."
    return f"{fault['loc'][-1]}: {fault['msg']}."

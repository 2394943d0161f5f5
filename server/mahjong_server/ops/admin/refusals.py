"""Refusing what a host has typed."""

from mahjong_protocol.names import has_control_characters
from mahjong_protocol.problems import Code
from mahjong_server.infra.problems import Problem


def refusal(detail: str) -> Problem:
    return Problem(Code.INVALID_REQUEST, detail)


def one_line(typed: str | None, what: str, longest: int) -> str | None:
    """A host's text as it is stored, or `None` if it is blank."""
    line = " ".join((typed or "").split())
    if has_control_characters(line):
        raise refusal(f"{what} must be one line of plain text.")
    if len(line) > longest:
        raise refusal(f"{what} can be at most {longest} characters long, and this is {len(line)}.")
    return line or None

"""From a file's bytes to a replay, however an editor has saved them."""

import json
import re
from collections import Counter
from typing import Any, TypeAlias, TypeVar

from pydantic import ValidationError

from mahjong_protocol.replays import FORMAT, VERSION, BadReplay, ReplayFile

Document: TypeAlias = dict[str, Any]
Kind = TypeVar("Kind", bound=ReplayFile)

MAX_FILE_BYTES = 1_000_000
"""Twice the longest run, indented and in UTF-16."""

_MAX_DEPTH = 16
_NOT_A_REPLAY = "It is not a Mahjong Race replay."
_TOO_DEEP = f"It is nested more than {_MAX_DEPTH} levels deep, which no replay is."
_CUT_OFF = "It is cut off: the file ends before the replay does. Download it again."
_STRING = re.compile(r'"(?:[^"\\]|\\.?)*(?:"|\Z)', re.DOTALL)


def read_document(content: bytes) -> Document:
    """The file's JSON, if it is a replay of a version that this release knows."""
    if len(content) > MAX_FILE_BYTES:
        raise BadReplay(f"It is over {MAX_FILE_BYTES:,} bytes, which is too large for a replay.")
    document = _parsed(_decoded(content))
    if document.get("format") != FORMAT:
        raise BadReplay(f'{_NOT_A_REPLAY} Its "format" should be "{FORMAT}".')
    version = document.get("version")
    if type(version) is not int or version < 1:
        raise BadReplay('Its "version" should be a whole number from 1.')
    if version > VERSION:
        raise BadReplay(
            f"It is a version {version} replay, and this release reads up to version {VERSION}. "
            "Upgrade Mahjong Race."
        )
    return document


def replay_from(document: Document, kind: type[Kind]) -> Kind:
    try:
        return kind.model_validate(document)
    except ValidationError as error:
        fault = error.errors()[0]
        field = json.dumps(".".join(map(str, fault["loc"])))
        if fault["type"] == "missing":
            raise BadReplay(f"Its field {field} is missing.") from None
        cause = fault["msg"].removeprefix("Value error, ")
        raise BadReplay(f"Its field {field} is wrong: {cause[0].lower()}{cause[1:]}.") from None


def _decoded(content: bytes) -> str:
    try:
        return content.decode(json.detect_encoding(content)).lstrip("\ufeff")
    except UnicodeDecodeError as error:
        if error.end == len(content) and error.reason.startswith(("truncated", "unexpected end")):
            raise BadReplay(_CUT_OFF) from None
        raise BadReplay("It is not text in UTF-8 or UTF-16, as a replay is.") from None


def _parsed(text: str) -> Document:
    if not text.strip():
        raise BadReplay("It is empty.")
    if not text.lstrip().startswith("{"):
        raise BadReplay(f"{_NOT_A_REPLAY} A replay is one JSON object.")
    is_left_open = _depth_at_end(text) > 0
    try:
        document: Document = json.loads(text, object_pairs_hook=_object, parse_float=_number)
    except json.JSONDecodeError as error:
        if is_left_open and not text.rstrip().endswith("\n}"):
            raise BadReplay(_CUT_OFF) from None
        place = f"line {error.lineno}, column {error.colno}"
        raise BadReplay(f"It is not valid JSON at {place}.") from None
    except BadReplay:
        raise
    except ValueError:
        raise BadReplay("It holds a number that is too long to read.") from None
    return document


def _depth_at_end(text: str) -> int:
    """Counted before parsing, since deep nesting would exhaust the parser's stack."""
    depth = 0
    for bracket in re.findall(r"[][{}]", _STRING.sub("", text)):
        depth += 1 if bracket in "[{" else -1
        if depth > _MAX_DEPTH:
            raise BadReplay(_TOO_DEEP)
    return depth


def _object(pairs: list[tuple[str, Any]]) -> Document:
    # A reader would see the first of two scores, and the parser would keep the second.
    for name, count in Counter(name for name, _ in pairs).items():
        if count > 1:
            raise BadReplay(f"It gives the field {json.dumps(name[:40])} twice.")
    return dict(pairs)


def _number(text: str) -> int | float:
    """Some programs write every number as 1.0."""
    number = float(text)
    return int(number) if number.is_integer() else number

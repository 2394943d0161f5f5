"""The API's OpenAPI document, arranged for reading."""

import json
from collections.abc import Mapping
from typing import Any, NamedTuple, TypeAlias

from mahjong_protocol.problems import ProblemDocument

Json: TypeAlias = Mapping[str, Any]


class TypeLink(NamedTuple):
    """A word in a type. `model` says that it names one of the document's schemas."""

    text: str
    model: bool = False


class ApiField(NamedTuple):
    name: str
    type: list[TypeLink]
    required: bool
    description: str


class ApiOperation(NamedTuple):
    anchor: str
    method: str
    path: str
    description: str
    takes_token: bool
    parameters: list[ApiField]
    body: list[TypeLink]
    answers: dict[str, list[TypeLink]]


class ApiReference(NamedTuple):
    sections: dict[str, list[ApiOperation]]
    models: dict[str, list[ApiField]]


def reference_to(document: Json) -> ApiReference:
    sections: dict[str, list[ApiOperation]] = {}
    for path, methods in document["paths"].items():
        for method, described in methods.items():
            section = described.get("tags", ["Other"])[0]
            sections.setdefault(section, []).append(_operation(method, path, described))
    # FastAPI writes this one out at each use, and not among the components.
    problem = {ProblemDocument.__name__: ProblemDocument.model_json_schema()}
    models = {
        name: [
            _field(key, inner, key in schema.get("required", ()))
            for key, inner in schema.get("properties", {}).items()
        ]
        for name, schema in sorted((problem | document["components"]["schemas"]).items())
    }
    return ApiReference(sections, models)


def _operation(method: str, path: str, described: Json) -> ApiOperation:
    return ApiOperation(
        anchor=described["operationId"],
        method=method.upper(),
        path=path,
        description=described.get("description") or f"{described['summary'].capitalize()}.",
        takes_token="security" in described,
        parameters=[
            _field(parameter["name"], parameter["schema"], parameter["required"])
            for parameter in described.get("parameters", ())
        ],
        body=_content(described.get("requestBody", {})),
        answers={status: _content(answer) for status, answer in described["responses"].items()},
    )


def _field(name: str, schema: Json, required: bool) -> ApiField:
    default = schema.get("default")
    unless_told = "" if default in (None, "") else f" Default: `{json.dumps(default)}`."
    return ApiField(name, _type(schema), required, schema.get("description", "") + unless_told)


def _content(message: Json) -> list[TypeLink]:
    return _either(
        [
            _type(media["schema"]) if media.get("schema") else [TypeLink(media_type)]
            for media_type, media in message.get("content", {}).items()
        ]
    )


def _type(schema: Json) -> list[TypeLink]:
    match schema:
        case {"$ref": address}:
            return [TypeLink(address.rpartition("/")[2], model=True)]
        case {"anyOf": choices}:
            return _either([_type(choice) for choice in choices])
        case {"enum": values}:
            return _either([[TypeLink(json.dumps(value))] for value in values])
        case {"title": title, "properties": _}:
            return [TypeLink(title, model=True)]
        case {"items": item}:
            return [TypeLink("list of"), *_type(item)]
        case {"minimum": least, "maximum": most}:
            return [TypeLink(f"{schema['type']}, {least:g} to {most:g}")]
    return [TypeLink(schema.get("format") or schema.get("type", "anything"))]


def _either(choices: list[list[TypeLink]]) -> list[TypeLink]:
    return [term for choice in choices for term in (TypeLink("or"), *choice)][1:]

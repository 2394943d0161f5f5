"""What in a new OpenAPI spec would break a client written against an old one."""

from collections.abc import Iterator
from typing import Any

Json = dict[str, Any]

_METHODS = ("get", "put", "post", "delete", "patch", "head", "options")


def breaking_changes(old: Json, new: Json) -> list[str]:
    return list(_Comparison(old, new).routes())


class _Comparison:
    def __init__(self, old: Json, new: Json) -> None:
        self._old, self._new = old, new
        self._within: list[tuple[int, int]] = []

    def routes(self) -> Iterator[str]:
        for path, methods in self._old["paths"].items():
            for method in filter(methods.__contains__, _METHODS):
                where = f"{method.upper()} {path}"
                if now := self._new["paths"].get(path, {}).get(method):
                    yield from self._request(where, methods[method], now)
                    yield from self._responses(where, methods[method], now)
                else:
                    yield f"{where} was removed"

    def _request(self, where: str, old: Json, new: Json) -> Iterator[str]:
        if new.get("security") and not old.get("security"):
            yield f"{where} now takes a token"
        yield from self._schema(where, _parameters(old), _parameters(new), is_input=True)
        was, now = old.get("requestBody", {}), new.get("requestBody", {})
        if now.get("required") and not was.get("required"):
            yield f"{where} body is newly required"
        yield from self._content(f"{where} body", was, now, is_input=True)

    def _responses(self, where: str, old: Json, new: Json) -> Iterator[str]:
        for status, was in old["responses"].items():
            if now := new["responses"].get(status):
                yield from self._content(f"{where} {status}", was, now, is_input=False)
            else:
                yield f"{where} {status} was removed"

    def _content(self, where: str, old: Json, new: Json, is_input: bool) -> Iterator[str]:
        for media, was in old.get("content", {}).items():
            if (now := new.get("content", {}).get(media)) is None:
                yield f"{where} {media} was removed"
            else:
                schemas = was.get("schema", {}), now.get("schema", {})
                yield from self._schema(where, *schemas, is_input)

    def _schema(self, where: str, old: Json, new: Json, is_input: bool) -> Iterator[str]:
        if (pair := (id(old), id(new))) in self._within:  # A schema may contain itself.
            return
        self._within.append(pair)
        were, are = _alternatives(self._old, old), _alternatives(self._new, new)
        old_types, new_types = set(map(_type, were)), set(map(_type, are))
        # An input may come to accept more types, and an output to give fewer.
        narrow, wide = (old_types, new_types) if is_input else (new_types, old_types)
        if not (narrow <= wide or "any" in wide):
            yield f"{where} changed type from {sorted(old_types)} to {sorted(new_types)}"
        for was in were:
            alike = [now for now in are if _type(now) == _type(was)]
            faults = [list(self._same_type(where, was, now, is_input)) for now in alike]
            yield from min(faults, key=len, default=[])
        self._within.pop()

    def _same_type(self, where: str, old: Json, new: Json, is_input: bool) -> Iterator[str]:
        if allowed := _values(new):
            yield from (f"{where} lost the value {v!r}" for v in _values(old) if v not in allowed)
            if is_input and not _values(old):
                yield f"{where} now takes only {allowed}"
        for name, was in old.get("properties", {}).items():
            if (now := new.get("properties", {}).get(name)) is None:
                yield f"{where} {name} was removed"
                continue
            yield from self._schema(f"{where} {name}", was, now, is_input)
            if not is_input and name in _required(old) - _required(new):
                yield f"{where} {name} may now be missing"
        if is_input:
            added = sorted(_required(new) - _required(old))
            yield from (f"{where} {name} is newly required" for name in added)
        for part in ("items", "additionalProperties"):
            if isinstance(old.get(part), dict):
                now = new[part] if isinstance(new.get(part), dict) else {}
                yield from self._schema(f"{where}[]", old[part], now, is_input)


def _parameters(operation: Json) -> Json:
    """As the fields of one object, so that they are compared as a body's are."""
    named = {f"{p['in']}:{p['name']}": p for p in operation.get("parameters", [])}
    return {
        "properties": {name: parameter["schema"] for name, parameter in named.items()},
        "required": [name for name, parameter in named.items() if parameter.get("required")],
    }


def _alternatives(spec: Json, schema: Json) -> list[Json]:
    if "$ref" in schema:
        return _alternatives(spec, spec["components"]["schemas"][schema["$ref"].split("/")[-1]])
    choices = schema.get("anyOf") or schema.get("oneOf")
    return (
        [one for choice in choices for one in _alternatives(spec, choice)] if choices else [schema]
    )


def _type(schema: Json) -> str:
    return f"{schema.get('type', 'any')} {schema.get('format', '')}".strip()


def _values(schema: Json) -> list[Any]:
    return [schema["const"]] if "const" in schema else list(schema.get("enum", []))


def _required(schema: Json) -> set[str]:
    return set(schema.get("required", []))

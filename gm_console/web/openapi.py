"""The OpenAPI description, made from the API's routes, their docstrings and their types."""

import re
from collections.abc import Callable, Mapping
from typing import Any, TypedDict, TypeVar, get_args, get_origin, get_type_hints

import msgspec
from flask import Flask

F = TypeVar("F", bound=Callable[..., Any])

PREFIX = "/api/v1"
_JSON, _BYTES = "application/json", "application/octet-stream"
_REFERENCE = "#/components/schemas/{name}"
_ABOUT = (
    "The token is the last part of a private link. It names the campaign and the role, and every "
    "answer holds only what that role may know."
)
_REFUSALS = (
    "401: no living token. 403: not for this role. 404: no such thing. "
    "409: the campaign has moved on. 422: refused by a rule."
)
_FILES = {"file": {"type": "array", "items": {"contentMediaType": _BYTES}}}
_UPLOADS = {
    "text/plain": {"schema": {"type": "string"}},
    _BYTES: {},
    "multipart/form-data": {
        "schema": {"type": "object", "required": ["file"], "properties": _FILES}
    },
}


class Errors(TypedDict):
    errors: list[str]


class Operation(msgspec.Struct, frozen=True):
    """What a route's signature does not say. Use it as a decorator.

    `body` is the type of a JSON body, and `uploads` says that files may come in its place.
    `query` gives the type of each parameter. `statuses` explains those other than 200 that may
    come with the route's usual answer.
    """

    body: Any = None
    uploads: bool = False
    query: Mapping[str, Any] = {}
    statuses: Mapping[int, str] = {}
    public: bool = False

    def __call__(self, view: F) -> F:
        vars(view)["operation"] = self
        return view


def describe(app: Flask) -> dict[str, Any]:
    schemas: dict[str, Any] = {}

    def schema(kind: Any) -> dict[str, Any]:
        (found,), named = msgspec.json.schema_components([kind], ref_template=_REFERENCE)
        schemas.update(named)
        return found

    paths: dict[str, Any] = {}
    for rule in app.url_map.iter_rules():
        if rule.rule.startswith(PREFIX):
            path = re.sub(r"<(?:.*?:)?(\w+)>", r"{\1}", rule.rule.removeprefix(PREFIX))
            for method in set(rule.methods or ()) - {"HEAD", "OPTIONS"}:
                view = app.view_functions[rule.endpoint]
                paths.setdefault(path, {})[method.lower()] = _operation(view, schema)
    return {
        "openapi": "3.1.0",
        "info": {"title": "Konrad", "version": "1", "description": _ABOUT},
        "servers": [{"url": PREFIX}],
        "security": [{"link": []}],
        "paths": paths,
        "components": {
            "securitySchemes": {"link": {"type": "http", "scheme": "bearer"}},
            "schemas": schemas,
        },
    }


def _operation(view: Callable[..., Any], schema: Callable[[Any], Any]) -> dict[str, Any]:
    told: Operation = vars(view).get("operation", Operation())
    in_path = get_type_hints(view)
    returned = in_path.pop("return")
    answer = schema(get_args(returned)[0] if get_origin(returned) is tuple else returned)
    errors = schema(Errors)
    responses = {"200": ("Done", answer), "default": (_REFUSALS, errors)}
    responses |= {str(n): (text, {"oneOf": [answer, errors]}) for n, text in told.statuses.items()}
    operation: dict[str, Any] = {
        "summary": view.__doc__ or "",
        "parameters": [
            {"name": name, "in": where, "required": where == "path", "schema": schema(kind)}
            for where, kinds in (("path", in_path), ("query", told.query))
            for name, kind in kinds.items()
        ],
        "responses": {
            status: {"description": text, "content": {_JSON: {"schema": shape}}}
            for status, (text, shape) in responses.items()
        },
    }
    if told.body:
        content = {_JSON: {"schema": schema(told.body)}} | (_UPLOADS if told.uploads else {})
        operation["requestBody"] = {"required": True, "content": content}
    return operation | {"security": []} if told.public else operation

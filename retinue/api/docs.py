"""The OpenAPI document as a page."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from campaigns.web.links import absolute
from retinue.api.action_routes import listed
from retinue.api.root import api

Schema = dict[str, Any]


@require_safe
def docs(request: HttpRequest) -> HttpResponse:
    context = {"title": "The API", "root": absolute("/api/v1", request), **_reference()}
    return render(request, "api/docs.html", context)


@cache
def _reference() -> dict[str, Any]:
    document = api.get_openapi_schema(path_prefix="/")
    shapes = document["components"]["schemas"]
    routes = [
        {
            **operation,
            "verb": verb.upper(),
            "path": path,
            "takes": list(_inputs(operation, shapes)),
            "gives": _kind(operation["responses"][200]["content"]["application/json"]["schema"]),
        }
        for path, operations in document["paths"].items()
        for verb, operation in operations.items()
    ]
    given = " ".join(route["gives"] for route in routes)
    answers: dict[str, list[Any]] = {}
    while new := [
        name for name in shapes if name not in answers and name in ("Error", *given.split())
    ]:
        answers |= {name: list(_fields(shapes[name])) for name in new}
        given = " ".join(kind for fields in answers.values() for _, kind, *_ in fields)
    routes.sort(key=lambda route: route["tags"] != ["Reading"])
    by_tag = defaultdict(list)
    for route in routes:
        by_tag[route["tags"][0]].append(route)
    return {"actions": listed(), "routes_by_tag": by_tag, "answers": sorted(answers.items())}


def _inputs(operation: Schema, shapes: Schema) -> Iterator[tuple[str, str, bool, str]]:
    for each in operation["parameters"]:
        if each["in"] == "query":
            yield each["name"], _kind(each["schema"]), each["required"], each.get("description", "")
    if body := operation.get("requestBody"):
        yield from _fields(shapes[_kind(body["content"]["application/json"]["schema"])])


def _fields(shape: Schema) -> Iterator[tuple[str, str, bool, str]]:
    for name, field in shape["properties"].items():
        said = (each.get("description") for each in (field, *field.get("anyOf", ())))
        yield name, _kind(field), name in shape.get("required", ()), next(filter(None, said), "")


def _kind(schema: Schema) -> str:
    if "$ref" in schema:
        return str(schema["$ref"].rpartition("/")[2])
    if options := schema.get("anyOf") or schema.get("allOf"):
        return " or ".join(map(_kind, options))
    if "enum" in schema:
        return " or ".join(f'"{each}"' for each in schema["enum"])
    if "items" in schema:
        return f"list of {_kind(schema['items'])}"
    return str(schema.get("format") or schema.get("type", "any"))

"""Checks requests against Discord's OpenAPI description, when DISCORD_OPENAPI names the file."""

import json
import os
import re
from functools import cache
from pathlib import Path

from jsonschema_rs import Draft202012Validator


@cache
def _specification():
    path = os.environ.get("DISCORD_OPENAPI")
    return json.loads(Path(path).read_text(encoding="utf-8")) if path else None


@cache
def _validator(method, shape):
    spec = _specification()
    templates = [
        template
        for template, operations in spec["paths"].items()
        if method in operations and re.fullmatch(re.sub(r"\{\w+\}", "[^/]+", template), shape)
    ]
    assert templates, f"Discord has no {method} {shape}"
    operation = spec["paths"][min(templates, key=lambda template: template.count("{"))][method]
    schema = operation["requestBody"]["content"]["application/json"]["schema"]
    return Draft202012Validator({**schema, "components": spec["components"]})


def _with_string_ids(node):
    if isinstance(node, dict):
        return {
            key: [{**file, "id": str(file["id"])} for file in value]
            if key == "attachments"
            else _with_string_ids(value)
            for key, value in node.items()
        }
    if isinstance(node, list):
        return [_with_string_ids(item) for item in node]
    return str(node) if isinstance(node, int) and node > 2**52 else node


def is_available():
    return _specification() is not None


def check_requests(requests):
    for request in requests:
        if request.json is not None:
            shape = re.sub(r"[^/]*\d{6}[^/]*", "0", request.path)
            _validator(request.method.lower(), shape).validate(_with_string_ids(request.json))

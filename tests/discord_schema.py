"""Checks a request against Discord's own schema, where that lies beside the checkout, and against what it omits."""

import json
import re
from functools import cache
from pathlib import Path

import jsonschema_rs

SCHEMA = Path(__file__).resolve().parents[2] / "shared" / "reference" / "discord_openapi.json"


def walk(components):
    for component in components or []:
        yield component
        yield from walk(component.get("components"))
        yield from walk([component["component"]] if "component" in component else [])


@cache
def _description():
    return json.loads(SCHEMA.read_text(encoding="utf-8"))


@cache
def _routes():
    """The most literal first, so that messages/@original is not taken for an id."""
    paths = sorted(_description()["paths"], key=lambda path: path.count("{"))
    return [(re.compile(re.sub(r"\{\w+\}", "[^/]+", path)), path) for path in paths]


@cache
def _validator(method, path):
    body = _description()["paths"][path][method].get("requestBody")
    schema = body and body["content"]["application/json"]["schema"]
    return schema and jsonschema_rs.Draft202012Validator(
        {**schema, "components": _description()["components"]}
    )


def _with_ids_as_text(value, key=None):
    """Discord takes an id as a number too, and discord.py sends these as numbers."""
    if isinstance(value, dict):
        ids = {"attachments": "id", None: "recipient_id"}.get(key)
        return {
            name: str(part) if name == ids else _with_ids_as_text(part, name) for name, part in value.items()
        }
    if isinstance(value, list):
        return [str(part) if key == "users" else _with_ids_as_text(part, key) for part in value]
    return value


def _beyond_the_schema(message):
    parts = list(walk(message.get("components")))
    ids = [part["custom_id"] for part in parts if part.get("custom_id")]
    if len(ids) != len(set(ids)):
        yield "a custom_id is repeated"
    if sum(len(part.get("content", "")) for part in parts) > 4000 or len(parts) > 40:
        yield "more than 4,000 characters or 40 components"
    attached = {file.get("filename") for file in message.get("attachments") or []}
    if lacking := set(re.findall(r'"attachment://([^"]+)"', json.dumps(message))) - attached:
        yield f"no file for {lacking}"


def faults(method, path, body):
    """Everything that Discord would refuse in one request."""
    found = list(_beyond_the_schema(body.get("data", body))) if isinstance(body, dict) else []
    if SCHEMA.exists():
        method = method.lower()
        known = (template for pattern, template in _routes() if pattern.fullmatch(path))
        template = next((one for one in known if method in _description()["paths"][one]), None)
        if template is None:
            found.append("no such route")
        elif validator := _validator(method, template):
            found += [error.message[:600] for error in validator.iter_errors(_with_ids_as_text(body))]
    return [f"{method} {path}: {fault}" for fault in found]

"""How two versions of a sheet differ, in the words of the sheet's own form."""

from collections.abc import Iterator
from functools import cache
from typing import Any

import msgspec

from vtt.play.merging import names_of

Schema = dict[str, Any]


def differences(sheet_type: type, old: dict[str, Any], new: dict[str, Any]) -> list[str]:
    """A line for each innermost value that the form shows. An item of a list goes by its name, if it has one."""
    root = _schema(sheet_type)

    def lines(schema: Schema, old: Any, new: Any, labels: tuple[str, ...]) -> Iterator[str]:
        shape = _shape(schema, root)
        if old == new or shape.get("hidden"):
            return
        if isinstance(old, dict) and isinstance(new, dict):
            for key in old | new:
                member = shape.get("properties", {}).get(key) or shape.get("additionalProperties") or {}
                label = member.get("title") or _titled(key)
                before, after = (each.get(key, member.get("default")) for each in (old, new))
                yield from lines(member, before, after, (*labels, label))
        elif names_of(old) and names_of(old) == names_of(new):
            for name, before, after in zip(names_of(old), old, new, strict=True):
                yield from lines(shape.get("items") or {}, before, after, (*labels[:-1], _titled(name)))
        else:
            yield f"{' › '.join(labels)}: {in_words(old)} → {in_words(new)}"

    return [*lines(root, old, new, ()), *_uses(old.get("ability_usage", {}), new.get("ability_usage", {}))]


def _uses(old: dict[str, Any], new: dict[str, Any]) -> Iterator[str]:
    """What abilities have used is hidden in the form, but is kept after a fight."""
    for key in old | new:
        before, after = (each.get(key, {}).get("used", 0) for each in (old, new))
        if before != after:
            yield f"{_titled(key.removeprefix('counter:').removeprefix('shared:'))} › Used: {before} → {after}"


def in_words(value: Any) -> str:
    match value:
        case bool():
            return "yes" if value else "no"
        case None | "" | []:
            return "none"
        case {"name": name}:
            return str(name)
        case dict():
            return ", ".join(f"{key} {in_words(inner)}" for key, inner in value.items()) or "none"
        case list():
            return ", ".join(map(in_words, value))
    return str(value)


@cache
def _schema(sheet_type: type) -> Schema:
    return msgspec.json.schema(sheet_type)


def _shape(schema: Schema, root: Schema) -> Schema:
    """The schema with its reference followed. For a value that may be null, it is the alternative that is not."""
    if "$ref" in schema:
        return dict(root["$defs"][schema["$ref"].rpartition("/")[2]]) | schema
    real = [branch for branch in schema.get("anyOf", ()) if branch.get("type") != "null"]
    return _shape(real[0], root) | schema if len(real) == 1 else schema


def _titled(key: str) -> str:
    return (key[:1].upper() + key[1:]).replace("_", " ")

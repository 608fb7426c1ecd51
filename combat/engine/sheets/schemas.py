"""What a sheet's type says of its fields."""

from functools import cache, cached_property
from typing import Any

import msgspec

Json = dict[str, Any]


class Field:
    """A JSON schema with its reference followed. For a value that may be null, it is the other alternative."""

    def __init__(self, schema: Json, definitions: Json) -> None:
        self.schema, self._definitions = _followed(schema, definitions), definitions
        self._members: dict[str, Field] = {}

    @property
    def is_hidden(self) -> bool:
        return bool(self.schema.get("hidden"))

    @property
    def is_mapping(self) -> bool:
        return isinstance(self.schema.get("additionalProperties"), dict)

    @cached_property
    def item(self) -> "Field":
        return Field(self.schema.get("items") or {}, self._definitions)

    def member(self, key: str) -> "Field":
        """Every entry of a mapping has the same."""
        own = self.schema.get("properties", {}).get(key)
        name = key if own else ""
        if name not in self._members:
            self._members[name] = Field(
                own or self.schema.get("additionalProperties") or {}, self._definitions
            )
        return self._members[name]

    def label(self, key: str) -> str:
        return self.schema.get("properties", {}).get(key, {}).get("title") or titled(key)


@cache
def field_of(sheet_type: type) -> Field:
    schema = msgspec.json.schema(sheet_type)
    return Field(schema, schema["$defs"])


def titled(key: str) -> str:
    return (key[:1].upper() + key[1:]).replace("_", " ")


def _followed(schema: Json, definitions: Json) -> Json:
    if "$ref" in schema:
        return dict(definitions[schema["$ref"].rpartition("/")[2]]) | schema
    real = [branch for branch in schema.get("anyOf", ()) if branch.get("type") != "null"]
    return _followed(real[0], definitions) | schema if len(real) == 1 else schema

"""What a sheet's type says of its fields."""

from functools import cache
from typing import Any, NamedTuple

import msgspec

Json = dict[str, Any]


class Field(NamedTuple):
    """A JSON schema with its reference followed. For a value that may be null, it is the other alternative."""

    schema: Json
    definitions: Json

    @property
    def is_hidden(self) -> bool:
        return bool(self.schema.get("hidden"))

    @property
    def is_mapping(self) -> bool:
        return isinstance(self.schema.get("additionalProperties"), dict)

    @property
    def item(self) -> "Field":
        return self._inner(self.schema.get("items") or {})

    def member(self, key: str) -> "Field":
        own = self.schema.get("properties", {}).get(key)
        return self._inner(own or self.schema.get("additionalProperties") or {})

    def label(self, key: str) -> str:
        return self.schema.get("properties", {}).get(key, {}).get("title") or titled(key)

    def _inner(self, schema: Json) -> "Field":
        return Field(_followed(schema, self.definitions), self.definitions)


@cache
def field_of(sheet_type: type) -> Field:
    schema = msgspec.json.schema(sheet_type)
    return Field(_followed(schema, schema["$defs"]), schema["$defs"])


def titled(key: str) -> str:
    return (key[:1].upper() + key[1:]).replace("_", " ")


def _followed(schema: Json, definitions: Json) -> Json:
    if "$ref" in schema:
        return dict(definitions[schema["$ref"].rpartition("/")[2]]) | schema
    real = [branch for branch in schema.get("anyOf", ()) if branch.get("type") != "null"]
    return _followed(real[0], definitions) | schema if len(real) == 1 else schema

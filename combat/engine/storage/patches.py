"""The difference between two values, as stored in a commit and sent in a frame."""

from collections.abc import Mapping
from typing import Any

import msgspec
from msgspec import Struct

# A shorter list is stored whole. So is any default, which an older state may lack and so cannot be patched.
_LONG_LIST_BYTES = 1000


class Patch(Struct, frozen=True, omit_defaults=True):
    """Changes to one JSON object: keys to `put`, to patch `within`, and to `drop`.

    `order` lists the keys when applying the rest would leave them in another order.
    A list is patched as an object whose keys are its indexes. Only commits do that, never frames.
    """

    put: dict[str, Any] = {}
    within: dict[str, "Patch"] = {}
    drop: tuple[str, ...] = ()
    order: tuple[str, ...] = ()

    def __bool__(self) -> bool:
        return bool(self.put or self.within or self.drop or self.order)


def diff(old: Any, new: Any, *, into_lists: bool = False) -> Patch:
    """Compare two structs of one type, or two dicts. Parts that are the same object cost nothing."""
    before, after = _members(old), _members(new)
    put, within = {}, {}
    for key, value in after.items():
        if key not in before:
            put[key] = msgspec.to_builtins(value)
        elif value is before[key] or (not isinstance(value, dict) and value == before[key]):
            continue
        elif type(value) is type(before[key]) and (
            _has_members(value) or (into_lists and _is_long_list(before[key]))
        ):
            if inner := diff(before[key], value, into_lists=into_lists):
                within[key] = inner
        elif value != before[key]:
            put[key] = msgspec.to_builtins(value)
    natural = [key for key in before if key in after] + [key for key in after if key not in before]
    return Patch(
        put,
        within,
        drop=tuple(key for key in before if key not in after),
        order=() if natural == list(after) else tuple(after),
    )


def patched(value: Mapping[str, Any], patch: Patch, *, may_lack_fields: bool = False) -> dict[str, Any]:
    """Apply a patch to the JSON form of the value that it was made from.

    Stored JSON `may_lack_fields` that were added later. A patch within such a field starts from an empty object.
    """
    result = {key: item for key, item in value.items() if key not in patch.drop} | patch.put
    for key, inner in patch.within.items():
        start = result.get(key, {}) if may_lack_fields else result[key]
        members = patched(_members(start), inner, may_lack_fields=may_lack_fields)
        result[key] = list(members.values()) if isinstance(start, list | tuple) else members
    return {key: result[key] for key in patch.order} if patch.order else result


def _has_members(value: Any) -> bool:
    """Whether the JSON form is an object that is sure to hold every member."""
    if isinstance(value, Struct):
        config = value.__struct_config__
        return not (config.omit_defaults or config.array_like)
    return isinstance(value, dict) and all(isinstance(key, str) for key in value)


def _is_long_list(value: Any) -> bool:
    is_of_structs = isinstance(value, tuple | list) and bool(value) and isinstance(value[0], Struct | dict)
    return is_of_structs and len(msgspec.json.encode(value)) >= _LONG_LIST_BYTES


def _members(value: Any) -> Mapping[str, Any]:
    if isinstance(value, list | tuple):
        return {str(index): item for index, item in enumerate(value)}
    if isinstance(value, Struct):
        return dict(zip(value.__struct_encode_fields__, msgspec.structs.astuple(value), strict=True))
    members: Mapping[str, Any] = value
    return members

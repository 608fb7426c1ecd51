"""The difference between two values, as stored in a commit and sent in a frame."""

from collections import defaultdict, deque
from collections.abc import Mapping, Sequence
from itertools import count
from typing import Any

import msgspec
from msgspec import Struct

# A shorter list is stored whole. So is any default, which an older state may lack and so cannot be patched.
_LONG_LIST_BYTES = 1000


class Patch(Struct, frozen=True, omit_defaults=True):
    """Changes to one JSON object: keys to `put`, to patch `within`, and to `drop`.

    `order` lists the keys when applying the rest would leave them in another order.
    A list is patched as an object whose keys are its old indexes. Only commits do that, never frames.
    """

    put: dict[str, Any] = {}
    within: dict[str, "Patch"] = {}
    drop: tuple[str, ...] = ()
    order: tuple[str, ...] = ()

    def __bool__(self) -> bool:
        return bool(self.put or self.within or self.drop or self.order)


def diff(old: Any, new: Any, *, into_lists: bool = False) -> Patch:
    """Compare two structs of one type, or two dicts. Parts that are the same object cost nothing."""
    before = _members(old)
    after = _by_old_index(old, new) if isinstance(old, list | tuple) else _members(new)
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
        result[key] = patched_value(start, inner, may_lack_fields=may_lack_fields)
    return {key: result[key] for key in patch.order} if patch.order else result


def patched_value(value: Any, patch: Patch, *, may_lack_fields: bool = False) -> Any:
    """As `patched`, for an object or a list."""
    members = patched(_members(value), patch, may_lack_fields=may_lack_fields)
    return list(members.values()) if isinstance(value, list | tuple) else members


def _by_old_index(old: Sequence[Any], new: Sequence[Any]) -> dict[str, Any]:
    """The new items, each under the index that it had, so that taking one out does not change all the later ones.

    A changed item takes the index after its neighbour's if that is free. Any other gets one past the end.
    """
    kept = {at: at for at, (was, now) in enumerate(zip(old, new, strict=False)) if was is now or was == now}
    moved: defaultdict[bytes, deque[int]] = defaultdict(deque)
    for at, item in enumerate(old):
        if at not in kept:
            moved[msgspec.json.encode(item)].append(at)
    for at, item in enumerate(new):
        if at not in kept and (indexes := moved.get(msgspec.json.encode(item))):
            kept[at] = indexes.popleft()
    free = set(range(len(old))).difference(kept.values())
    members, index, past_the_end = {}, -1, count(len(old))
    for at, item in enumerate(new):
        index = kept[at] if at in kept else index + 1 if index + 1 in free else next(past_the_end)
        free.discard(index)
        members[str(index)] = item
    return members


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

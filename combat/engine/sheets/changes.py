"""How one version of a sheet differs from another, in a form that can be applied to a third."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from combat.engine.sheets.schemas import Field, Json, field_of, titled

Path = tuple[str, ...]
_LONGEST_WORDS = 120


class Change(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """`path` leads through fields, and through lists by their items' names. With no `label`, it is bookkeeping.

    A `number` is applied as a difference, and a `value` in place of the old one. An `item` of a list or a mapping
    comes or goes, with None for its absence. A `name` is an item's new one. A `tally` is an entry of a hidden
    mapping, whose numbers are applied as differences, and are 0 while it is absent.
    """

    kind: Literal["number", "value", "item", "name", "tally"]
    path: Annotated[Path, Meta(min_length=1, max_length=40)]
    old: Any = None
    new: Any = None
    label: str = ""

    def __post_init__(self) -> None:
        sides = (self.old, self.new)
        expected = {"number": int, "name": str, "tally": dict | None}.get(self.kind, object)
        if not all(isinstance(side, expected) for side in sides):
            raise ValueError(f"These are not the two sides of a change to a {self.kind}")

    @property
    def reverse(self) -> "Change":
        path = (*self.path[:-1], self.new) if self.kind == "name" else self.path
        return Change(self.kind, path, self.new, self.old, self.label)

    @property
    def adds_up(self) -> bool:
        return self.kind in ("number", "tally")

    @property
    def text(self) -> str:
        old, new = self.old, self.new
        if self.kind == "item":
            named = in_words(new if old is None else old)
            what = named if named == self.path[-1] else f"{self.path[-1]} {named}"
            return f"{self.label}: {'gains' if old is None else 'loses'} {_cut(what)}"
        if self.kind == "tally":
            old, new = total(old), total(new)
        return f"{self.label}: {_cut(in_words(old))} → {_cut(in_words(new))}"

    def overlaps(self, other: "Change") -> bool:
        return all(ours == theirs for ours, theirs in zip(self.path, other.path, strict=False))


def changes_between(sheet_type: type, old: Json, new: Json) -> list[Change]:
    return list(_changes(field_of(sheet_type), old, new, (), ()))


def lines_of(changes: Iterable[Change]) -> list[str]:
    """In the words of the sheet's own form."""
    return [change.text for change in changes if change.label]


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


def total(tally: Json | None) -> int:
    return sum(value for value in (tally or {}).values() if type(value) is int)


def by_name(items: list[Any]) -> Json | None:
    """A list of words or of named things as a mapping, and None for any other. Namesakes go by their order."""
    names = [_name_of(item) for item in items]
    if not all(isinstance(name, str) for name in names):
        return None
    seen, keyed = Counter[Any](), {}
    for name, item in zip(names, items, strict=True):
        seen[name] += 1
        keyed[f"{name}" if seen[name] == 1 else f"{name} ({seen[name]})"] = item
    return keyed


def _name_of(item: Any) -> Any:
    return item.get("name") if isinstance(item, dict) else item


def _changes(field: Field, old: Any, new: Any, path: Path, labels: Path) -> Iterator[Change]:
    if old == new:
        return
    label = "" if field.is_hidden else " › ".join(labels)
    are_objects = isinstance(old, dict) and isinstance(new, dict)
    if field.is_hidden and field.is_mapping and are_objects:
        yield from _tallies(old, new, path)
    elif field.is_hidden:
        yield Change("value", path, old, new)
    elif are_objects and field.is_mapping:
        yield from _members(field.member(""), old, new, path, labels)
    elif are_objects and "properties" in field.schema:
        for key in old | new:
            member = field.member(key)
            before, after = (each.get(key, member.schema.get("default")) for each in (old, new))
            yield from _changes(member, before, after, (*path, key), (*labels, field.label(key)))
    elif isinstance(old, list) and isinstance(new, list) and None not in (by_name(old), by_name(new)):
        yield from _items(field.item, by_name(old) or {}, by_name(new) or {}, path, labels)
    elif type(old) is type(new) is int and "enum" not in field.schema:
        yield Change("number", path, old, new, label)
    else:
        yield Change("value", path, old, new, label)


def _tallies(old: Json, new: Json, path: Path) -> Iterator[Change]:
    for key in old | new:
        before, after = old.get(key), new.get(key)
        if before != after and all(isinstance(each, dict | None) for each in (before, after)):
            label = f"{titled(key.rpartition(':')[2])} › Used" if total(before) != total(after) else ""
            yield Change("tally", (*path, key), before, after, label)
        elif before != after:
            yield Change("item", (*path, key), before, after)


def _members(field: Field, old: Json, new: Json, path: Path, labels: Path) -> Iterator[Change]:
    for key in old | new:
        if key in old and key in new:
            yield from _changes(field, old[key], new[key], (*path, key), (*labels, titled(key)))
        else:
            yield Change("item", (*path, key), old.get(key), new.get(key), " › ".join(labels))


def _items(field: Field, old: Json, new: Json, path: Path, labels: Path) -> Iterator[Change]:
    """An item that keeps its place and all but its name has been renamed."""
    renamed = {
        before: after
        for before, after in zip(old, new, strict=False)
        if before not in new and after not in old and isinstance(old[before], dict)
        if len(old[before]) > 1 and old[before] | {"name": after} == new[after]
    }
    # Taking one away renumbers its later namesakes, so those go last, from the end.
    gone = [key for key in old if key not in new and key not in renamed]
    namesakes = [key for key in gone if f"{key} (2)" in old or key != _name_of(old[key])]
    for key in (*(each for each in old | new if each not in namesakes), *reversed(namesakes)):
        if key in renamed:
            yield Change("name", (*path, key), key, renamed[key], " › ".join(labels))
        elif key in old and key in new:
            yield from _changes(field, old[key], new[key], (*path, key), (*labels[:-1], titled(key)))
        elif key not in renamed.values():
            yield Change("item", (*path, key), old.get(key), new.get(key), " › ".join(labels))


def _cut(words: str) -> str:
    return words if len(words) <= _LONGEST_WORDS else f"{words[: _LONGEST_WORDS - 1]}…"

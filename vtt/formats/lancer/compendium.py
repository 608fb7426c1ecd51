"""All the content that a campaign has, and the stored shape of one pack."""

from collections.abc import Iterable
from functools import cached_property
from typing import Any, Literal

import msgspec

from combat.engine.refusals import Refusal
from vtt.formats.lancer.entries import JsonEntry, Scaling
from vtt.formats.parsed import Content

GAME = "lancer"
CORE = "core"
FORMAT = 1

Kind = Literal[
    "frames", "weapons", "systems", "mods", "talents", "core_bonuses", "pilot_gear", "reserves", "skills", "tags",
    "npc_classes", "npc_templates", "npc_features",
]  # fmt: skip
# Entries are kept as their authors wrote them, by kind and id.
EntriesByKind = dict[Kind, dict[str, dict[str, Any]]]


class Compendium:
    """A pack's entry hides the core data's of the same id."""

    def __init__(self, contents: Iterable[Content]) -> None:
        packs = sorted((each for each in contents if each.game == GAME), key=lambda each: each.key != CORE)
        self.has_core = any(pack.key == CORE for pack in packs)
        self._by_kind: EntriesByKind = {}
        self._sources: dict[tuple[Kind, str], str] = {}
        for pack in packs:
            for kind, entries in _entries_of(pack).items():
                self._by_kind.setdefault(kind, {}).update(entries)
                self._sources |= {(kind, key): pack.name for key in entries}

    def all(self, kind: Kind, scaling: Scaling) -> list[JsonEntry]:
        return [JsonEntry(fields, scaling) for fields in self._by_kind.get(kind, {}).values()]

    def find(self, kind: Kind, reference: JsonEntry) -> JsonEntry:
        """Returns an empty entry if it is unknown.

        The GM's content comes before the copy that a version 3 file embeds.
        """
        if fields := self._by_kind.get(kind, {}).get(reference.id):
            return JsonEntry(fields, reference.scaling)
        if "name" in (embedded := reference.entry("data")).fields:
            return JsonEntry({"id": reference.id, **embedded.fields}, reference.scaling)
        return reference if "name" in reference.fields else JsonEntry({})

    @cached_property
    def listed_features(self) -> set[str]:
        """The ids that some class or template lists as its own."""
        owners = (*self.all("npc_classes", Scaling()), *self.all("npc_templates", Scaling()))
        lists = (owner.fields.get(key) for owner in owners for key in ("base_features", "optional_features"))
        return {str(key) for each in lists if isinstance(each, list) for key in each}

    def source(self, kind: Kind, entry: JsonEntry) -> str:
        """The name of its pack."""
        return self._sources.get((kind, entry.id), "")


def _entries_of(pack: Content) -> EntriesByKind:
    try:
        if pack.format == FORMAT:
            return msgspec.json.decode(pack.data, type=EntriesByKind)
    except msgspec.DecodeError:
        pass
    raise Refusal("bad_pack", f'The stored pack "{pack.name}" cannot be read. Import it again.')

"""The publisher's core data, and content packs in the layouts of COMP/CON versions 2 and 3."""

import posixpath
import re
from collections.abc import Iterator
from typing import Any, NoReturn, get_args

import msgspec

from combat.scenarios.errors import BadInput
from vtt.formats.decoding import json_of
from vtt.formats.files import File
from vtt.formats.lancer.compendium import CORE, FORMAT, GAME, EntriesByKind, Kind
from vtt.formats.lancer.entries import JsonEntry
from vtt.formats.limits import MB
from vtt.formats.parsed import Content, ParsedContent, ReadContext, Reader, listed

MAX_PACK_BYTES = 30 * MB
MAX_ENTRIES = 20_000

_MANIFEST = "lcp_manifest.json"
_KINDS: tuple[Kind, ...] = get_args(Kind)
_LISTS: dict[str, Kind] = {f"{kind}.json": kind for kind in _KINDS} | {
    "core_bonus.json": "core_bonuses",
    "extra_features.json": "npc_features",
}
_COLLECTIONS = ("license_", "npcc_", "npct_")
_NPC_LISTS: dict[str, Kind] = {"classes": "npc_classes", "templates": "npc_templates"}
# Without a manifest, these show that a folder is Lancer content.
_TYPICAL_FILES = ("frames.json", "weapons.json", "systems.json", "npc_classes.json")
ID_PREFIXES: dict[Kind, str] = {
    "frames": "mf",
    "weapons": "mw",
    "systems": "ms",
    "mods": "wm",
    "talents": "t",
    "core_bonuses": "cb",
    "pilot_gear": "pg",
    "tags": "tg",
}


def _recognises(file: File) -> bool:
    """One file stands for its folder: the manifest, or else the first of the typical files."""
    base = file.base.lower()
    if base == _MANIFEST:
        return True
    if base not in _TYPICAL_FILES or not file.opening.startswith("["):
        return False
    if any(_is_under(file, posixpath.dirname(each.path)) for each in file.folder.named(_MANIFEST)):
        return False
    first = next(found for name in _TYPICAL_FILES if (found := _beside(file, name)))
    return first is file and bool(
        re.search(r'"(license|license_level|mechtype|mount|base_features)"', file.opening)
    )


def _read(file: File, context: ReadContext) -> ParsedContent:
    manifest = _beside(file, _MANIFEST) or _beside(file, "info.json")
    about = JsonEntry(manifest.fields if manifest else {})
    if file is manifest and not about.line("name"):
        raise BadInput(f"{file.name}: a pack's manifest must be a JSON object that gives its name.")
    name = about.line("name", 150) or posixpath.basename(file.folder.name) or file.title
    sources = _sources(file)
    if sum(each.size for each in sources) > MAX_PACK_BYTES:
        raise BadInput(f"{file.name}: a pack may hold at most {MAX_PACK_BYTES // MB} MB of JSON.")

    warnings = [] if manifest else [f"There is no {_MANIFEST}, so the pack is named after its file."]
    by_kind = _entries_in(sources, about.line("item_prefix"), warnings)
    if not any(by_kind.get(kind) for kind in _KINDS if kind not in ("tags", "skills")):
        if not file.folder.depth and not sources:
            raise BadInput(
                f"{file.name}: this is only a pack's manifest. Import the whole .lcp file, or a zip of its folder."
            )
        warnings.append("The pack holds no frames, gear, talents or NPCs, so it adds nothing to a fight.")
    if (layers := _beside(file, "eidolon_layers.json")) and "{" in layers.opening:
        warnings.append("Its Eidolon layers are not read. Make each as a sheet of its own.")
    is_core = name.casefold() == "lancer core" or bool(_beside(file, "rules.json") and file is not manifest)
    key = CORE if is_core else f"{about.line('author', 40)}/{name}".casefold()
    data = msgspec.json.encode(by_kind).decode()
    return ParsedContent(
        name=name,
        game=GAME,
        warnings=tuple(warnings),
        content=Content(GAME, key, name, about.line("version", 60), FORMAT, data),
        counts={kind: len(by_kind.get(kind, ())) for kind in _KINDS if kind not in ("tags", "skills")},
        automated=_automated(by_kind),
    )


def _automated(by_kind: EntriesByKind) -> dict[str, list[str]]:
    """The pack's items that the catalogue has, by how much of each is carried out."""
    # This loads the game's rules, which telling files apart has no need of.
    from combat.rulesets.lancer.abilities.catalogue import Automation, entries

    ids = {key for each in by_kind.values() for key in each}
    held = {key: entry.automation for key, entry in entries().items() if key.partition(":")[0] in ids}
    return {word: sorted(key for key in held if held[key] == word) for word in get_args(Automation)}


def _sources(file: File) -> list[File]:
    """The pack's lists. Whatever else came in its archive (art, scripts, tables) counts as used."""
    root = posixpath.dirname(file.path)
    others = {posixpath.dirname(each.path) for each in file.folder.named(_MANIFEST)} - {root}
    inner = [other for other in others if not _is_under(file, other)]
    repository = posixpath.dirname(root) if posixpath.basename(root) == "lib" else root
    sources = []
    for each in file.folder:
        if any(_is_under(each, other) for other in inner):
            continue
        base = each.base.lower()
        is_list = base.endswith(".json") and (_kind_of_list(base) or base.startswith(_COLLECTIONS))
        if is_list and _is_under(each, root):
            sources.append(each)
            each.used = True
        elif file.folder.depth and _is_under(each, repository) and not _may_be_a_pilot(each):
            each.used = True
    return sources


def _may_be_a_pilot(file: File) -> bool:
    return file.base.lower().endswith(".json") and bool(re.search('"(callsign|EXPORT_TYPE)"', file.opening))


def _entries_in(sources: list[File], prefix: str, warnings: list[str]) -> EntriesByKind:
    by_kind: EntriesByKind = {}
    twice, unusable, count = [], [], 0
    faults: list[BadInput] = []
    for source in sources:
        if not source.opening:
            warnings.append(f"{source.base} is an empty file. If it should not be, download the pack again.")
            continue
        values = _list_in(source, faults)
        if (count := count + len(values)) > MAX_ENTRIES:
            raise BadInput(f"{source.name}: a pack may hold at most {MAX_ENTRIES:,} entries.")
        if strays := [str(number) for number, value in enumerate(values, 1) if not isinstance(value, dict)]:
            faults.append(BadInput(f"{source.name}, entry {listed(strays)}: this should be a JSON object."))
        objects = [each for each in values if each and isinstance(each, dict)]
        for kind, fields in _sorted(source.base.lower(), objects, prefix):
            entry = JsonEntry(fields)
            if entry.id.startswith("missing_"):
                continue
            if not entry.id or (kind in ("frames", "npc_classes") and entry.entry("stats").whole("hp") < 1):
                unusable.append(f"{entry.name} ({source.base})")
                continue
            if by_kind.setdefault(kind, {}).get(entry.id, fields) != fields:
                twice.append(entry.id)
            by_kind[kind][entry.id] = fields
        source.forget()
    if faults and not by_kind:
        raise faults[0]
    warnings += (f"{fault} That is left out, and the rest of the pack is read." for fault in faults)
    if unusable:
        warnings.append(f"Left out for want of a name or of HP: {listed(unusable)}.")
    if twice:
        warnings.append(f"These ids are used twice, and the later entry is kept: {listed(twice)}.")
    return by_kind


def _list_in(source: File, faults: list[BadInput]) -> list[Any]:
    """Authors write these by hand, so one with a mistake is only noted. Damage to the zip still stops the import."""
    text = source.text
    try:
        if isinstance(values := json_of(text, source.name), list):
            return values
        faults.append(BadInput(f"{source.name}: this should be a JSON list of entries."))
    except BadInput as fault:
        faults.append(fault)
    return []


def _sorted(base: str, values: list[dict[str, Any]], prefix: str) -> Iterator[tuple[Kind, dict[str, Any]]]:
    """A version 3 file mixes kinds, which only their fields tell apart."""
    if kind := _kind_of_list(base):
        yield from ((kind, _with_id(each, kind, prefix)) for each in values)
    elif base.startswith("license_"):
        yield from ((kind := _kind_of_gear(each), _with_id(each, kind, prefix)) for each in values)
    elif values:
        kind = "npc_classes" if base.startswith("npcc_") else "npc_templates"
        heads = (each for each in values if each.keys() & {"role", "stats", "template"})
        head = next(heads, values[0])
        owner = _with_id(head, kind, prefix)
        yield kind, owner
        for each in values:
            if each is not head:
                yield "npc_features", _with_id(each, "npc_features", prefix) | {"origin": owner["id"]}


def _kind_of_list(base: str) -> Kind | None:
    if base.startswith("npc_"):
        return next((kind for word, kind in _NPC_LISTS.items() if word in base), "npc_features")
    return _LISTS.get(base)


def _kind_of_gear(fields: dict[str, Any]) -> Kind:
    if fields.keys() & {"mechtype", "mounts", "core_system"}:
        return "frames"
    if "mount" in fields or fields.get("data_type") == "weapon":
        return "weapons"
    is_marked = any(key.startswith(("allowed_", "restricted_", "added_")) for key in fields)
    return "mods" if is_marked or fields.get("data_type") == "mod" else "systems"


def _with_id(fields: dict[str, Any], kind: Kind, prefix: str) -> dict[str, Any]:
    """COMP/CON makes up an id for an entry with none, and pilots refer to it by that."""
    entry = JsonEntry(fields)
    stem = re.sub(r"\W", "", re.sub(r"[ /-]", "_", entry.line("name")), flags=re.ASCII).lower()
    made_up = f"{prefix}__{ID_PREFIXES.get(kind, kind)}_{stem}" if stem else ""
    return fields | {"id": entry.id or made_up}


def _beside(file: File, base: str) -> File | None:
    here = posixpath.dirname(file.path)
    return next((each for each in file.folder.named(base) if posixpath.dirname(each.path) == here), None)


def _is_under(file: File, folder: str) -> bool:
    return not folder or file.path.startswith(f"{folder}/")


def _is_stray(file: File) -> bool:
    return bool(re.match(r'\[\s*\{\s*"id"', file.opening)) and '"name"' in file.opening


def _refuse_stray(file: File, context: ReadContext) -> NoReturn:
    raise BadInput(
        f"{file.name}: this looks like one list from a Lancer content pack. "
        f"Import the whole .lcp file, or a zip of its folder with the {_MANIFEST}."
    )


READER = Reader("Lancer core data and content packs", _recognises, _read)
STRAY_READER = Reader(READER.title, _is_stray, _refuse_stray, last_resort=True)

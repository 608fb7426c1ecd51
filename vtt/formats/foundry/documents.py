"""Telling Foundry's documents apart, and refusing those that are no person of this game."""

import re
from typing import Any, NoReturn

from combat.scenarios.errors import BadInput
from vtt.formats.files import File
from vtt.formats.foundry.actors import read_actor
from vtt.formats.parsed import ParsedUnits, ReadContext, Reader

_SYSTEM = "swnr"
_PEOPLE = ("character", "npc")
_OTHER_ACTORS = ("ship", "mech", "drone", "vehicle", "faction", "cyberdeck")
_BY_FIELD = {"walls": "scene", "pages": "journal entry", "results": "roll table", "command": "macro"}
_YAML_KEY = re.compile(
    r"""(?:^|\r)["']?(name|type|system|data|items|_id|_key|_stats)["']?:\s""", re.MULTILINE
)


def _document(file: File) -> dict[str, Any]:
    """The file's top level if Foundry wrote it, and otherwise nothing."""
    keys = set() if file.is_json or file.is_xml else set(_YAML_KEY.findall(file.opening))
    top = file.yaml if len(keys) > 1 and keys - {"name", "type"} else file.fields
    if not isinstance(top, dict) or "name" not in top:
        return {}
    return top if _system_of(top) or ("type" in top and _data_of(top)) else {}


def _at(value: Any, *path: str) -> Any:
    for key in path:
        value = value.get(key) if isinstance(value, dict) else None
    return value


def _data_of(document: dict[str, Any]) -> dict[str, Any]:
    data = document.get("system") or document.get("data")
    return data if isinstance(data, dict) else {}


def _system_of(document: dict[str, Any]) -> str:
    """Each version of Foundry names the game system in its own place. A compendium's source may not name it."""
    places = (
        ("_stats", "systemId"),
        ("_stats", "exportSource", "systemId"),
        ("flags", "exportSource", "system"),
    )
    return next((str(found) for place in places if (found := _at(document, *place))), "")


def _is_person(file: File) -> bool:
    document = _document(file)
    system = _system_of(document)
    return document.get("type") in _PEOPLE and (
        system == _SYSTEM if system else "baseAc" in _data_of(document)
    )


def _read(file: File, context: ReadContext) -> ParsedUnits:
    return read_actor(_document(file), file, context)


def _refuse(file: File, context: ReadContext) -> NoReturn:
    document = _document(file)
    system, kind = _system_of(document), str(document.get("type"))[:40]
    if other := next((name for key, name in _BY_FIELD.items() if key in document), None):
        what = f"a Foundry {other}"
    elif system not in ("", _SYSTEM):
        what = f'a Foundry document of the game system "{system[:40]}"'
    elif kind in _PEOPLE:
        what = "a Foundry actor of another game system"
    elif kind in _OTHER_ACTORS:
        what = f"a Foundry {kind}"
    else:
        what = (
            f'a Foundry item of the type "{kind}"'
            if _data_of(document)
            else "a Foundry document but no actor"
        )
    raise BadInput(
        f"{file.name}: this is {what}. From Foundry, Hexfront imports only the characters and NPCs of "
        f"Stars Without Number ({_SYSTEM}), with the items that they carry."
    )


READER = Reader("Foundry SWN actors (JSON, YAML)", _is_person, _read)
# Beside something that can be imported, as in a pack of maps, other documents are only skipped.
STRAY_READER = Reader(READER.title, lambda file: bool(_document(file)), _refuse, last_resort=True)

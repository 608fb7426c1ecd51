"""Tiled's XML, rewritten in the shape of its JSON. Nothing is checked here, and numbers stay text."""

from typing import Any
from xml.etree.ElementTree import Element

_LAYERS = {"layer": "tilelayer", "objectgroup": "objectgroup", "imagelayer": "imagelayer", "group": "group"}
_LISTS = {
    "tileset": "tilesets",
    "tile": "tiles",
    "object": "objects",
    "terrain": "terrains",
    "wangset": "wangsets",
    "wangcolor": "colors",
    "wangtile": "wangtiles",
}


def as_json(element: Element) -> dict[str, Any]:
    fields: dict[str, Any] = {name: value for name, value in element.attrib.items() if value}
    for listed in ("terrain", "wangid"):
        if listed in fields:
            # Before 1.5 a Wang id was one hexadecimal number, which says too little to guess from.
            fields[listed] = [each or -1 for each in fields[listed].split(",") if not each.startswith("0x")]
    for child in element:
        match child.tag:
            case tag if tag in _LAYERS:
                fields.setdefault("layers", []).append(as_json(child) | {"type": _LAYERS[tag]})
            case tag if tag in _LISTS:
                fields.setdefault(_LISTS[tag], []).append(as_json(child))
            case "terraintypes" | "wangsets":
                fields |= as_json(child)
            case "properties":
                fields["properties"] = _properties(child)
            case "tileoffset":
                fields["tileoffset"] = child.attrib
            case "image":
                embedded = child.findtext("data")
                fields["image"] = f"data:,{embedded}" if embedded else child.get("source", "")
                fields["transparentcolor"] = child.get("trans", "")
            case "data":
                fields |= _data(child)
            case "polygon" | "polyline":
                points = child.get("points", "").split()
                fields[child.tag] = [dict(zip("xy", point.split(","), strict=False)) for point in points]
            case "ellipse":
                fields["ellipse"] = True
            case "text":
                fields["text"] = {"text": child.text or ""}
    return fields


def _properties(element: Element) -> dict[str, object]:
    values: dict[str, object] = {}
    for each in element:
        members, text = each.find("properties"), each.get("value") or each.text
        values[each.get("name", "")] = text if members is None else _properties(members)
    return values


def _data(element: Element) -> dict[str, Any]:
    def cells(holder: Element) -> str:
        if element.get("encoding"):
            return holder.text or ""
        return ",".join(tile.get("gid", "0") for tile in holder.iterfind("tile"))

    fields: dict[str, Any] = {
        "encoding": element.get("encoding") or "csv",
        "compression": element.get("compression"),
    }
    if chunks := element.findall("chunk"):
        return fields | {"chunks": [chunk.attrib | {"data": cells(chunk)} for chunk in chunks]}
    return fields | {"data": cells(element) if len(element) or (element.text or "").strip() else None}

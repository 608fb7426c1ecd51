"""The guide to a game's roster columns, its template, and the roster as CSV."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.views.decorators.http import require_safe
from msgspec import inspect

from combat.abilities.definition.counters import Counter
from combat.engine.belongings import GearItem
from combat.engine.ruleset import Library
from vtt.access.visitors import gm_page
from vtt.campaigns.models import Campaign
from vtt.formats.rosters.shapes import Column, bare, choices, hints, item_class
from vtt.formats.rosters.writing import ExportedUnit, columns_of, roster_csv, template_csv, whole_sheet


@gm_page
@require_safe
def guide(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    library = campaign.ruleset.library()
    columns = [
        (column.header, _meaning(column), _spelling(column, library))
        for column in columns_of(campaign.ruleset)
    ]
    return render(request, "imports/rosters/guide.html", {"campaign": campaign, "columns": columns})


@gm_page
@require_safe
def template(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    return _download(template_csv(campaign.ruleset), f"{campaign.game}-roster-template")


@gm_page
@require_safe
def export(request: HttpRequest, campaign: Campaign) -> HttpResponse:
    game = campaign.ruleset
    names = {each.pk: each.name for each in campaign.characters}
    listings = [
        ExportedUnit(
            entry.name,
            entry.part,
            entry.secret_name,
            entry.notes,
            whole_sheet(game, entry.values),
            names.get(entry.machine_id or 0, "") * entry.is_character,
        )
        for entry in campaign.roster.not_binned()
    ]
    return _download(roster_csv(game, listings), f"{slugify(campaign.name)[:60] or 'campaign'}-roster")


def _download(content: bytes, name: str) -> HttpResponse:
    headers = {"Content-Disposition": content_disposition_header(True, f"{name}.csv") or ""}
    return HttpResponse(content, content_type="text/csv; charset=utf-8", headers=headers)


def _meaning(column: Column) -> str:
    said = hints(column.shape)
    return ". ".join(said[key] for key in ("title", "description") if key in said)


def _spelling(column: Column, library: Library) -> str:
    match kind := bare(column.shape):
        case inspect.BoolType():
            return "yes or no"
        case inspect.IntType() | inspect.FloatType():
            return "A number" if kind.ge is None or kind.le is None else f"{kind.ge:,} to {kind.le:,}"
        case inspect.LiteralType():
            return _one_of(kind.values)
        case inspect.DictType():
            keys = choices(bare(kind.key_type)) or hints(column.shape).get("examples", ())
            return "Pairs such as name: 1, with semicolons between" + f". Names: {_one_of(keys)}" * bool(keys)
        case inspect.CollectionType() if item_class(kind) is GearItem:
            return "Such as Rope; Rations x3; Lantern (no oil)"
        case inspect.CollectionType() if item_class(kind) is Counter:
            return "Such as Credits: 1200; Spare magazines: 2/6"
        case inspect.CollectionType():
            catalogue = library.catalogue.get(hints(column.shape).get("catalogue", ""), ())
            names = choices(bare(kind.item_type)) or tuple(entry["name"] for entry in catalogue)
            text = "Names, with semicolons between" + f": {_one_of(names)}" * bool(names)
            if isinstance(item := bare(kind.item_type), inspect.StructType):
                fields = tuple(each.encode_name for each in item.fields if not hints(each.type).get("hidden"))
                text += f". Or add columns such as {column.header}.1.{fields[0]}, ending in {_one_of(fields)}"
            return text
    return "Text"


def _one_of(values: tuple[Any, ...]) -> str:
    return ", ".join(map(str, values))

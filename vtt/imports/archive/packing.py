"""Writing an archive, while the campaign may be in play."""

import zipfile
from collections.abc import Callable, Iterator
from importlib import metadata
from pathlib import Path
from typing import Any

import msgspec
from django.apps import apps
from django.db.models import Q, QuerySet

from combat.models import Encounter
from combat.scenarios.errors import BadInput
from vtt.campaigns.models import Campaign
from vtt.formats import limits
from vtt.formats.archive.contents import (
    COMMITS,
    DRAWINGS,
    ENCOUNTERS,
    FORMAT,
    MANIFEST,
    PICTURES,
    TABLES,
    ArchiveTable,
)
from vtt.formats.archive.reader import Manifest
from vtt.full_disk import deleted_if_disk_fills

_PAGE = 200


def pack(campaign: Campaign, path: Path, progress: Callable[[float, str], None]) -> None:
    """No transaction holds the campaign still, since on SQLite that would hold up every table."""
    written: dict[str, set[int]] = {}
    with deleted_if_disk_fills(path), zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for index, table in enumerate(TABLES):
            written[table.model] = set()
            with archive.open(table.path, "w", force_zip64=True) as lines:
                for row in _rows(campaign, table, written):
                    progress(index / len(TABLES), f"Packing {table.name.replace('_', ' ')}")
                    lines.write(msgspec.json.encode(row) + b"\n")
                    written[table.model].add(row["id"])
        for picture in campaign.pictures.all():
            progress(0.95, "Packing pictures")
            if picture.pk in written[PICTURES.model] and picture.path.exists():
                archive.write(picture.path, f"pictures/{picture.path.name}", zipfile.ZIP_STORED)
        counts = {table.name: len(written[table.model]) for table in TABLES}
        manifest = Manifest(FORMAT, campaign.name, campaign.game, counts, metadata.version("hexfront"))
        archive.writestr(MANIFEST, msgspec.json.format(msgspec.json.encode(manifest)))
        entries = archive.infolist()
    unpacked = sum(entry.file_size for entry in entries)
    if (
        path.stat().st_size > limits.MAX_UPLOAD_BYTES
        or unpacked > limits.MAX_UNPACKED_BYTES
        or len(entries) >= limits.MAX_FILES
    ):
        path.unlink()
        raise BadInput(
            "This campaign is too large for another server to import. Move it with `hexfront backup`."
        )


def _rows(campaign: Campaign, table: ArchiveTable, written: dict[str, set[int]]) -> Iterator[dict[str, Any]]:
    """A row that refers to something newer than the archive loses the reference, or else is left out."""
    model = apps.get_model(table.model)
    names = table.fields.split()
    links = [field for field in model._meta.concrete_fields if field.is_relation and field.name in names]
    for rows in _sources(campaign, table, written):
        # By pages, so that no read stays open while progress is written.
        pks = list(rows.values_list("pk", flat=True))
        known = written | {table.model: set(pks)}
        for start in range(0, len(pks), _PAGE):
            page = model._base_manager.filter(pk__in=pks[start : start + _PAGE]).order_by(
                *rows.query.order_by
            )
            for row in page.values("id", *names):
                lost = [link for link in links if row[link.name] not in known[link.related_model._meta.label]]
                if all(link.null for link in lost):
                    yield row | {link.name: None for link in lost}


def _sources(campaign: Campaign, table: ArchiveTable, written: dict[str, set[int]]) -> list[QuerySet[Any]]:
    rows = apps.get_model(table.model)._base_manager.order_by("pk")
    if table is ENCOUNTERS:
        return [
            Encounter.objects.filter(
                Q(campaign_encounter__campaign=campaign) | Q(pk=campaign.lobby_id or 0)
            ).order_by("pk")
        ]
    if table is COMMITS:
        return [
            rows.filter(encounter=each).order_by("number", "pk") for each in sorted(written[ENCOUNTERS.model])
        ]
    if table is DRAWINGS:
        return [rows.filter(encounter=each) for each in sorted(written[ENCOUNTERS.model])]
    return [rows.filter(**{table.owner: campaign.pk})]

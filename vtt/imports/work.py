"""The jobs behind the import page. Confirming reads the files again, with the GM's answers."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import IO, get_args

import msgspec
from django.db import transaction
from django.urls import reverse
from msgspec import Struct

from combat.engine.registry import ruleset_named
from combat.scenarios.errors import BadInput
from vtt.campaigns.models import Campaign, RosterEntry
from vtt.formats.abilities import ParsedAbilities
from vtt.formats.archive.reader import ParsedCampaign
from vtt.formats.boards import ParsedMap
from vtt.formats.encounters import ParsedEncounter
from vtt.formats.files import Folder
from vtt.formats.packed import FileSlice
from vtt.formats.parsed import (
    Parsed,
    ParsedContent,
    ParsedUnit,
    ParsedUnits,
    ReadContext,
    RosterPart,
    counted,
)
from vtt.formats.readers import READERS
from vtt.formats.reading import read_all
from vtt.imports import packs, saving
from vtt.imports.archive.packing import pack
from vtt.imports.archive.unpacking import ArchiveImport
from vtt.imports.models import Transfer
from vtt.imports.previews import ImportPreview, preview_of
from vtt.jobs.running import JobRun, Stopped
from vtt.maps.models import atomic_with_pictures
from vtt.play import quotas

# Among a transfer's answers, how far whoever confirmed it may share a pack. No form field can have this name.
MAY_SHARE = "may share"

_SHARING: dict[str, packs.Sharing] = {each: each for each in get_args(packs.Sharing)}
_PARTS: dict[str, RosterPart] = {"character": "character", "opponent": "opponent"}


class Saved(Struct, frozen=True):
    kind: str
    name: str
    address: str
    pk: int = 0


class TransferResult(Struct, frozen=True):
    """One of these is set: what would be imported, what was, or the size of an archive that is ready.

    With what was saved go the files that were `skipped`. With previews goes why there is `no_room` for them.
    """

    previews: tuple[ImportPreview, ...] = ()
    saved: tuple[Saved, ...] = ()
    archive_bytes: int = 0
    skipped: tuple[str, ...] = ()
    no_room: str = ""

    @property
    def is_empty(self) -> bool:
        return all(each.kind == "units" and not (each.units or each.questions) for each in self.previews)


def preview_upload(run: JobRun) -> TransferResult:
    transfer = _transfer(run)
    return _previewed(_read(run, transfer, 1), transfer)


def import_upload(run: JobRun) -> TransferResult:
    transfer = _transfer(run)
    all_parsed = _read(run, transfer, 0.5)
    wanted = list(_as_answered(all_parsed, transfer.answers))
    is_answered = all(question.chosen for found in wanted for question in found.questions)
    if not (wanted and is_answered) or _no_room(transfer.campaign, wanted):
        return _previewed(all_parsed, transfer)
    if isinstance(wanted[0], ParsedCampaign):
        result = _store_campaign(run, transfer, wanted[0])
    else:
        assert transfer.campaign
        result = _store_in(
            run, transfer.campaign, wanted, all_parsed[0].skipped, _sharing(transfer, all_parsed)
        )
    transfer.path.unlink(missing_ok=True)
    return result


def export_archive(run: JobRun) -> TransferResult:
    transfer = _transfer(run)
    assert transfer.campaign
    transfer.path.parent.mkdir(parents=True, exist_ok=True)
    pack(transfer.campaign, transfer.path, run.progress)
    return TransferResult(archive_bytes=transfer.path.stat().st_size)


def _transfer(run: JobRun) -> Transfer:
    if transfer := Transfer.objects.filter(pk=run.input_as(int)).first():
        return transfer
    raise Stopped


def _read(run: JobRun, transfer: Transfer, share: float) -> list[Parsed]:
    folder, start = Folder(), 0
    for name, size in transfer.files:
        folder.add(name, size, partial(_opened, transfer, start, size))
        start += size
    campaign = transfer.campaign
    context = ReadContext(
        game=campaign.game if campaign else None,
        content=packs.content_of(campaign) if campaign else (),
        answers=transfer.answers,
        progress=lambda part, doing: run.progress(part * share, doing),
    )
    all_parsed = read_all(list(folder), context, READERS)
    has_archive = any(isinstance(found, ParsedCampaign) for found in all_parsed)
    if has_archive and len(all_parsed) > 1:
        raise BadInput("A campaign archive makes a new campaign, so import it by itself.")
    if campaign is None and not has_archive:
        raise BadInput(f"{transfer}: this is not a campaign archive. Open a campaign, and import it there.")
    return all_parsed


def _previewed(all_parsed: Sequence[Parsed], transfer: Transfer) -> TransferResult:
    campaign, previews = transfer.campaign, []
    for found in all_parsed:
        if campaign and isinstance(found, ParsedUnits):
            found = replace(found, units=tuple(_with_changes(campaign, unit) for unit in found.units))
        if campaign and isinstance(found, ParsedContent):
            new = saving.unsaved_pack(found.content)
            if (
                old := packs.packs_of(campaign)
                .filter(key=new.key)
                .exclude(**new.values)
                .defer("data")
                .first()
            ):
                versions = f"{old.version or '(no number)'} with {new.version or '(no number)'}"
                warning = f"In this campaign, it replaces version {versions}. The old one goes to the bin."
                found = replace(found, warnings=(warning, *found.warnings))
        previews.append(preview_of(found))
    no_room = _no_room(campaign, list(_as_answered(all_parsed, transfer.answers)))
    return TransferResult(previews=tuple(previews), no_room=no_room)


def _with_changes(campaign: Campaign, unit: ParsedUnit) -> ParsedUnit:
    """For a unit that has been imported before, its details begin with what this would change."""
    entry = saving.sheet_updated_by(campaign, unit) if unit.key else None
    if entry is None:
        return unit
    lines = saving.changes_by(entry, unit) or ["Nothing changes."]
    detail = f"Updates {entry.name}", "\n".join([saving.UPDATE_KEEPS, *lines])
    return msgspec.structs.replace(unit, details=(detail, *unit.details))


def _no_room(campaign: Campaign | None, wanted: Sequence[Parsed]) -> str:
    """An archive needs none, since it makes a campaign of its own and must always open."""
    return quotas.refusal(campaign, sum(map(saving.room_needed, wanted))) if campaign else ""


def _sharing(transfer: Transfer, all_parsed: Sequence[Parsed]) -> dict[str, packs.Sharing]:
    """Where each pack goes beside its campaign, by its key. Only someone who may share with all has a choice."""
    most = transfer.answers.get(MAY_SHARE, "nowhere")
    return {
        found.content.key: _SHARING.get(transfer.answers.get(f"{index}:@share"), "missing")
        if most == "all"
        else most
        for index, found in enumerate(all_parsed)
        if isinstance(found, ParsedContent)
    }


def _opened(transfer: Transfer, start: int, size: int) -> IO[bytes]:
    return FileSlice(lambda: transfer.path.open("rb"), start, size).stream()


def _as_answered(all_parsed: Sequence[Parsed], answers: dict[str, str]) -> Iterator[Parsed]:
    for index, found in enumerate(all_parsed):
        if answers.get(f"{index}:@take") == "no":
            continue
        if isinstance(found, ParsedUnits) and (part := _PARTS.get(answers.get(f"{index}:@part", ""))):
            found = replace(
                found, units=tuple(msgspec.structs.replace(unit, part=part) for unit in found.units)
            )
        yield replace(found, name=saving.plain_text(answers.get(f"{index}:@name", ""), 200) or found.name)


def _store_in(
    run: JobRun,
    campaign: Campaign,
    all_parsed: Sequence[Parsed],
    skipped: tuple[str, ...],
    sharing: dict[str, packs.Sharing],
) -> TransferResult:
    run.progress(0.8, "Saving")
    # The first use of either imports many modules, and on SQLite every table waits for the transaction.
    campaign.get_absolute_url()
    ruleset_named(campaign.game)
    roster_import = saving.RosterImport(campaign)
    entries = [
        roster_import.add(found.units) if isinstance(found, ParsedUnits) else () for found in all_parsed
    ]
    with atomic_with_pictures():
        roster_import.save()
        saved = tuple(map(partial(_save, campaign, sharing), all_parsed, entries))
        result = TransferResult(saved=saved, skipped=skipped)
        run.finish(result)
    return result


def _save(
    campaign: Campaign, sharing: dict[str, packs.Sharing], found: Parsed, entries: Sequence[RosterEntry]
) -> Saved:
    match found:
        case ParsedMap():
            kept = saving.save_map(campaign, found)
            return Saved(found.kind, kept.name, kept.get_absolute_url(), kept.pk)
        case ParsedEncounter():
            encounter = saving.save_encounter(campaign, found)
            return Saved(found.kind, encounter.name, encounter.get_absolute_url())
        case ParsedContent():
            return Saved(
                found.kind,
                saving.save_content(campaign, found.content, sharing[found.content.key]).name,
                reverse("imports", args=[campaign.pk]),
            )
        case ParsedAbilities():
            saving.save_abilities(campaign, found)
            name = counted(len(found.abilities), "ability", "abilities")
            return Saved(found.kind, name, reverse("abilities", args=[campaign.pk]))
        case ParsedUnits():
            if len(entries) == 1 and (entry := campaign.roster.filter(source=entries[0].source).first()):
                return Saved(found.kind, entry.name, entry.get_absolute_url())
            return Saved(found.kind, counted(len(entries), "sheet"), reverse("roster", args=[campaign.pk]))
    raise NotImplementedError(found.kind)


def _store_campaign(run: JobRun, transfer: Transfer, found: ParsedCampaign) -> TransferResult:
    owner = transfer.user or (transfer.campaign.owner if transfer.campaign else None)
    with ArchiveImport(found, run.job) as archive:
        archive.insert_rows(lambda part, doing: run.progress(0.5 + part / 2, doing))
        with transaction.atomic():
            campaign = archive.finish(owner)
            result = TransferResult(
                saved=(Saved(found.kind, campaign.name, campaign.get_absolute_url(), campaign.pk),)
            )
            run.finish(result)
    return result

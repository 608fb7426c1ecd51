"""Making a campaign from an archive that has been read."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterator
from typing import Any, Self

from django.apps import apps
from django.contrib.auth.models import User
from django.core.exceptions import ValidationError
from django.db import DataError, IntegrityError, models, transaction
from django.db.models import F
from django.urls import reverse

from combat.models import Encounter
from combat.scenarios.errors import BadInput
from vtt.campaigns.models import Campaign, Seat, SheetEvent, new_token
from vtt.formats.archive.contents import (
    CAMPAIGN,
    CAMPAIGN_ENCOUNTERS,
    ENCOUNTERS,
    PICTURES,
    ROSTER,
    SEATS,
    TABLES,
    ArchiveTable,
)
from vtt.formats.archive.reader import ParsedCampaign
from vtt.imports.batches import Batch
from vtt.imports.cleanup import IMPORTING
from vtt.imports.linking import link_roster
from vtt.imports.packs import settle_after_archive
from vtt.jobs.models import Job
from vtt.maps import models as maps
from vtt.maps.pictures import BadPicture, as_it_is
from vtt.play.campaigns import delete_campaign

Progress = Callable[[float, str], None]

_PICTURE_ADDRESS = re.compile(r"/campaigns/[0-9]+/pictures/([0-9a-f]{32})")
_BATCH_ROWS = 200
_BATCH_BYTES = 4 * 2**20


class ArchiveImport:
    """A long history is inserted in many short transactions, so that it holds up no live table.

    Until `finish`, the campaign has no owner and no GM's seat, and so nobody can see it. If that is never reached,
    it is deleted: on leaving the block, or by the next cleanup if this process was killed.
    """

    def __init__(self, found: ParsedCampaign, job: Job) -> None:
        self._found = found
        self._campaign = Campaign(
            name=found.name[:200], game=found.manifest.game, origin=IMPORTING + job.claim
        )
        self._ids: dict[str, dict[int, int]] = {table.model: {} for table in TABLES}
        self._tokens = {str(row.get("token")): new_token() for _, row in found.rows(PICTURES)}
        self._pictures_at = ""
        self._gms = [row.get("id") for _, row in found.rows(SEATS) if row.get("role") == Seat.Role.GM]

    def __enter__(self) -> Self:
        self._campaign.save()
        self._pictures_at = reverse("picture", args=[self._campaign.pk, "0.jpg"]).rpartition("/")[0]
        return self

    def __exit__(self, kind: object, error: BaseException | None, _: object) -> None:
        if error is None:
            return
        if unfinished := Campaign.objects.filter(pk=self._campaign.pk).first():
            delete_campaign(unfinished)
        if isinstance(error, IntegrityError | DataError):
            raise BadInput(
                f"{self._found.file.name}: the archive is damaged: its rows contradict each other."
            )

    def insert_rows(self, progress: Progress) -> None:
        self._insert_outline()
        for index, table in enumerate(TABLES):
            if table in (CAMPAIGN, CAMPAIGN_ENCOUNTERS, PICTURES):
                continue
            for done in self._fill_encounters() if table is ENCOUNTERS else self._insert(table):
                part = done / self._found.manifest.counts[table.name]
                progress((index + part) / len(TABLES), f"Saving {table.name.replace('_', ' ')}")
        self._follow_enrolments()
        self._finish_roster()
        for index, (place, row) in enumerate(self._found.rows(PICTURES)):
            progress(1 - (1 - index / len(self._tokens)) / len(TABLES), "Unpacking pictures")
            self._keep_picture(place, row)

    def finish(self, owner: User | None) -> Campaign:
        campaign = self._campaign
        seats = [new for old, new in self._ids[SEATS.model].items() if old in self._gms]
        if not campaign.seats.filter(pk__in=seats).update(role=Seat.Role.GM):
            campaign.seats.create(role=Seat.Role.GM, name="GM")
        campaign.owner, campaign.origin = owner, ""
        campaign.save()
        campaign.give_first_seat_to_owner()
        settle_after_archive(campaign)
        link_roster(campaign, "Its items were automated")
        return campaign

    def _insert_outline(self) -> None:
        """Empty encounters are inserted together with the campaign's rows for them, since only those say whose they
        are.
        """
        campaign = self._campaign
        blanks = [(_id_of(row, place), Encounter(format=0)) for place, row in self._found.rows(ENCOUNTERS)]
        with transaction.atomic():
            Encounter.objects.bulk_create(blank for _, blank in blanks)
            self._ids[ENCOUNTERS.model] = {old: blank.pk for old, blank in blanks}
            for place, row in self._found.rows(CAMPAIGN):
                for name, value in self._values(CAMPAIGN, row, place).items():
                    setattr(campaign, name, value)
            campaign.name = self._found.name.replace("\0", "")[:200]
            campaign.save()
            count = max(self._insert(CAMPAIGN_ENCOUNTERS), default=0)
            placed = {campaign.lobby_id, *campaign.encounters.values_list("encounter", flat=True)} - {None}
            if not len(blanks) == len(placed) == count + bool(campaign.lobby_id):
                raise BadInput(
                    f"{self._found.file.name}: the archive is damaged: an encounter has no place in it."
                )

    def _fill_encounters(self) -> Iterator[int]:
        """Yields the count so far."""
        for done, (place, row) in enumerate(self._found.rows(ENCOUNTERS), 1):
            blank = Encounter.objects.filter(pk=self._ids[ENCOUNTERS.model][row["id"]])
            blank.update(**self._values(ENCOUNTERS, row, place))
            yield done

    def _insert(self, table: ArchiveTable) -> Iterator[int]:
        """Yields the count so far."""
        model = apps.get_model(table.model)
        before: list[int] = []
        for rows in self._batches(table):
            batch = Batch(model, (model(**values) for _, values in rows))
            with transaction.atomic():
                batch.insert()
            before += (old for old, _ in rows)
            yield len(before)
        if table.owner:
            made = model._base_manager.filter(**{table.owner: self._campaign}).order_by("pk")
            self._ids[table.model] = dict(zip(before, made.values_list("pk", flat=True), strict=True))

    def _follow_enrolments(self) -> None:
        """An encounter's `enrolled` is a roster entry's id, perhaps of one that is gone, so it needs a new value."""
        encounters, entries = self._campaign.encounters, self._ids[ROSTER.model]
        before = sorted(entries)
        for encounter in encounters.all():
            known = bisect_right(before, encounter.enrolled)
            encounters.filter(pk=encounter.pk).update(enrolled=entries[before[known - 1]] if known else 0)

    def _finish_roster(self) -> None:
        """A machine may come after its crew. A sheet may have changed again before its history was packed."""
        entries = self._ids[ROSTER.model]
        for place, row in self._found.rows(ROSTER):
            if (machine := row.get("machine")) is not None:
                if not isinstance(machine, int) or machine not in entries:
                    raise BadInput(f"{place}: the archive is damaged: machine is missing or wrong.")
                self._campaign.roster.filter(pk=entries[row["id"]]).update(machine=entries[machine])
        SheetEvent.objects.filter(entry__campaign=self._campaign, revision__gt=F("entry__revision")).delete()

    def _batches(self, table: ArchiveTable) -> Iterator[list[tuple[int, dict[str, Any]]]]:
        batch, size = [], 0
        for place, row in self._found.rows(table):
            batch.append((_id_of(row, place), self._values(table, row, place)))
            size += sum(len(value) for value in row.values() if isinstance(value, str))
            if len(batch) >= _BATCH_ROWS or size > _BATCH_BYTES:
                yield batch
                batch, size = [], 0
        if batch:
            yield batch

    def _values(self, table: ArchiveTable, row: dict[str, Any], place: str) -> dict[str, Any]:
        names = table.fields.split()
        if unknown := row.keys() - {"id", *names}:
            raise BadInput(f'{place}: "{min(unknown)[:40]}" is newer than this Hexfront. Upgrade it first.')
        values: dict[str, Any] = {"campaign": self._campaign} if "campaign" in table.renewed.split() else {}
        for field in apps.get_model(table.model)._meta.concrete_fields:
            is_optional = field.has_default() or field.blank
            if (
                field.name in names
                and field.related_model is not field.model
                and (field.name in row or not is_optional)
            ):
                try:
                    values[field.attname] = self._value(field, row.get(field.name))
                except (ValidationError, LookupError, TypeError, ValueError, OverflowError):
                    raise BadInput(
                        f"{place}: the archive is damaged: {field.name} is missing or wrong."
                    ) from None
            if field.name == "format" and field.has_default() and values.get("format", 0) > field.default:
                raise BadInput(f"{place}: this row is newer than this Hexfront. Upgrade it first.")
        return values | {"role": Seat.Role.PLAYER} if table is SEATS else values

    def _value(self, field: "models.Field[Any, Any]", given: Any) -> Any:
        if given is None:
            if field.null:
                return None
            raise ValueError
        if isinstance(field.related_model, type):
            return self._ids[field.related_model._meta.label][given]
        if isinstance(field, models.CharField | models.TextField):
            if not isinstance(given, str) or "\0" in given:
                raise ValueError
            given = _PICTURE_ADDRESS.sub(self._new_address, given)
        value = field.to_python(given)
        field.run_validators(value)
        if field.choices and value not in dict(field.flatchoices):
            raise ValueError
        if isinstance(field, models.DateTimeField) and (
            value.tzinfo is None or not 1970 <= value.year < 9999
        ):
            raise ValueError
        return value

    def _new_address(self, old: re.Match[str]) -> str:
        return f"{self._pictures_at}/{self._tokens[old[1]]}" if old[1] in self._tokens else old[0]

    def _keep_picture(self, place: str, row: dict[str, Any]) -> None:
        values = self._values(PICTURES, row, place)
        if (file := self._found.picture(row)) is None:
            return
        try:
            prepared = as_it_is(file.content, values["suffix"])
        except BadPicture as error:
            raise BadInput(f"{file.name}: {error}") from None
        picture = maps.Picture(
            campaign=self._campaign,
            seat_id=values.get("seat_id"),
            token=self._tokens[values["token"]],
            suffix=values["suffix"],
            width=prepared.width,
            height=prepared.height,
        )
        # The row comes first here, so that destroying an unfinished campaign finds the files.
        picture.save()
        maps.Picture.objects.filter(pk=picture.pk).update(created=values.get("created", picture.created))
        picture.path.parent.mkdir(parents=True, exist_ok=True)
        picture.path.write_bytes(prepared.content)
        picture.preview_path.write_bytes(prepared.preview)


def _id_of(row: dict[str, Any], place: str) -> int:
    if not isinstance(old := row.get("id"), int):
        raise BadInput(f"{place}: the row has no id.")
    return old

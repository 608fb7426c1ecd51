"""Making a campaign from an archive that has been read."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterator
from typing import Any, Self

from django.apps import apps
from django.contrib.auth.models import User
from django.core.exceptions import ValidationError
from django.db import DataError, IntegrityError, models, transaction
from django.urls import reverse

from combat.scenarios.errors import BadInput
from vtt.campaigns.founding import destroy
from vtt.campaigns.models import Campaign, Seat, new_token
from vtt.imports.archive.contents import (
    CAMPAIGN,
    ENCOUNTERS,
    MAPS,
    PICTURES,
    ROSTER,
    SCENES,
    SEATS,
    TABLES,
    Table,
)
from vtt.imports.archive.reader import FoundCampaign
from vtt.imports.limits import MAX_FILE_BYTES
from vtt.imports.sweeping import ARRIVING
from vtt.jobs.models import Job
from vtt.maps import models as maps
from vtt.maps.pictures import BadPicture, prepare

Progress = Callable[[float, str], None]

_PICTURE_ADDRESS = re.compile(r"/campaigns/[0-9]+/pictures/([0-9a-f]{32})")
_BATCH_ROWS = 200
_BATCH_BYTES = 4 * 2**20
_FIRST, _LAST = TABLES.index(SCENES) + 1, TABLES.index(SEATS)


class Arrival:
    """A long history arrives in many short transactions, so that it holds up no live table.

    Until `open_for`, the campaign has no seats and no owner, and so nobody can see it. If that is never
    reached, it is destroyed: on the way out, or by the next sweep if this process was killed.
    """

    def __init__(self, found: FoundCampaign, job: Job) -> None:
        self._found = found
        self._campaign = Campaign(
            name=found.name[:200], game=found.manifest.game, origin=ARRIVING + job.claim
        )
        self._ids: dict[str, dict[int, int]] = {table.model: {} for table in TABLES}
        self._tokens = {str(row.get("token")): new_token() for _, row in found.rows(PICTURES)}
        self._pictures_at = ""

    def __enter__(self) -> Self:
        self._campaign.save()
        self._pictures_at = reverse("picture", args=[self._campaign.pk, "0.jpg"]).rpartition("/")[0]
        return self

    def __exit__(self, kind: object, error: BaseException | None, _: object) -> None:
        if error is None:
            return
        if unfinished := Campaign.objects.filter(pk=self._campaign.pk).first():
            destroy(unfinished)
        if isinstance(error, IntegrityError | DataError):
            raise BadInput(
                f"{self._found.file.name}: the archive is damaged: its rows contradict each other."
            )

    def bring_in(self, progress: Progress) -> None:
        # Together, because only the campaign and its scenes say whose an encounter is.
        with transaction.atomic():
            for table in TABLES[:_FIRST]:
                self._insert(table, progress)
            if self._campaign.scenes.count() + bool(self._campaign.lobby_id) != len(
                self._ids[ENCOUNTERS.model]
            ):
                raise BadInput(
                    f"{self._found.file.name}: the archive is damaged: an encounter has no place in it."
                )
        for table in TABLES[_FIRST:_LAST]:
            self._insert(table, progress)
        for index, (place, row) in enumerate(self._found.rows(PICTURES)):
            progress(index / len(self._tokens), "Unpacking pictures")
            self._keep_picture(place, row)

    def open_for(self, owner: User | None) -> Campaign:
        campaign = self._campaign
        for table in TABLES[_LAST:]:
            if table is not PICTURES:
                self._insert(table, lambda part, doing: None)
        entries = self._ids[ROSTER.model]
        before = sorted(entries)
        for scene in campaign.scenes.all():
            known = bisect_right(before, scene.enrolled)
            campaign.scenes.filter(pk=scene.pk).update(enrolled=entries[before[known - 1]] if known else 0)
        if campaign.head is None:
            campaign.seats.create(role=Seat.Role.GM, name="GM")
        campaign.owner, campaign.origin = owner, ""
        campaign.save()
        campaign.hand_over()
        return campaign

    def _insert(self, table: Table, progress: Progress) -> None:
        model = apps.get_model(table.model)
        stamps = [field.name for field in model._meta.concrete_fields if _is_stamped(field)]
        for batch in self._batches(table):
            if table is CAMPAIGN:
                for name, value in batch[0][1].items():
                    setattr(self._campaign, name, value)
                self._campaign.name = self._found.name.replace("\0", "")[:200]
                self._campaign.save()
                continue
            with transaction.atomic():
                made = model._base_manager.bulk_create(model(**values) for _, values in batch)
                for row, (old, values) in zip(made, batch, strict=True):
                    self._ids[table.model][old] = row.pk
                    if kept := {name: values[name] for name in stamps if name in values}:
                        model._base_manager.filter(pk=row.pk).update(**kept)
            done = len(self._ids[table.model]) / self._found.manifest.counts[table.name]
            progress(done, f"Saving {table.name.replace('_', ' ')}")

    def _batches(self, table: Table) -> Iterator[list[tuple[int, dict[str, Any]]]]:
        batch, size = [], 0
        for place, row in self._found.rows(table):
            if not isinstance(row.get("id"), int):
                raise BadInput(f"{place}: the row has no id.")
            batch.append((row["id"], self._values(table, row, place)))
            size += sum(len(value) for value in row.values() if isinstance(value, str))
            if len(batch) >= _BATCH_ROWS or size > _BATCH_BYTES:
                yield batch
                batch, size = [], 0
        if batch:
            yield batch

    def _values(self, table: Table, row: dict[str, Any], place: str) -> dict[str, Any]:
        names = table.fields.split()
        if strange := row.keys() - {"id", *names}:
            raise BadInput(f'{place}: "{min(strange)[:40]}" is newer than this Hexfront. Upgrade it first.')
        values: dict[str, Any] = {"campaign": self._campaign} if "campaign" in table.renewed.split() else {}
        for field in apps.get_model(table.model)._meta.concrete_fields:
            if field.name in names and (field.name in row or not (field.has_default() or field.blank)):
                try:
                    values[field.attname] = self._value(field, row.get(field.name))
                except (ValidationError, LookupError, TypeError, ValueError, OverflowError):
                    raise BadInput(
                        f"{place}: the archive is damaged: {field.name} is missing or wrong."
                    ) from None
        if table is MAPS and values.get("format", 0) > maps.FORMAT:
            raise BadInput(f"{place}: this map is newer than this Hexfront. Upgrade it first.")
        return values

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
        """It is decoded to prove that it is a picture, and kept as it came, since encoding again would blur it."""
        values = self._values(PICTURES, row, place)
        if (file := self._found.picture(row)) is None:
            return
        content = file.content
        try:
            prepared = prepare(content, max_bytes=MAX_FILE_BYTES)
        except BadPicture as error:
            raise BadInput(f"{file.name}: {error}") from None
        if not content.startswith({"jpg": b"\xff\xd8", "webp": b"RIFF"}.get(values["suffix"], b"?")):
            raise BadInput(f"{file.name}: the picture is not of the kind that its name says.")
        picture = maps.Picture(
            campaign=self._campaign,
            token=self._tokens[values["token"]],
            suffix=values["suffix"],
            width=prepared.width,
            height=prepared.height,
        )
        # The row comes first here, so that destroying an unfinished campaign finds the files.
        picture.save()
        maps.Picture.objects.filter(pk=picture.pk).update(created=values.get("created", picture.created))
        picture.path.parent.mkdir(parents=True, exist_ok=True)
        picture.path.write_bytes(content)
        picture.preview_path.write_bytes(prepared.preview)


def _is_stamped(field: object) -> bool:
    """Saving overwrites such a field with the present time."""
    return isinstance(field, models.DateTimeField) and (field.auto_now or field.auto_now_add)

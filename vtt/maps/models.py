"""A campaign's maps and pictures."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from pathlib import Path
from typing import ClassVar

from django.conf import settings
from django.db import models, transaction
from django.db.models.signals import post_delete
from django.dispatch import receiver
from django.urls import reverse

from combat.battlefields import Starts
from combat.engine.storage import upgrades
from combat.hexes.board import Board
from vtt.campaigns.models import BinQuerySet, Campaign, CampaignItem, Seat, new_token
from vtt.maps.layouts import encode_layout, read_layout
from vtt.maps.pictures import PreparedPicture

NAME_LENGTH = 200


class MapQuerySet(BinQuerySet["Map"]):
    def add(self, campaign: Campaign, name: str, board: Board, starts: Starts = ((), ())) -> "Map":
        return self.create(campaign=campaign, name=name[:NAME_LENGTH], layout=encode_layout(board, starts))


class Map(CampaignItem):
    """`layout` is a Layout as JSON text, in the shape that `format` names."""

    kind = "map"
    versioned_field = "layout"

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="maps")
    format = models.PositiveSmallIntegerField(default=upgrades.FORMAT)
    layout = models.TextField()
    updated = models.DateTimeField(auto_now=True)

    objects: ClassVar[MapQuerySet] = MapQuerySet.as_manager()  # type: ignore[assignment]

    class Meta:
        ordering = ("-updated", "-pk")

    def get_absolute_url(self) -> str:
        return reverse("map", args=[self.campaign_id, self.pk])

    @property
    def thumbnail_url(self) -> str:
        return f"{reverse('map_thumbnail', args=[self.campaign_id, self.pk])}?v={self.revision}"

    @property
    def board(self) -> Board:
        return read_layout(self.layout, self.format).board

    @property
    def starts(self) -> Starts:
        """Suggested hexes for two sides, the best first. Either may be empty."""
        layout = read_layout(self.layout, self.format)
        first, second = (tuple(at for at in side if at in layout.board.cells) for side in layout.starts)
        return first, second


class PictureQuerySet(models.QuerySet["Picture"]):
    def keep(self, campaign: Campaign, prepared: PreparedPicture) -> "Picture":
        return Picture(campaign=campaign, suffix=prepared.suffix).store(prepared)

    def at(self, campaign: Campaign, url: str) -> "Picture | None":
        """The campaign's own picture with this address."""
        token = url.rpartition("/")[2].partition(".")[0]
        found = self.filter(campaign=campaign, token=token).first() if token.isalnum() else None
        return found if found and found.url == url else None


class Picture(models.Model):
    """A battle map, a token or a handout. It never changes, since past fights may show it.

    `seat` is the player who uploaded it, if one did.
    """

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="pictures")
    seat = models.ForeignKey(Seat, models.SET_NULL, null=True, editable=False, related_name="pictures")
    token = models.CharField(max_length=64, default=new_token, unique=True, editable=False)
    suffix = models.CharField(max_length=8)
    width = models.PositiveIntegerField()
    height = models.PositiveIntegerField()
    created = models.DateTimeField(auto_now_add=True)

    objects = PictureQuerySet.as_manager()

    def __str__(self) -> str:
        return self.path.name

    @property
    def url(self) -> str:
        return reverse("picture", args=[self.campaign_id, self.path.name])

    @property
    def preview_url(self) -> str:
        return reverse("picture", args=[self.campaign_id, self.preview_path.name])

    @property
    def path(self) -> Path:
        return Path(settings.MEDIA_ROOT, "pictures", f"{self.token}.{self.suffix}")

    @property
    def preview_path(self) -> Path:
        return self.path.with_name(f"{self.token}.preview.webp")

    @property
    def size(self) -> int:
        """The bytes of its files. One that has been lost takes none."""
        total = 0
        for path in (self.path, self.preview_path):
            with suppress(FileNotFoundError):
                total += path.stat().st_size
        return total

    def store(self, prepared: PreparedPicture) -> "Picture":
        """The files are written first, so that no row is ever without them, and are not left without a row."""
        self.width, self.height = prepared.width, prepared.height
        self.path.parent.mkdir(parents=True, exist_ok=True)
        try:
            self.path.write_bytes(prepared.content)
            self.preview_path.write_bytes(prepared.preview)
            self.save()
        except Exception:
            self.delete_files()
            raise
        _uncommitted.get([]).append(self)
        return self

    def delete_files(self) -> None:
        for path in (self.path, self.preview_path):
            path.unlink(missing_ok=True)


_uncommitted: ContextVar[list[Picture]] = ContextVar("uncommitted_pictures")


@contextmanager
def atomic_with_pictures() -> Iterator[None]:
    """A transaction that takes back the files of the pictures stored in it too, even if only its commit fails."""
    stored: list[Picture] = []
    token = _uncommitted.set(stored)
    try:
        with transaction.atomic():
            transaction.on_commit(stored.clear)
            yield
    except BaseException:
        for picture in stored:
            picture.delete_files()
        raise
    finally:
        _uncommitted.reset(token)


@receiver(post_delete, sender=Picture)
def _delete_files(instance: Picture, using: str, **_: object) -> None:
    transaction.on_commit(instance.delete_files, using=using)

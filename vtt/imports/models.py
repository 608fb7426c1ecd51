"""Uploads and exports in progress, and the content packs that a GM has imported."""

from functools import partial
from pathlib import Path
from typing import Any

from django.conf import settings
from django.db import models, transaction
from django.db.models.signals import post_delete
from django.dispatch import receiver
from django.urls import reverse
from django.utils import timezone

from vtt.campaigns.models import Campaign, CampaignItem, new_token
from vtt.jobs.models import Job


class PackFields(models.Model):
    """A `Content`, which says what the fields hold."""

    name = models.CharField(max_length=200)
    key = models.CharField(max_length=200)
    version = models.CharField(max_length=80, blank=True)
    format = models.PositiveSmallIntegerField()
    data = models.TextField()

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return f"{self.name} {self.version}".strip()

    @property
    def values(self) -> dict[str, Any]:
        """What a copy of it is made from."""
        return {name: getattr(self, name) for name in ("name", "key", "version", "format", "data")}


class Pack(CampaignItem, PackFields):
    """A campaign's own copy, which nothing outside that campaign changes. One of each key is out of the bin."""

    kind = "pack"

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="packs")

    class Meta:
        ordering = ("name", "pk")
        verbose_name = "content pack"

    @transaction.atomic
    def restore(self) -> None:
        self.campaign.packs.not_binned().filter(key=self.key).update(binned=timezone.now())
        super().restore()


class LibraryPack(PackFields):
    """What a GM's new campaigns of a game start with. Campaigns with no `owner` share one library."""

    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="+")
    game = models.CharField(max_length=80)


class Transfer(models.Model):
    """Files coming in, or an archive going out, with the latest `job` that works on them. It lasts a day.

    `files` has the name and size of each that comes in. They are stored end to end, at `path`.
    With no `campaign`, it was begun on the front page, and is its `user`'s.
    """

    campaign = models.ForeignKey(Campaign, models.CASCADE, null=True, related_name="transfers")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="+")
    token = models.CharField(max_length=64, default=new_token, unique=True)
    files = models.JSONField(default=list)
    answers = models.JSONField(default=dict)
    job = models.ForeignKey(Job, models.CASCADE, null=True, related_name="+")
    created = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        if not self.files:
            return "Campaign archive"
        first = str(self.files[0][0]).rpartition("/")[2]
        return f"{first} and {len(self.files) - 1:,} more" if len(self.files) > 1 else first

    def get_absolute_url(self) -> str:
        if self.campaign_id is None:
            return reverse("own_transfer", args=[self.token])
        return reverse("transfer", args=[self.campaign_id, self.token])

    @property
    def size(self) -> int:
        return sum(size for _, size in self.files)

    @property
    def path(self) -> Path:
        return staging_folder() / self.token


def staging_folder() -> Path:
    """Beside the uploads, so that every replica sees it and no backup holds it."""
    return Path(settings.DATA_DIR, "transfers")


@receiver(post_delete, sender=Transfer)
def _delete_file(instance: Transfer, using: str, **_: object) -> None:
    transaction.on_commit(partial(instance.path.unlink, missing_ok=True), using=using, robust=True)

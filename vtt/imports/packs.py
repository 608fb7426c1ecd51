"""Which content packs a campaign uses, and the library from which a GM's campaigns get them."""

import re
from typing import Literal

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from vtt.campaigns.models import Campaign
from vtt.formats.parsed import Content
from vtt.imports.cleanup import IMPORTING
from vtt.imports.models import LibraryPack, Pack, PackFields

# Beside its own campaign, an upload goes nowhere, or to the library, or also to the GM's other campaigns: those
# that have no version of it, or all.
Sharing = Literal["nowhere", "library", "missing", "all"]


def packs_of(campaign: Campaign) -> QuerySet[Pack]:
    """Where two have an entry with one id, the later one's is used."""
    return Pack.objects.not_binned().filter(campaign=campaign).order_by("pk")


def content_of(campaign: Campaign) -> tuple[Content, ...]:
    return tuple(Content(game=campaign.game, **pack.values) for pack in packs_of(campaign))


def library_of(campaign: Campaign) -> QuerySet[LibraryPack]:
    return LibraryPack.objects.filter(owner=campaign.owner, game=campaign.game).order_by("pk")


def other_campaigns(campaign: Campaign) -> QuerySet[Campaign]:
    """Its GM's other campaigns of the same game."""
    same = Campaign.objects.not_binned().filter(owner=campaign.owner, game=campaign.game)
    return same.exclude(pk=campaign.pk).exclude(origin__startswith=IMPORTING).order_by("pk")


def shared_with(campaign: Campaign, key: str, sharing: Sharing) -> list[Campaign]:
    """A pack in a campaign's bin was removed on purpose, so it does not count as missing."""
    others = other_campaigns(campaign)
    return list(
        others if sharing == "all" else others.exclude(packs__key=key) if sharing == "missing" else ()
    )


@transaction.atomic
def use(campaign: Campaign, source: PackFields) -> Pack:
    """The version that it replaces goes to the campaign's bin."""
    current = packs_of(campaign).filter(key=source.key)
    if same := current.filter(**source.values).first():
        return same
    current.update(binned=timezone.now())
    return campaign.packs.create(**source.values)


@transaction.atomic
def keep_in_library(campaign: Campaign, source: PackFields) -> None:
    library_of(campaign).filter(key=source.key).delete()
    LibraryPack.objects.create(owner=campaign.owner, game=campaign.game, **source.values)


def share(campaign: Campaign, pack: Pack, sharing: Sharing) -> None:
    """The library keeps a newer version, unless the GM has chosen this one for all."""
    if sharing == "nowhere":
        return
    kept = library_of(campaign).filter(key=pack.key).defer("data").first()
    if sharing == "all" or kept is None or _numbers_in(pack.version) >= _numbers_in(kept.version):
        keep_in_library(campaign, pack)
    for other in shared_with(campaign, pack.key, sharing):
        use(other, pack)


def settle_after_archive(campaign: Campaign) -> None:
    """An older archive can hold two versions of a pack, of which the later was in use. The library gains only what
    it lacks.
    """
    latest = dict(packs_of(campaign).values_list("key", "pk"))
    packs_of(campaign).exclude(pk__in=latest.values()).update(binned=timezone.now())
    for pack in packs_of(campaign).exclude(key__in=library_of(campaign).values("key")):
        keep_in_library(campaign, pack)


def start_with_library(instance: Campaign, created: bool, **_: object) -> None:
    """A campaign from an archive has the packs that it had, and no others."""
    if created and not instance.origin.startswith(IMPORTING):
        for pack in library_of(instance):
            instance.packs.create(**pack.values)


def _numbers_in(version: str) -> list[int]:
    return [int(number) for number in re.findall(r"[0-9]+", version)]

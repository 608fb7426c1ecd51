"""A campaign used the latest of each pack in any of its GM's campaigns. It now gets its own copies of those."""

from typing import Any

from django.db import migrations
from django.db.models import Q
from django.utils import timezone

_FIELDS = ("name", "key", "version", "format", "data")


def copy_packs(apps: Any, schema_editor: Any) -> None:
    campaigns, packs, library = (
        apps.get_model(label).objects.using(schema_editor.connection.alias)
        for label in ("campaigns.Campaign", "imports.Pack", "imports.LibraryPack")
    )
    campaigns = campaigns.exclude(origin__startswith="arriving:")
    in_use = packs.filter(binned=None, campaign__in=campaigns).order_by("pk")

    def values(pk: int) -> Any:
        return packs.values(*_FIELDS).get(pk=pk)

    # All of it is worked out before a row is added. A campaign in the bin gets what it would see if restored.
    seen, kept = {}, {}
    for pk, owner, game in campaigns.values_list("pk", "owner", "game"):
        same_gm = in_use.filter(campaign__owner=owner, campaign__game=game)
        seen[pk] = dict(same_gm.filter(Q(campaign__binned=None) | Q(campaign=pk)).values_list("key", "pk"))
        only_in_bin = same_gm.exclude(key__in=same_gm.filter(campaign__binned=None).values("key"))
        kept[owner, game] = dict(only_in_bin.values_list("key", "pk")) | dict(
            same_gm.filter(campaign__binned=None).values_list("key", "pk")
        )
    for (owner, game), latest in kept.items():
        for pk in latest.values():
            library.create(owner_id=owner, game=game, **values(pk))

    copied = []
    for campaign, latest in seen.items():
        own = list(in_use.filter(campaign=campaign).values_list("pk", flat=True))
        # Their order decides between two entries with one id, so a campaign's own are made again in their places.
        if own != list(latest.values()):
            for pk in latest.values():
                packs.create(campaign_id=campaign, **values(pk))
            packs.filter(pk__in=own).update(binned=timezone.now())
            copied += [pk for pk in own if pk in latest.values()]
    packs.filter(pk__in=copied).delete()


class Migration(migrations.Migration):
    dependencies = [("imports", "0002_library"), ("campaigns", "0003_house_rules_format")]

    operations = [migrations.RunPython(copy_packs, migrations.RunPython.noop)]

"""Receives the signals of changes to campaigns and fights, and publishes each to the tables that are open."""

from asgiref.sync import async_to_sync
from django.db import transaction
from django.db.models import Q
from django.db.models.signals import post_delete, post_save

from combat.service import committed
from vtt.campaigns.models import Campaign, Seat
from vtt.campaigns.signals import campaign_changed
from vtt.live.hubs import hub_registry
from vtt.live.pubsub import CampaignChanged
from vtt.tables.models import SpectatorLink


def connect() -> None:
    for model in (Campaign, Seat, SpectatorLink):
        post_save.connect(_row_changed, model)
        post_delete.connect(_row_changed, model)
    campaign_changed.connect(_publish)
    committed.connect(_fight_changed)


def _publish(campaign: int, **_: object) -> None:
    transaction.on_commit(lambda: async_to_sync(hub_registry.pubsub.send)(CampaignChanged(campaign)))


def _row_changed(instance: Campaign | Seat | SpectatorLink, **_: object) -> None:
    _publish(instance.pk if isinstance(instance, Campaign) else instance.campaign_id)


def _fight_changed(encounter: int, **_: object) -> None:
    holders = Campaign.objects.filter(Q(lobby=encounter) | Q(encounters__encounter=encounter))
    for campaign in set(holders.values_list("pk", flat=True)):
        _publish(campaign)

"""Creating and deleting a campaign."""

from django.contrib.auth.models import User
from django.db import transaction

from combat.models import Encounter
from vtt.campaigns.models import Campaign, Seat


@transaction.atomic
def create_campaign(owner: User, name: str, game: str) -> Campaign:
    campaign = Campaign.objects.create(owner=owner, name=name, game=game)
    campaign.seats.create(role=Seat.Role.GM, name="GM", user=owner)
    return campaign


@transaction.atomic
def delete_campaign(campaign: Campaign) -> None:
    """Encounters know nothing of campaigns, so no cascade reaches them."""
    Encounter.objects.filter(campaign_encounter__campaign=campaign).delete()
    Encounter.objects.filter(pk=campaign.lobby_id or 0).delete()
    campaign.delete()

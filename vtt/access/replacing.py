"""Replacing an account's links all at once, for when one of its devices was in the wrong hands."""

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import QuerySet

from vtt.access.sign_ins import account_seats
from vtt.campaigns.models import Campaign, Seat, new_token
from vtt.tables.models import SpectatorLink


@transaction.atomic
def replace_links(user: User, *, everyones: bool = False) -> None:
    """Those of the account's own seats, or else every link to its campaigns, in the bin or not."""
    if everyones:
        campaigns = account_seats(user).values("campaign")
        _renew(Campaign.objects.filter(pk__in=campaigns), "invite")
        _renew(SpectatorLink.objects.filter(campaign__in=campaigns), "token")
        _renew(Seat.objects.filter(campaign__in=campaigns), "token")
    else:
        _renew(account_seats(user), "token")


def _renew(rows: QuerySet[Campaign] | QuerySet[Seat] | QuerySet[SpectatorLink], field: str) -> None:
    for pk in list(rows.values_list("pk", flat=True)):
        rows.filter(pk=pk).update(**{field: new_token()})

from django.db import models
from django.urls import reverse
from django.utils import timezone

from vtt.campaigns.models import Campaign, new_token


class SpectatorLink(models.Model):
    """Lets anyone who holds it watch. Deleting it, or its expiry, closes their sockets.

    Everything that it shows is at least `delay` seconds old.
    """

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="spectator_links")
    token = models.CharField(max_length=64, default=new_token, unique=True, editable=False)
    name = models.CharField(max_length=80, default="Spectators")
    expires = models.DateTimeField(null=True, blank=True)
    lifts_fog = models.BooleanField(default=False)
    delay = models.PositiveSmallIntegerField(default=0)

    class Meta:
        ordering = ("pk",)

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("table", args=["watch", self.token])

    @property
    def has_expired(self) -> bool:
        return self.expires is not None and self.expires <= timezone.now()
